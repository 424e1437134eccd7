"""Reads one attempt from kube-scheduler's log."""

from __future__ import annotations

import json
import math
import re
from dataclasses import dataclass, field
from fractions import Fraction

from control_plane import Object, parse_log_line

SCORE = re.compile(r'"Plugin scored node for pod".* plugin="([^"]*)" node="([^"]*)" score=(-?\d+)')
TOTAL = re.compile(r'"Calculated node\'s final score for pod".* node="([^"]*)" score=(-?\d+)')
RESERVED = re.compile(r'"Reserved resource in allocation result".* claim="[^/]*/([^"]*)" allocation=<')
# What is compared of each device that a claim is given. An id of a share is random, so only its presence counts.
RESULT_FIELDS = "request driver pool device adminAccess consumedCapacity tolerations bindingConditions".split()
SUFFIXES = {suffix: Fraction(1000) ** power for power, suffix in enumerate([*"num", "", *"kMGTPE"], -3)}
SUFFIXES |= {f"{letter}i": Fraction(1024) ** power for power, letter in enumerate("KMGTPE", 1)}


def units(quantity: str) -> int:
    """Rounded up. Equal quantities need not have equal texts."""
    number = quantity.rstrip("numkKMGTPEi")
    return math.ceil(Fraction(number) * SUFFIXES[quantity[len(number) :]])


def compared(allocation: Object) -> Object:
    devices = [
        {key: result[key] for key in RESULT_FIELDS if result.get(key)}
        | ({"shared": True} if "shareID" in result else {})
        for result in allocation.get("devices", {}).get("results", [])
    ]
    for device in devices:
        if consumed := device.get("consumedCapacity"):
            device["consumedCapacity"] = {name: units(amount) for name, amount in consumed.items()}
    return {"devices": devices, "nodeSelector": allocation.get("nodeSelector", {}).get("nodeSelectorTerms", [])}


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
    deallocated: list[str] = field(default_factory=list)
    has_read_claims: bool = False  # Not if the profile lacks DynamicResources.
    binding_to: str = ""
    reserved: list[tuple[str, list[str]]] = field(default_factory=list)  # Claims, and the lines of their allocations.
    is_in_allocation: bool = False

    def read(self, line: str) -> None:
        if self.is_in_allocation and line.startswith("\t"):
            self.reserved[-1][1].append(line)
        elif line == " >":
            self.is_in_allocation = False
        elif match := RESERVED.search(line):
            self.reserved.append((match[1], []))
            self.is_in_allocation = True
        elif match := SCORE.search(line):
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
            elif message == "Deallocation of ResourceClaim":
                self.deallocated.append(fields["resourceclaim"].partition("/")[2])
            elif message == "pod resource claims":
                self.has_read_claims = True
            elif message == "Attempting to bind pod to node":
                self.binding_to = fields["node"]

    def allocations(self) -> Object:
        return {claim: compared(json.loads("".join(lines))) for claim, lines in self.reserved}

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
            **({} if self.has_read_claims else {"claims": {}}),
        }
