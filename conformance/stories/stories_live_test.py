"""Plays a few of the recorded stories again, on the real control plane."""

import contextlib
import os
import sys
import unittest
from pathlib import Path

from stories.judge import differences
from stories.live.clients import PROGRAMS
from stories.live.play import Player
from stories.plan import Plan
from stories.saved import load
from stories.shrink import ending

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures/stories"
# Between them: both Helms, kubectl, the webhook, an autoscaler and a drain. None has a quota, whose count can lag.
NAMES = ["hpa-1196", "helm-1073", "drain-1135"]


class Live(unittest.TestCase):
    def test_the_cluster_ends_as_recorded_and_the_command_agrees(self):
        with contextlib.closing(Player()) as player:
            for name in NAMES:
                with self.subTest(name):
                    (recorded,) = load(FIXTURES / f"{name}.json")
                    story = player.play(Plan(**recorded["plan"]))
                    self.assertEqual(ending(story), ending(recorded), story["causes"])
                    self.assertEqual(list(map(str, differences(story))), [])


if __name__ == "__main__":
    if unset := [name for name in ("KUBE_BIN", *PROGRAMS) if name not in os.environ]:
        print(f"skipped: the real programs are not named in {', '.join(unset)}")
        sys.exit(77)
    unittest.main()
