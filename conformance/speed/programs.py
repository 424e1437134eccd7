"""Runs and times the built programs. Paths are from the top of the repository."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from objects import Object
from workloads import WORKLOADS

RUNS = 5
HERE = Path(__file__).parent
BENCHMARK = "build/bin/schedlab_benchmark"

Command = Sequence[str | Path]


def input_file(name: str, scale: float) -> Path:
    """Writes the workload, unless the file is there and newer than the generator."""
    workload = WORKLOADS[name]
    path = Path(f"build/workloads/{scale:g}/{name}{workload.suffix}")
    if not path.exists() or path.stat().st_mtime < max(script.stat().st_mtime for script in HERE.glob("*.py")):
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        with unfinished.open("w") as file:
            file.writelines(workload.text(scale))
        unfinished.replace(path)
    return path


def schedlab(path: Path, subcommand: str = "run") -> Command:
    return ["build/bin/schedlab", subcommand, path, "-o", "json"]


def timed(command: Command) -> tuple[float, Object]:
    """The median seconds of the whole process, and the JSON that it prints."""
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        output = subprocess.check_output(command)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), json.loads(output)


def peak_bytes(command: Command) -> int:
    run = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(run.stderr.split()[-1]) * 1024


def one_core() -> Command:
    """To go before a command."""
    return ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]


def on_one_core(arguments: Command, runs: int) -> tuple[float, float]:
    """The command's median processor seconds, and its peak bytes. A check may fail."""
    command = ["time", "-f", "%U %S %M", *one_core(), "build/bin/schedlab", *arguments]
    figures = []
    for _ in range(runs):
        run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        if run.returncode not in (0, 1):
            raise SystemExit(f"error: no answer\n{run.stderr}")
        user, system, kibibytes = map(float, run.stderr.split()[-3:])
        figures.append((max(user + system, 0.01), kibibytes * 1024))
    return statistics.median_low(figures)


def timed_in_wasm(path: Path) -> tuple[float, float, Object]:
    """The seconds of a first run, the median of those after it, and the result."""
    report = json.loads(subprocess.check_output(["node", HERE / "run_in_wasm.mjs", path, str(1 + RUNS)]))
    first, *later = report["seconds"]
    return first, statistics.median(later), json.loads(report["result"])


def benchmark(what: str, *paths: Path) -> Object:
    """The medians of one Google Benchmark's time and counters."""
    flags = [f"--benchmark_filter=^{what}(/|$)", f"--benchmark_repetitions={RUNS}", "--benchmark_format=json"]
    rows: list[Object] = json.loads(subprocess.check_output([BENCHMARK, *flags, *paths]))["benchmarks"]
    if "error_message" in rows[0]:
        raise SystemExit(f"error: {rows[0]['name']}: {rows[0]['error_message']}")
    return next(row for row in rows if row.get("aggregate_name") == "median")
