"""figures.py SCALE SECTION...: the sections of ci/benchmark, which builds what they need."""

import operator
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from loads import lab_inputs
from objects import Object
from placements import is_pending, misplaced
from programs import (
    BENCHMARK,
    RUNS,
    benchmark,
    input_file,
    on_one_core,
    one_core,
    peak_bytes,
    schedlab,
    timed,
    timed_in_wasm,
)
from questions import BASE, QUESTIONS, write_inputs
from race import kube_scheduler_seconds
from vectorized import vectorized_loops
from workloads import RACE, WORKLOADS

MEGABYTE = 1e6
RELATIONS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: tuple[str, float]
    detail: str = ""

    @property
    def met(self) -> bool:
        return bool(RELATIONS[self.target[0]](self.value, self.target[1]))

    def __str__(self) -> str:
        value = f"{self.value:.0f}" if self.value >= 100 else f"{self.value:.3g}"
        target, verdict = f"{self.target[0]} {self.target[1]}", "met" if self.met else "MISSED"
        return f"  {self.name:<42}{value:>6} {self.unit:<7}{target:<14}{verdict:<8}{self.detail}".rstrip()


def require(condition: bool, failure: str) -> None:
    """A wrong answer ends the measuring, since its speed means nothing."""
    if not condition:
        raise SystemExit(f"error: {failure}")


def require_all(status: str, result: Object) -> None:
    counts = Counter(pod["status"] for pod in result["pods"])
    require(list(counts) == [status], f"every pod should be {status}, and they are {dict(counts)}")


def side_by_side(name: str, scale: float, target: int) -> Figure:
    objects = list(WORKLOADS[name].objects(scale))
    ours, result = timed(schedlab(input_file(name, scale)))
    wrong = misplaced(objects, result)
    require(not wrong, f"in {name}, these pods are not where they may be: {', '.join(wrong[:10])}")
    theirs, pods = kube_scheduler_seconds(objects), sum(map(is_pending, objects))
    detail = f"{pods} pods: kube-scheduler {theirs:.2f} s, schedlab {ours:.3f} s"
    return Figure(name, theirs / ours, "times", ("at least", target), detail)


def race(scale: float) -> Iterator[Figure]:
    return (side_by_side(name, scale, 300) for name in RACE)


def devices(scale: float) -> Iterator[Figure]:
    yield side_by_side("devices", scale, 100)


def wasm(scale: float) -> Iterator[Figure]:
    for name in RACE:
        path = input_file(name, scale)
        native, expected = timed(schedlab(path))
        first, later, result = timed_in_wasm(path)
        require(result == expected, f"{name} has another result in WebAssembly")
        alone, _ = timed([*one_core(), *schedlab(path)])
        detail = (
            f"native {native:.3f} s ({alone:.3f} s on one core), WebAssembly {later:.3f} s (first run {first:.3f} s)"
        )
        yield Figure(name, later / native, "times", ("at most", 2), detail)


def growth(scale: float) -> Iterator[Figure]:
    for name in RACE:
        paths = [input_file(name, scale * factor) for factor in (0.1, 1, 10)]
        stages = [benchmark("Stages", path) for path in paths]
        costs = [row["3_schedule"] / row["nodes_examined"] * 1e9 for row in stages]
        peaks = [peak_bytes(schedlab(path)) / MEGABYTE for path in paths]
        for what, values, unit, limit in ("time a node", costs, "ns", 1.5), ("memory", peaks, "MB", 12):
            for step, small, large in zip(("0.1 to 1", "1 to 10"), values, values[1:], strict=False):
                detail = f"{small:.1f} to {large:.1f} {unit}"
                yield Figure(f"{name}, {what}, {step}", large / small, "times", ("at most", limit), detail)


def ceiling(scale: float) -> Iterator[Figure]:
    command = schedlab(input_file("ceiling", scale))
    seconds, result = timed(command)
    require_all("Scheduled", result)
    yield Figure("time", seconds, "s", ("under", 5), f"{len(result['pods'])} pods")
    yield Figure("memory", peak_bytes(command) / MEGABYTE, "MB", ("under", 500))


def dump(scale: float) -> Iterator[Figure]:
    for name in "dump", "dump-managed":
        path = input_file(name, scale)
        size, (seconds, result), peak = path.stat().st_size, timed(schedlab(path)), peak_bytes(schedlab(path))
        require(result["workloads"] and not result["pods"], f"{name} was not read as a cluster at rest")
        detail = f"{size / MEGABYTE:.0f} MB in {seconds:.2f} s"
        yield Figure(f"{name}, rate", size / MEGABYTE / seconds, "MB/s", ("at least", 200), detail)
        yield Figure(f"{name}, memory over size", peak / size, "times", ("under", 2), f"{peak / MEGABYTE:.0f} MB")


def yaml(scale: float) -> Iterator[Figure]:
    """At a tenth of the scale, since yaml-cpp is slow."""
    for name in "dump-yaml", "dump-stream":
        path = input_file(name, scale / 10)
        bare, ours = (benchmark(what, path)["bytes_per_second"] / MEGABYTE for what in ("BareYamlEvents", "ReadYaml"))
        detail = f"yaml-cpp {bare:.1f} MB/s, schedlab {ours:.1f} MB/s"
        yield Figure(f"{name}, time over bare events", bare / ours, "times", ("at most", 1.3), detail)
    command, cores = schedlab(input_file("dump-stream", scale / 10)), os.sched_getaffinity(0)
    (one, _), (every, _) = timed([*one_core(), *command]), timed(command)
    detail = f"{one:.2f} s on one core, {every:.2f} s on {len(cores)}"
    yield Figure("dump-stream, gain from threads", one / every, "times", ("at least", 1.2), detail)


