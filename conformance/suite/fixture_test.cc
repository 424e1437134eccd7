#include "suite/fixture.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "suite/case.h"
#include "suite/report.h"

namespace schedlab::conformance {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Json Echo(Case& test) {
  if (test.Get<bool>("throws")) throw std::out_of_range("no such thing");
  if (!test.release().empty()) return Json::Map({{"release", test.release()}});
  return Json::Map({{"value", Json::Of(test["value"])}});
}

const Executor kEcho("echo", Echo);

// `body` starts on line 3.
FixtureFile Read(const std::string& body) {
  return ReadFixtureFile("f.yaml", "my-cases/f", "apiVersion: schedlab/v1\nkind: Fixture\n" + body);
}

std::vector<std::string> Lines(const Diagnostics& problems) {
  std::vector<std::string> lines;
  lines.reserve(problems.size());
  for (const Diagnostic& one : problems)
    lines.push_back(std::to_string(one.position.line) + ": " + one.message);
  return lines;
}

// Of the file, and of all its cases.
std::vector<std::string> Failures(const std::string& body) {
  const FixtureFile file = Read(body);
  Diagnostics all = file.problems;
  for (const Fixture& fixture : file.fixtures) {
    for (const FixtureCase& one : fixture.cases) {
      const Diagnostics failures = RunCase(one).failures;
      all.insert(all.end(), failures.begin(), failures.end());
    }
  }
  return Lines(all);
}

std::vector<std::string> OfCase(const std::string& members) {
  return Failures("cases: [{title: t, " + members + "}]");
}

bool Matches(const std::string& expected, const std::string& actual) {
  const auto failures = OfCase("run: echo, value: " + actual + ", expect: {value: " + expected + "}");
  for (const std::string& failure : failures) EXPECT_THAT(failure, HasSubstr("expected: "));
  return failures.empty();
}

TEST(Fixture, NamesTheInnermostDifferenceWithItsLine) {
  EXPECT_THAT(Failures(R"(cases:
  - title: t
    run: echo
    value: {a: [1, 2], b: x}
    expect:
      value:
        a: [1, 3]
        b: z)"),
              ElementsAre("9: value.a[1]\n  expected: 3\n    actual: 2",
                          "10: value.b\n  expected: \"z\"\n    actual: \"x\""));
}

TEST(Fixture, ComparesExactly) {
  EXPECT_TRUE(Matches("{b: [0x10], a: yes}", "{a: true, b: [16]}"));
  EXPECT_FALSE(Matches("{a: 1}", "{a: 1, b: 2}"));
  EXPECT_FALSE(Matches("{a: 1, b: 2}", "{a: 1, c: 2}"));
  EXPECT_FALSE(Matches("{}", "{a: 1}"));
  EXPECT_FALSE(Matches("{}", "[]"));
  EXPECT_FALSE(Matches("[1, 2]", "[2, 1]"));
  EXPECT_FALSE(Matches("[1]", "[1, 1]"));
  EXPECT_FALSE(Matches("'1'", "1"));
  EXPECT_FALSE(Matches("null", "0"));
  EXPECT_FALSE(Matches("9007199254740993", "9007199254740992"));
}

TEST(Fixture, OperatorsLoosenOnlyWhatTheySay) {
  EXPECT_TRUE(Matches("{$some: {a: 1, c: null}}", "{a: 1, b: 2}"));
  EXPECT_FALSE(Matches("{$some: {b: null}}", "{a: 1, b: 2}"));
  EXPECT_FALSE(Matches("{$some: {c: 1}}", "{a: 1}"));
  EXPECT_FALSE(Matches("{$some: {c: null}}", "text"));
  EXPECT_FALSE(Matches("{$some: {a: {b: 1}}}", "{a: {b: 1, c: 2}}"));
  EXPECT_TRUE(Matches("{$unordered: [{$contains: a}, ab]}", "[ab, ac]"));
  EXPECT_FALSE(Matches("{$unordered: [1, 1, 2]}", "[1, 2, 2]"));
  EXPECT_FALSE(Matches("{$unordered: [1]}", "[1, 2]"));
  EXPECT_TRUE(Matches("{$oneOf: [a, b]}", "b"));
  EXPECT_FALSE(Matches("{$oneOf: [a, b]}", "c"));
  EXPECT_FALSE(Matches("{$contains: b}", "ac"));
  EXPECT_FALSE(Matches("{$contains: '1'}", "1"));
}

TEST(Fixture, RefusesACaseThatCannotFail) {
  for (const std::string expect : {"", ", expect: {}", ", expect: null", ", expect: [a]"})
    EXPECT_THAT(OfCase("run: echo" + expect), ElementsAre(HasSubstr("expects nothing"))) << expect;
  for (const std::string empty : {"$some: {}", "$contains: ''", "$oneOf: []"})
    EXPECT_THAT(OfCase("run: echo, expect: {value: {" + empty + "}}"), ElementsAre(HasSubstr("not empty")));
  EXPECT_THAT(OfCase("run: echo, expect: {valve: null}"),
              ElementsAre("3: valve\n  expected: null\n    actual: nothing; the run gave value"));
  EXPECT_THAT(Failures("cases: []"), ElementsAre("1: needs `cases`"));
}

TEST(Fixture, RefusesUnknownAndRepeatedKeys) {
  const std::string good = "run: echo, value: 1, expect: {value: 1}";
  EXPECT_THAT(OfCase(good), IsEmpty());
  EXPECT_THAT(OfCase(good + ", trows: true"), ElementsAre("3: trows: unknown key; did you mean \"throws\"?"));
  EXPECT_THAT(OfCase(good + ", value: 1"), ElementsAre("3: value: duplicate key"));
  EXPECT_THAT(Failures("defaults: {zzz: 1}\ncases: [{title: t, " + good + "}]"),
              ElementsAre("3: zzz: unknown key"));
  EXPECT_THAT(Failures("zzz: 1\ncases: [{title: t, " + good + "}]"), ElementsAre("3: <key>: unknown field"));
  EXPECT_THAT(OfCase("run: echo, expect: {value: 1, value: null}"), ElementsAre("3: value: duplicate key"));
  EXPECT_THAT(OfCase("run: echo, expect: {value: {$any: 1}}"), ElementsAre(HasSubstr("$any: unknown key")));
  EXPECT_THAT(OfCase("run: ohce, expect: {value: 1}"), ElementsAre(HasSubstr("there is no run \"ohce\"")));
}

TEST(Fixture, RefusesUnknownKeysInObjects) {
  const auto with = [](const std::string& members) {
    return OfCase("run: plugin, plugin: NodeAffinity, expect: {argsErrors: []}, " + members);
  };
  EXPECT_THAT(with("pod: {status: {podIP: 10.0.0.1}}"), IsEmpty());
  for (const std::string members :
       {"pod: {spec: {zzz: 1}}", "pod: {status: {zzz: 1}}", "pods: [{status: {conditions: [{zzz: 1}]}}]",
        "pod: {spec: {volumes: [{rbd: {zzz: 1}}]}}", "nodes: [{metadata: {zzz: 1}}]", "args: {zzz: 1}",
        "objects: [{kind: Service, spec: {zzz: 1}}]",
        "objects: [{kind: PersistentVolume, spec: {csi: {zzz: 1}}}]"}) {
    EXPECT_THAT(with(members), ElementsAre(HasSubstr(": unknown field"))) << members;
  }
  EXPECT_THAT(with("objects: [{kind: Secret}]"), ElementsAre(HasSubstr("cannot hold the kind")));
  EXPECT_THAT(with("nodes: [{kind: Pod}]"), ElementsAre("3: expected a Node"));
}

TEST(Fixture, RefusesUnknownKeysWhereTheCommandOnlyWarns) {
  EXPECT_THAT(OfCase("run: scenario, expect: {kind: Result}, "
                     "input: [{apiVersion: v1, kind: Node, metadata: {name: a}, spec: {zzz: 1}}]"),
              ElementsAre("3: Node: spec.<key>: unknown field"));
}

TEST(Fixture, ExpandsANodePool) {
  const std::string rest = R"(}], run: plugin, plugin: NodeName, pod: {}, calls: [Filter],
      expect: {filter: {pool-0: Success, pool-1: Success}})";
  const std::string pool =
      "objects: [{kind: NodePool, metadata: {name: pool}, count: 2, allocatable: {cpu: 1}";
  EXPECT_THAT(OfCase(pool + rest), IsEmpty());
  EXPECT_THAT(OfCase(pool + ", zzz: 1" + rest), ElementsAre(HasSubstr("<key>: unknown field")));
}

