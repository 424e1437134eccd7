"""Follows schedlab's run of a scenario with the real kube-scheduler, and compares every attempt."""

from __future__ import annotations

import argparse
import contextlib
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from control_plane import Object

from .controllers import ControllerJudge
from .fixture import expectation, fixture, to_yaml
from .generator import generate
from .generator.competition import generate_with_devices
from .judge import AnyJudge, Attempt, Judge
from .record import record
from .scheduler import OutOfStep
from .shrink import shrink_mismatch
from .trace import NotComparable, Options, Trace, Tracer, trace_files, tracer


def seeds(text: str) -> range:
    first, _, last = text.partition("-")
    if not (found := range(int(first), int(last or first) + 1)):
        raise ValueError(text)
    return found


def parse(argv: list[str]) -> argparse.Namespace:
    stories = "To compare whole changes instead, see `ci/differential --help --stories`."
    parser = argparse.ArgumentParser(prog="ci/differential", description=__doc__, epilog=stories)
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="files or folders that make one scenario, as for `schedlab run`")
    add("--random", type=seeds, metavar="N[-M]", help="the random scenarios with these seeds, in place of files")
    add("--devices", action="store_true", help="with --random, the scenarios in which pods compete for devices")
    add("--controllers", action="store_true", help="compare the controllers of claims, in place of the scheduler")
    add("--kubernetes", metavar="RELEASE", help="as for `schedlab run`, and the real programs to install")
    add("-n", "--namespace", help="as for `schedlab run`")
    add("--seed", type=int, metavar="N", help="as for `schedlab run`")
    add("--out", type=Path, default=Path(), metavar="FOLDER", help="where fixtures are written (default: here)")
    add("--shrink", type=float, default=120, metavar="SECONDS", help="how long to shrink a mismatch (default: 120)")
    add("--print", action="store_true", help="print the random scenarios, and compare nothing")
    add("--record", type=int, metavar="NODES", help="record the random scenarios as fixtures, with so many nodes")
    arguments = parser.parse_args(argv)
    if bool(arguments.files) == bool(arguments.random):
        parser.error("give either files or --random")
    if arguments.files and (arguments.print or arguments.record or arguments.devices):
        parser.error("--devices, --print and --record need --random")
    if arguments.record and (arguments.devices or arguments.controllers):
        parser.error("--record does not go with --devices or --controllers")
    if arguments.controllers and arguments.random and not arguments.devices:
        parser.error("--controllers needs files, or --random with --devices")
    if not 0 <= (arguments.seed or 0) < 2**32:
        parser.error(f"--seed must be between 0 and {2**32 - 1}")
    arguments.options = Options(arguments.kubernetes, arguments.namespace, arguments.seed)
    return arguments


def write(path: Path, text: str) -> None:
    """Never over a file that is there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    free = next(one for one in (path.with_stem(path.stem + f"-{n}" * (n > 1)) for n in count(1)) if not one.exists())
    free.write_text(text)
    print(f"Wrote {free}", flush=True)


def show(name: str, attempt: Attempt) -> None:
    print(f"{name}: mismatch at {attempt.moment()}")
    print(*(f"  {line}" for lines in attempt.differences().values() for line in lines), sep="\n", flush=True)


def mismatch_fixture(version: str, options: Options, documents: list[Object], attempt: Attempt) -> str:
    if not attempt.number:  # No attempt was made, so the scenario is all that there is to keep.
        return "---\n".join(map(to_yaml, documents))
    case = {
        "title": f"{attempt.pod} differs in {' and '.join(attempt.differences())}",
        "objects": documents,
        "of": attempt.pod,
        "attempt": attempt.number,
        "expect": expectation(attempt),
    }
    return fixture(version, {key: value for key, value in vars(options).items() if value is not None}, [case])


def compare(judge: AnyJudge, trace: Tracer, runs: Iterable[tuple[str, Trace]], arguments: argparse.Namespace) -> int:
    counts: Counter[str] = Counter()
    for name, run in runs:
        verdict = judge.judge(run)
        counts += verdict.counts()
        if verdict.mismatch:
            counts["mismatches"] += 1
            show(name, verdict.mismatch)
            documents, attempt = shrink_mismatch(judge, trace, run, verdict.mismatch, arguments.shrink)
            if attempt is not verdict.mismatch:
                show(f"{name}, shrunk to {len(documents)} objects", attempt)
            write(
                arguments.out / f"mismatch-{name}.yaml",
                mismatch_fixture(judge.version, arguments.options, documents, attempt),
            )
        elif arguments.random:
            agreed = (
                f"{verdict.deeds['settled']} states" if arguments.controllers else f"{len(verdict.agreed)} attempts"
            )
            print(f"{name}: {agreed} agree", flush=True)
    print(*(of_controllers if arguments.controllers else of_attempts)(counts, judge.version), sep="\n")
    return 1 if counts["mismatches"] else 0


def of_attempts(counts: Counter[str], version: str) -> Iterator[str]:
    outcomes = ", ".join(f"{counts[one]} {one}" for one in ("Scheduled", "Unschedulable", "Preempting", "Error"))
    yield f"{counts['attempts']} attempts agree with kube-scheduler {version}: {outcomes}."
    yield f"They were for {counts['first attempts']} pods, and had {counts['scores']} scores."
    if counts["with claims"]:
        given = f"{counts['devices']} devices to {counts['allocations']} claims"
        yield f"{counts['with claims']} were of pods with claims, and gave {given}."
        again = f"{counts['verdict asked again']} for the verdict, {counts['devices asked again']} for the devices"
        yield f"Asked again until the order was schedlab's: {again}."
    yield f"Scenarios: {counts['scenarios']}. Followed twice: {counts['repeated']}. Mismatches: {counts['mismatches']}."


def of_controllers(counts: Counter[str], version: str) -> Iterator[str]:
    deeds = ", ".join(f"{counts[one]} {one}" for one in ("claims made", "claims freed", "claims deleted", "evictions"))
    yield f"{counts['settled']} settled states agree with kube-controller-manager {version}: {deeds}."
    yield f"Scenarios: {counts['scenarios']}. Mismatches: {counts['mismatches']}."


def main(argv: list[str]) -> int:
    arguments = parse(argv)
    options = arguments.options
    name, make = ("devices", generate_with_devices) if arguments.devices else ("random", generate)
    if arguments.print:
        print("---\n".join(to_yaml(one) for seed in arguments.random for one in make(seed)), end="")
        return 0
    subject = "claims" if arguments.controllers else "attempts"
    trace = tracer(options, subject)
    runs: Iterable[tuple[str, Trace]]
    if arguments.files:
        run = trace_files(arguments.files, options, subject)
        for error in run.errors:
            print(f"left out: {error}", file=sys.stderr)
        if not arguments.controllers and not any(kind == "attempt" for kind, _ in run.events):
            raise NotComparable("the scenario has nothing to compare: no pod in it is ever tried")
        runs = [("scenario", run)]
    else:
        runs = ((f"{name}-{seed}", trace(make(seed))) for seed in arguments.random)
    if arguments.controllers:
        with contextlib.closing(ControllerJudge()) as controllers:
            return compare(controllers, trace, runs, arguments)
    with contextlib.closing(Judge()) as judge:
        if not arguments.record:
            return compare(judge, trace, runs, arguments)
        for seed in arguments.random:
            write(arguments.out / f"random-{seed}.yaml", record(judge, seed, arguments.record, options))
    return 0


if __name__ == "__main__":
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main(sys.argv[1:]))
    except (NotComparable, OutOfStep, EOFError, OSError, RuntimeError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
