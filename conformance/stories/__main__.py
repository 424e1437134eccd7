"""Plays whole changes on a real control plane, and holds `schedlab check` to what happened."""

from __future__ import annotations

import argparse
import contextlib
import queue
import re
import signal
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from control_plane import Object
from differential.__main__ import seeds, write

from .generator import generate
from .judge import differences
from .live.play import Player
from .plan import Plan, Unplayable
from .saved import FIXTURE, WHOLE, fixture_text, load, save, trimmed
from .shrink import Race, shrink_story


def source(text: str) -> range | Path:
    return seeds(text) if re.fullmatch(r"\d+(-\d+)?", text) else Path(text)


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ci/differential", description=__doc__)
    add = parser.add_argument
    add("--stories", type=source, nargs="+", required=True, metavar="N[-M]|PATH", help="seeds, or saved stories")
    add("--out", type=Path, default=Path("stories"), metavar="FOLDER", help="where files go (default: stories)")
    add("--clusters", type=int, choices=range(1, 17), default=2, metavar="N", help="how many play at once (default: 2)")
    add("--shrink", type=float, default=300, metavar="SECONDS", help="for each disagreement; 0 for none (default: 300)")
    add("--record", action="store_true", help="write the stories that agree as fixtures")
    return parser.parse_args(argv)


def path_for(plan: Plan, folder: Path) -> Path:
    return folder / f"{plan.name}{WHOLE}"


def play_all(plans: list[Plan], folder: Path, clusters: int) -> None:
    """Saves each story as it ends."""
    waiting: queue.SimpleQueue[Plan] = queue.SimpleQueue()
    for plan in sorted(plans, key=lambda plan: plan.eks):  # So that each cluster is replaced at most once.
        waiting.put(plan)
    stopped = threading.Event()

    def work() -> None:
        with contextlib.closing(Player()) as player, contextlib.suppress(queue.Empty):
            while not stopped.is_set():
                plan = waiting.get_nowait()
                try:
                    save(story := player.play(plan), path_for(plan, folder))
                    print(f"Played {plan.name} ({plan.variant}, {plan.method}): {story['verdict']}", flush=True)
                except (Unplayable, OSError) as error:
                    print(f"error: {plan.name} ({plan.variant}) could not be played: {error}", file=sys.stderr)

    with ThreadPoolExecutor(clusters) as pool:
        try:
            for worker in [pool.submit(work) for _ in range(clusters)]:
                worker.result()
        finally:
            stopped.set()


def judge_all(stories: list[Object]) -> list[Object]:
    """Prints each disagreement and the counts, and returns the stories that disagree."""
    disagreeing = []
    families: dict[str, Counter[str]] = {}
    for story in stories:
        if found := differences(story):
            print(f"{story['name']} ({story['variant']}):", *found, sep="\n  ", flush=True)
            disagreeing.append(story)
        for family in (*story["families"], ""):
            families.setdefault(family, Counter()).update(["stories", story["verdict"], *["agree"] * (not found)])
    summary = "{agree} of {stories} agree. On the cluster {passes} passed, {fails} failed, and {refused} were refused."
    for family in sorted(families, key=lambda name: (not name, name)):
        print(f"{(family or 'all') + ':':16}{summary.format_map(families[family])}", flush=True)
    return disagreeing


def write_fixture(story: Object, path: Path) -> None:
    """With a trimmed dump, unless that changes the command's answer."""
    small = trimmed(story)
    write(path, fixture_text(small if differences(small) == differences(story) else story))


def shrink_all(stories: list[Object], folder: Path, seconds: float) -> None:
    with contextlib.closing(Player()) as player:
        for story in stories:
            try:
                smallest = shrink_story(story, player.play, seconds)
            except (Race, Unplayable) as error:
                print(f"{story['name']} is not shrunk: {error}", flush=True)
                continue
            print(f"{story['name']}, shrunk:", *differences(smallest), sep="\n  ")
            write_fixture(smallest, folder / f"mismatch-{story['name']}{FIXTURE}")


def main(argv: list[str]) -> int:
    arguments = parse(argv)
    stories = [story for one in arguments.stories if isinstance(one, Path) for story in load(one)]
    plans = [generate(seed) for one in arguments.stories if isinstance(one, range) for seed in one]
    folder, fixtures = arguments.out, arguments.out / "fixtures"
    play_all([plan for plan in plans if not path_for(plan, folder).exists()], folder, arguments.clusters)
    played = [path for plan in plans if (path := path_for(plan, folder)).exists()]
    stories += [story for path in played for story in load(path)]
    disagreeing = judge_all(stories)
    if arguments.record:
        for story in stories:
            if story not in disagreeing:
                write_fixture(story, fixtures / f"{story['name']}{FIXTURE}")
    if arguments.shrink > 0:
        shrink_all(disagreeing, fixtures, arguments.shrink)
    if len(played) < len(plans):
        raise RuntimeError(f"{len(plans) - len(played)} of {len(plans)} stories could not be played")
    return 1 if disagreeing else 0


if __name__ == "__main__":
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main(sys.argv[1:]))
    except (OSError, RuntimeError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