TEST(Fixture, ACaseOverridesADefault) {
  EXPECT_THAT(Failures(R"(defaults: {run: echo, value: 1}
cases: [{title: a, expect: {value: 1}}, {title: b, value: 2, expect: {value: 2}}])"),
              IsEmpty());
}

TEST(Fixture, AnExceptionFailsTheCase) {
  EXPECT_THAT(OfCase("run: echo, throws: true, expect: {value: 1}"),
              ElementsAre("3: the run threw: no such thing"));
}

std::string Mirror(int rows, const std::string& rest) {
  return "upstream: {file: a_test.go, release: '1.4', test: TestA, rows: " + std::to_string(rows) +
         "}\ndefaults: {run: echo, expect: {value: null}}\n" + rest;
}

TEST(Fixture, NamesCasesSoThatAFilterCanPickThem) {
  const FixtureFile file = Read(Mirror(1, "cases: [{row: 1, title: 'Anti-affinity: 2.5*'}]"));
  EXPECT_EQ(file.name + "." + file.fixtures.at(0).cases.at(0).name, "my_cases/f.row1_anti_affinity_2_5");
  EXPECT_THAT(Failures(Mirror(1, "cases: [{row: 1, title: a b}, {row: 1, title: A-B}]")),
              ElementsAre(HasSubstr("the same name, row1_a_b")));
}

