"""Records kube-scheduler's answers as fixtures, which tests then use without it."""

from __future__ import annotations

import json

from .fixture import expectation, fixture, without_kind
from .generator import generate
from .generator.pods import is_pending
from .judge import Attempt, Judge
from .trace import Options, tracer

CASES = 16


def title(attempt: Attempt) -> str:
    real = attempt.real
    if real["outcome"] == "Scheduled":
        return f"{attempt.pod} fits {len(real['feasible'])} of {real['evaluated']}"
    return f"{attempt.pod} {'preempts' if 'victims' in real else 'fits nowhere'}"


def record(judge: Judge, seed: int, node_count: int, options: Options) -> str:
    """Some of the scenario's pending pods, each alone in its cluster."""
    documents = generate(seed, node_count, changing=False)
    cluster = [item for item in documents if not is_pending(item)]
    trace = tracer(options)
    kinds = {json.dumps({**pod["spec"], "volumes": None}): pod for pod in documents if is_pending(pod)}
    attempts = []
    for pod in list(kinds.values())[:CASES]:
        run = trace([*cluster, pod])
        verdict = judge.judge(run)
        if not run.errors:
            attempts += [(pod, attempt) for attempt in [*verdict.agreed, verdict.mismatch][:1] if attempt]
    cases = [{"title": title(one), "pod": without_kind(pod), "expect": expectation(one)} for pod, one in attempts]
    defaults = {
        "kubernetes": run.release,
        "objects": [item for item in cluster if item["kind"] not in ("Node", "Pod")],
        "nodes": [without_kind(item) for item in cluster if item["kind"] == "Node"],
        "pods": [without_kind(item) for item in cluster if item["kind"] == "Pod"],
    }
    return fixture(judge.version, defaults, cases)
