"""Reads one attempt from kube-scheduler's log."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from control_plane import Object, parse_log_line

SCORE = re.compile(r'"Plugin scored node for pod".* plugin="([^"]*)" node="([^"]*)" score=(-?\d+)')
TOTAL = re.compile(r'"Calculated node\'s final score for pod".* node="([^"]*)" score=(-?\d+)')


@dataclass
class Heard:
    """What the log has said of one attempt so far."""

    scores: dict[str, dict[str, int]] = field(default_factory=dict)  # By plugin and node.
    totals: dict[str, int] = field(default_factory=dict)
    volumes: dict[str, dict[str, str]] = field(default_factory=dict)  # By node and claim.
    bound: dict[str, str] | None = None
    outcome: str = ""
    preempts: bool = False
    victims: list[str] = field(default_factory=list)
    has_evicted: bool = False

    def read(self, line: str) -> None:
        if match := SCORE.search(line):
            self.scores.setdefault(match[1], {})[match[2]] = int(match[3])
        elif match := TOTAL.search(line):
            self.totals[match[1]] = int(match[2])
        elif entry := parse_log_line(line):
            message, fields = entry
            if message == "Successfully bound pod to node":
                self.outcome, self.bound = "Scheduled", fields
            elif message == "Found matching PV for PVC for pod":
                self.volumes.setdefault(fields["node"], {})[fields["PVC"]] = fields["PV"]
            elif message.startswith("Unable to schedule pod"):
                self.outcome = "Unschedulable"
            elif message.startswith("Error scheduling pod"):
                self.outcome = "Error"
            elif message == "Status after running PostFilter plugins for pod":
                self.preempts = not fields["status"]
            elif message == "Preemptor Pod preempted victim Pod":
                self.victims.append(fields["victim"])
            elif message == "Async Preemption finished completely":
                self.has_evicted = True

    def is_whole(self, evicts_later: bool) -> bool:
        return bool(self.outcome) and (self.has_evicted or not (self.preempts and evicts_later))

    def choice(self) -> Object:
        assert self.bound
        node = self.bound["node"]
        feasible = sorted(self.totals) or [node]  # A lone node is not scored.
        highest = max(self.totals.values(), default=None)
        return {
            "outcome": "Scheduled",
            "node": node,
            "evaluated": int(self.bound["evaluatedNodes"]),
            "feasible": feasible,
            "scores": {plugin: [by_node[n] for n in feasible] for plugin, by_node in self.scores.items()},
            "totals": [total for _, total in sorted(self.totals.items())],
            "volumes": self.volumes,
            "best": [n for n in feasible if self.totals.get(n) == highest],
        }