TEST(Fixture, AccountsForEveryRow) {
  EXPECT_THAT(Failures(Mirror(2, "leftOut: [{reason: r}]")), IsEmpty());
  EXPECT_THAT(Failures(Mirror(4, "cases: [{row: 1, title: t}]\nleftOut: [{rows: [3], reason: r}]")),
              ElementsAre("3: upstream: rows with no case, plain test or reason: 2, 4"));
  EXPECT_THAT(Failures(Mirror(1, "cases: [{row: 1, title: t}]\nleftOut: [{reason: r}]")),
              ElementsAre(HasSubstr("row 1 is accounted for elsewhere too")));
  EXPECT_THAT(Failures(Mirror(1, "cases: [{row: 1, title: t}, {row: 2, title: t}]")),
              ElementsAre(HasSubstr("there is no row 2")));
  EXPECT_THAT(Failures(Mirror(1, "cases: [{row: 1, title: t}, {title: t}]")),
              ElementsAre(HasSubstr("needs `row`")));
  EXPECT_THAT(Failures(Mirror(1, "leftOut: [{rows: [1]}]")), ElementsAre(HasSubstr("needs `reason`")));
  EXPECT_THAT(Failures(Mirror(1, "cases: [{row: 1, title: t, changed: {reason: r}}]")),
              ElementsAre(HasSubstr("needs `was`")));
}

std::string MirrorOfTwo(const std::string& rest) {
  return "upstream: {file: a_test.go, release: ['1.4', '1.5'], test: TestA, rows: [1, 3]}\n"
         "defaults: {run: echo, expect: {release: '1.5'}}\n" +
         rest;
}

TEST(Fixture, RunsAndCountsACaseInEachReleaseThatHasItsRow) {
  const std::string body = MirrorOfTwo(R"(cases: [{row: [1, 2], title: t}, {row: [null, 1], title: t}]
leftOut: [{rows: [[], [3]], reason: Go.}])");
  EXPECT_THAT(Failures(body), ElementsAre(HasSubstr("actual: \"1.4\"")));
  const FixtureFile file = Read(body);
  EXPECT_EQ(file.fixtures.at(1).cases.at(0).name, "v1_5_row2_t");
  Diagnostics problems;
  const std::string report = WriteReport({file}, {}, problems);
  EXPECT_THAT(report,
              HasSubstr("| 1.4 | 1 | 1 | 1 | 0 | 0 | 0 | 1 |\n| 1.5 | 1 | 3 | 2 | 0 | 0 | 1 | 2 |\n"));
  EXPECT_THAT(report, HasSubstr("| [TestA](../f.yaml) | 1 |  |  |  |  |\n"));
}

TEST(Fixture, AccountsForTheRowsOfEachRelease) {
  const auto problems = [](const std::string& row) {
    return Lines(Read(MirrorOfTwo("cases: [{title: t, row: " + row + "}]")).problems);
  };
  EXPECT_THAT(problems("[1, 2]"), ElementsAre(HasSubstr("rows with no case, plain test or reason: 1, 3")));
  EXPECT_THAT(problems("1"), Contains(HasSubstr("needs a list of 2, one for each release")));
  EXPECT_THAT(problems("[null, null]"), Contains(HasSubstr("needs a row in some release")));
}

TEST(FixtureReport, CountsEachRowOnce) {
  Diagnostics problems;
  const std::string report = WriteReport({Read(Mirror(6, R"(cases:
  - {row: 1, title: t}
  - {row: 2, title: t}
  - {row: 3, title: t}
  - {row: 3, title: u, changed: {was: 1, reason: a|b}}
plainTests: [{rows: [1, 4], test: A.B}]
leftOut: [{rows: [5, 6], reason: Go.}])"))},
                                         {"A.B"}, problems);
  EXPECT_THAT(Lines(problems), IsEmpty());
  EXPECT_THAT(report, HasSubstr("| 1.4 | 1 | 6 | 2 | 1 | 1 | 2 | 4 |\n"));
  EXPECT_THAT(report, HasSubstr("| [TestA](../f.yaml) | 1–2 | 3 | 4 | 5–6 | Changed: a\\|b (3)<br>"
                                "Left out: Go. (5–6)<br>Plain test: `A.B` (1, 4) |\n"));
}

TEST(FixtureReport, RefusesWhatIsMissingOrGivenTwice) {
  std::set<std::string> tests;
  FindPlainTests("\nTEST(A,\n     B) {}\n// TEST(A, C) {}\nTEST_F(D, E) {}\nTEST(A, DISABLED_F) {}", tests);
  EXPECT_THAT(tests, ElementsAre("A.B", "D.E"));
  Diagnostics problems;
  WriteReport({Read(Mirror(1, "plainTests: [{test: A.C}]")), Read(Mirror(1, ""))}, tests, problems);
  EXPECT_THAT(Lines(problems), ElementsAre("5: there is no test A.C", HasSubstr("rows with no case"),
                                           "3: TestA is in f.yaml too"));
}

}  // namespace
}  // namespace schedlab::conformance
