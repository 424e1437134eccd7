"""Holds the command to the recorded stories, and shows that the judge and the shrinker do their jobs."""

import contextlib
import dataclasses
import io
import tempfile
import unittest
from pathlib import Path

from stories.__main__ import main
from stories.generator import FAMILIES, generate
from stories.judge import Difference, differences, name_of
from stories.live.clients import edited
from stories.plan import Plan, Unplayable
from stories.saved import fixture_text, load, save
from stories.shrink import Race, is_fair, shrink_story

RECORDED = load(Path(__file__).resolve().parents[2] / "fixtures/stories")
FAILING = next(story for story in RECORDED if story["verdict"] == "fails")
MISJUDGED = FAILING | {"verdict": "passes"}


class Recorded(unittest.TestCase):
    def test_the_command_agrees(self):
        for story in RECORDED:
            with self.subTest(story["name"], variant=story["variant"], causes=story["causes"]):
                self.assertEqual(list(map(str, differences(story))), [])

    def test_each_family_has_one(self):
        self.assertEqual({story["families"][0] for story in RECORDED}, set(FAMILIES))


class Judge(unittest.TestCase):
    def test_sees_another_verdict(self):
        self.assertEqual(differences(MISJUDGED), [Difference("the verdict", "fails", "passes")])

    def test_sees_another_count(self):
        real = FAILING["workloads"][0]
        self.assertEqual(
            differences(FAILING | {"workloads": [real | {"ready": 99}]}),
            [Difference(f"ready of {name_of(real)}", real["ready"], 99)],
        )

    def test_sees_a_workload_that_the_result_lacks(self):
        absent = FAILING["workloads"][0] | {"name": "absent", "ready": 0, "updated": None}
        self.assertEqual(
            differences(FAILING | {"workloads": [absent]}), [Difference(f"ready of {name_of(absent)}", None, 0)]
        )

    def test_judges_saved_stories_of_both_forms(self):
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as printed:
            save(FAILING, Path(folder, "a.jsonl.gz"))
            self.assertEqual(main(["--stories", folder, "--shrink", "0"]), 0)
            Path(folder, "b.json").write_text(fixture_text(MISJUDGED))
            self.assertEqual(main(["--stories", folder, "--shrink", "0"]), 1)
            self.assertEqual(load(Path(folder)), [FAILING, MISJUDGED])
        self.assertIn("the verdict: schedlab fails, Kubernetes passes", printed.getvalue())
        self.assertRegex(printed.getvalue(), r"all: +1 of 2 agree")

    def test_refuses_what_holds_no_story(self):
        with tempfile.TemporaryDirectory() as folder:
            self.assertRaisesRegex(RuntimeError, "holds no stories", load, Path(folder))
            for name, text, cause in (("a.json", "{}", "holds no stories"), ("a.jsonl.gz", "{", "cannot be read")):
                Path(folder, name).write_text(text)
                self.assertRaisesRegex(RuntimeError, f"{name} {cause}", load, Path(folder, name))


class Generator(unittest.TestCase):
    def test_a_seed_gives_one_plan(self):
        self.assertEqual(generate(7), generate(7))

    def test_consecutive_seeds_take_every_variant_and_mix_families(self):
        plans = [generate(seed) for seed in range(500, 500 + 20 * len(FAMILIES))]
        self.assertEqual(
            {(plan.families[0], plan.variant.split("+")[0].replace("-", "_")) for plan in plans},
            {(name, variant.__name__) for name, family in FAMILIES.items() for variant in family.variants},
        )
        self.assertGreater(sum(len(plan.families) > 1 for plan in plans), len(plans) / 4)
        self.assertEqual([plan.name for plan in plans if not is_fair(plan)], [])

    def test_an_export_keeps_what_the_edit_does_not_touch(self):
        live = {"uid": "u", "gone": 1, "containers": [{"image": "a", "pull": "Always"}]}
        old, new = {"gone": 1, "containers": [{"image": "a"}]}, {"containers": [{"image": "b"}], "added": 2}
        self.assertEqual(
            edited(live, old, new), {"uid": "u", "containers": [{"image": "b", "pull": "Always"}], "added": 2}
        )


class Shrinker(unittest.TestCase):
    """The cluster is a mock, which disagrees for as long as the change has the paused workload."""

    WORKLOAD = {"kind": "Deployment", "metadata": {"name": "web"}, "spec": {"paused": True, "replicas": 2}}
    NODES = [{"kind": "Node", "metadata": {"name": name}} for name in "ab"]
    PLAN = Plan("p", [], "", "client-side", "n", cluster=NODES, before=[WORKLOAD], change=[WORKLOAD], drain="a")

    def play(self, plan):
        if self.NODES[1] not in plan.cluster:
            raise Unplayable("it has no room")
        paused = any(item.get("spec", {}).get("paused") for item in plan.change)
        return (MISJUDGED if paused else FAILING) | {"plan": dataclasses.asdict(plan)}

    def test_keeps_only_what_the_disagreement_needs(self):
        smallest = Plan(**shrink_story(self.play(self.PLAN), self.play, 600)["plan"])
        change = [self.WORKLOAD | {"spec": {"paused": True}}]
        self.assertEqual(smallest, Plan("p", [], "", "client-side", "n", cluster=self.NODES[1:], change=change))

    def test_tells_a_race_from_a_fault(self):
        with self.assertRaisesRegex(Race, "played again"):
            shrink_story(self.play(self.PLAN), lambda plan: FAILING, 600)


if __name__ == "__main__":
    unittest.main()