def nowhere(scale: float) -> Iterator[Figure]:
    seconds, result = timed(schedlab(input_file("nowhere", scale)))
    require_all("Unschedulable", result)
    yield Figure("time", seconds, "s", ("under", 5), f"{len(result['pods'])} pods")


def resilience(scale: float) -> Iterator[Figure]:
    seconds, result = timed(schedlab(input_file("resilience", scale), "resilience"))
    yield Figure("time", seconds, "s", ("under", 5), f"{len(result['losses'])} nodes lost in turn")


def questions(scale: float) -> Iterator[Figure]:
    folder = Path(f"build/workloads/{scale:g}/questions")
    write_inputs(folder, max(round(1000 * scale), 12))
    base_seconds, base_peak = on_one_core(BASE.arguments(folder), RUNS)
    for name, question in QUESTIONS.items():
        seconds, peak = on_one_core(question.arguments(folder), 3)
        detail = f"{seconds:.2f} s against {base_seconds:.2f} s"
        yield Figure(f"{name}, time", seconds / base_seconds, "times", ("at most", question.allowance), detail)
        yield Figure(f"{name}, memory", peak / base_peak, "times", ("at most", 2.5), f"{peak / MEGABYTE:.0f} MB")


def shrink(scale: float) -> Iterator[Figure]:
    path = input_file("scale-down", scale)
    run_seconds, _ = timed(schedlab(path))
    seconds, result = timed(schedlab(path, "scale-down"))
    require(0 < result["removable"] < len(result["nodes"]), "some nodes should be removable, and others not")
    detail = f"{result['removable']} nodes can go: scale-down {seconds:.3f} s, run {run_seconds:.3f} s"
    yield Figure("scale-down against run", seconds / run_seconds, "times", ("at most", 3), detail)


def lab(scale: float) -> Iterator[Figure]:
    at_once, day, ten_days = lab_inputs(scale)
    placing, result = timed(schedlab(at_once))
    require_all("Scheduled", result)
    commands = [[*schedlab(path, "lab"), "--seeds", "1"] for path in (day, ten_days)]
    (one, report), (ten, _) = map(timed, commands)
    means = {outcome["name"]: outcome["figures"][0]["mean"] for outcome in report["outcomes"]}
    require(means["neverPlaced"] == 0 and means["waitMax"] == 0, "every pod of the day should fit at once")
    detail = f"{means['pods']:.0f} pods in a day {one:.2f} s, {len(result['pods'])} at once {placing:.2f} s"
    yield Figure("a day against placing at once", one / placing, "times", ("at most", 2), detail)
    yield Figure("ten days against one, time", ten / one, "times", ("at most", 12), f"{ten:.2f} s")
    small, large = (peak_bytes(command) / MEGABYTE for command in commands)
    yield Figure(
        "ten days against one, memory", large / small, "times", ("at most", 1.5), f"{small:.0f} to {large:.0f} MB"
    )
    for replicas, pods in enumerate(("unlike pods", "replicas")):
        plugin, rule = (benchmark(f"RuleScore/rule:{which}/replicas:{replicas}")["cpu_time"] for which in (0, 1))
        detail = f"NodeResourcesFit {plugin:.2f} µs, the rule {rule:.2f} µs"
        yield Figure(f"a rule's score, {pods}", rule / plugin, "times", ("at most", 3), detail)


def vectors(_: float) -> Iterator[Figure]:
    for name, build in ("native", "build"), ("WebAssembly", "build/wasm"):
        functions = vectorized_loops(Path("core"), Path(build))
        require(bool(functions), "no function in core/ is marked SCHEDLAB_VECTORIZED")
        for function, loops in functions.items():
            yield Figure(function, loops, "loops", ("at least", 1), name)


def stages(scale: float) -> Iterator[Figure]:
    """Google Benchmark's own tables, to find where time goes. They have no targets."""
    groups = {
        "^Stages": [input_file(name, scale) for name in WORKLOADS if not name.startswith(("dump-", "plugins"))],
        "^(Read|Bare)": [input_file(name, scale / 10) for name in WORKLOADS if name.startswith("dump")],
        "^(Write|Fork|Explain)": [input_file("varied", scale)],
        "^(Plugin|ChooseKubelet)": [input_file("plugins", scale)],
    }
    for pattern, paths in groups.items():
        flags = [f"--benchmark_filter={pattern}", "--benchmark_counters_tabular=true"]
        run = subprocess.run([BENCHMARK, *flags, *paths], capture_output=True, text=True)
        print(run.stdout, flush=True)
        require(run.returncode == 0 and "ERROR OCCURRED" not in run.stdout, f"a benchmark failed\n{run.stderr}")
    return iter(())


SECTIONS: list[Callable[[float], Iterator[Figure]]]
SECTIONS = [race, devices, wasm, growth, ceiling, dump, yaml, nowhere, resilience, questions]
SECTIONS += [shrink, lab, vectors, stages]


def main() -> int:
    scale, missed = float(sys.argv[1]), 0
    if scale != 1:
        print(f"The scale is {scale:g}. The targets are meant for 1.")
    for name in sys.argv[2:]:
        print(name, flush=True)
        for figure in next(section for section in SECTIONS if section.__name__ == name)(scale):
            print(figure, flush=True)
            missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
