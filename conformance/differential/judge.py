"""Follows a run with the real kube-scheduler, and compares each attempt."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

from control_plane import ControlPlane, Object

from .mirror import AdmissionRefused, Mirror
from .scheduler import OutOfStep, Scheduler
from .trace import NotComparable, Trace

CAREFUL_PAUSE = 0.1  # Seconds.
# Kubernetes has no set order of pools and slices, so it is asked until it gives schedlab's answer, at most this often.
TRIES = 200
TRIES_AT_A_GLANCE = 30
TRIES_TO_A_SHUFFLE = 3
# The differences that another order can cause. Scores and victims differ for no such reason, unless these do.
OF_ORDER = {"outcome", "message", "evaluated", "feasible", "deallocated", "claims"}


@dataclass
class Attempt:
    pod: str
    number: int  # Among the pod's attempts, from 1. It is 0 for an object that admission refused.
    ours: Object
    real: Object
    has_claims: bool = False
    asked_again: Counter[str] = field(default_factory=Counter)  # How often, for its "verdict" and its "devices".

    def moment(self) -> str:
        tries = f", in each of {1 + max(self.asked_again.values())} tries" if self.asked_again else ""
        return f"attempt {self.number} of pod {self.pod}{tries}" if self.number else f"the admission of {self.pod}"

    def differences(self) -> dict[str, list[str]]:
        """Lines for a person, by the key that differs."""
        ours, real = self.ours, self.real
        if ours["outcome"] != real["outcome"]:
            return {"outcome": contrast("outcome", summary(ours), summary(real))}
        if real["outcome"] == "Scheduled":
            keys = ["evaluated", "feasible", "best", "volumes"]
        elif real["outcome"] == "Preempting":
            keys = ["message", "displaced"] if ours["nominated"] == real["nominated"] else ["message"]
        else:
            keys = ["message", "nominated"]
        found = {key: contrast(key, ours[key], real[key]) for key in keys}
        found["deallocated"] = contrast("deallocated", ours.get("deallocated", []), real.get("deallocated", []))
        if "claims" in real:
            found["claims"] = list(claim_differences(ours.get("claims", {}), real["claims"]))
        if real["outcome"] == "Scheduled" and not found["feasible"]:
            found["scores"] = list(score_differences(ours, real))
            if ours["node"] not in real["best"]:
                found["node"] = contrast("node", ours["node"], f"one of {', '.join(real['best'])}")
        if real["outcome"] == "Preempting":
            agree = real["victims"].items() <= ours["victims"].items() and ours["nominated"] in ours["victims"]
            found["victims"] = [] if agree else contrast("victims", ours["victims"], real["victims"])
        return {key: lines for key, lines in found.items() if lines}


def contrast(what: str, ours: object, real: object) -> list[str]:
    if isinstance(ours, list) and isinstance(real, list) and len(ours) + len(real) > 20 and ours != real:
        shared = set(ours) & set(real)
        what += f", besides the {len(shared)} that both have"
        ours, real = ([one for one in side if one not in shared] for side in (ours, real))
    return [] if ours == real else [f"{what}:", f"  schedlab:   {ours}", f"  Kubernetes: {real}"]


def summary(answer: Object) -> str:
    return f"{answer['outcome']}: {answer.get('node') or answer.get('victims') or answer['message']}"


def score_differences(ours: Object, real: Object) -> Iterator[str]:
    columns = [{**side["scores"], "total": side["totals"]} for side in (ours, real)]
    for plugin in columns[0] | columns[1]:
        by_node = [dict(zip(real["feasible"], side.get(plugin, []), strict=False)) for side in columns]
        nodes = [node for node in real["feasible"] if by_node[0].get(node) != by_node[1].get(node)]
        yield from contrast(f"score {plugin}", *({node: side.get(node) for node in nodes} for side in by_node))


def claim_differences(ours: Object, real: Object) -> Iterator[str]:
    for claim in ours | real:
        yield from contrast(f"claim {claim}", ours.get(claim), real.get(claim))


@dataclass
class Verdict:
    agreed: list[Attempt] = field(default_factory=list)
    mismatch: Attempt | None = None  # The run is followed no further.
    repeated: bool = False
    deeds: Counter[str] = field(default_factory=Counter)  # Of controllers.

    def counts(self) -> Counter[str]:
        counts = Counter({"scenarios": 1, "repeated": int(self.repeated)}) + self.deeds
        for attempt in self.agreed:
            real = attempt.real
            counts.update({"attempts": 1, real["outcome"]: 1, "first attempts": int(attempt.number == 1)})
            counts["scores"] += sum(map(len, real.get("scores", {}).values()))
            counts["allocations"] += len(real.get("claims", {}))
            counts["devices"] += sum(len(claim["devices"]) for claim in real.get("claims", {}).values())
            counts["with claims"] += attempt.has_claims
            counts.update(f"{question} asked again" for question in attempt.asked_again)
        return counts


def check_release(trace: Trace, version: str) -> None:
    if not version.startswith(trace.release + "."):
        raise NotComparable(
            f"the run is of Kubernetes {trace.release}, but KUBE_BIN has {version}; "
            "--kubernetes chooses for both, unless you have set KUBE_BIN"
        )


class AnyJudge(Protocol):
    version: str

    def judge(self, trace: Trace) -> Verdict: ...
    def glance(self, trace: Trace, pod: str) -> Attempt | None: ...


class Judge:
    """One control plane, for any number of runs."""

    def __init__(self) -> None:
        self._plane = ControlPlane()
        try:
            self._scheduler = Scheduler(self._plane)
        except BaseException:
            self._plane.close()
            raise
        self._mirror = Mirror(self._plane, self._scheduler)
        self.version = self._scheduler.version

    def close(self) -> None:
        self._plane.close()
        self._scheduler.close()

    def judge(self, trace: Trace) -> Verdict:
        """A mismatch counts only if a second, slower pass has one too, as a late event can cause one."""
        check_release(trace, self.version)
        with contextlib.suppress(OutOfStep):
            self._mirror.begin(trace)
            verdict = self._follow(trace)
            if not verdict.mismatch:
                return verdict
        self._mirror.begin(trace, CAREFUL_PAUSE)
        verdict = self._follow(trace)
        verdict.repeated = True
        return verdict

    def glance(self, trace: Trace, pod: str) -> Attempt | None:
        """A quick search for a mismatch in one pod's attempts. It is wrong where the order of nodes matters."""
        events = [(kind, event) for kind, event in trace.events if kind != "attempt" or event["pod"] == pod]
        while events and events[-1][0] != "attempt":
            events.pop()
        if not events:
            return None
        try:
            self._mirror.begin(trace, keep_scheduler=True)
            return self._follow(replace(trace, events=events), TRIES_AT_A_GLANCE).mismatch
        except (OutOfStep, NotComparable):
            self._scheduler.stop()
            return None

    def _follow(self, trace: Trace, tries: int = TRIES) -> Verdict:
        verdict = Verdict()
        numbers: Counter[str] = Counter()
        for kind, event in trace.events:
            if kind == "attempt":
                numbers[event["pod"]] += 1
                attempt = self._compare(event, numbers[event["pod"]], tries)
                if attempt.differences():
                    return Verdict(verdict.agreed, attempt)
                verdict.agreed.append(attempt)
                continue
            try:
                self._mirror.follow(kind, event)
            except AdmissionRefused as refusal:
                ours = {"outcome": "Admitted", "message": "no objection"}
                real = {"outcome": "Rejected", "message": str(refusal)}
                return Verdict(verdict.agreed, Attempt(refusal.name, 0, ours, real))
        return verdict

    def _compare(self, ours: Object, number: int, tries: int) -> Attempt:
        mirror = self._mirror
        attempt = Attempt(ours["pod"], number, ours, mirror.ask(ours))

        def asks_again(question: str) -> bool:
            asked = 1 + attempt.asked_again[question]
            if asked == tries or OF_ORDER.isdisjoint(attempt.differences()) or not mirror.order_may_matter(ours):
                return False
            if asked % TRIES_TO_A_SHUFFLE == 0:
                mirror.shuffle_slices()
            attempt.asked_again[question] += 1
            return True

        while asks_again("verdict"):
            attempt.real = mirror.ask(ours, again=True)
        may_allocate = ours["outcome"] == "Scheduled" and "claims" not in attempt.real and mirror.may_claim(ours)
        if may_allocate and not attempt.differences():
            attempt.real["claims"] = mirror.ask_for_devices(ours)
            while asks_again("devices"):
                attempt.real["claims"] = mirror.ask_for_devices(ours)
        attempt.has_claims = mirror.has_claims(ours) or bool(attempt.real.get("claims"))
        return attempt
