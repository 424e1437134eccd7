#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "document/editing/operation.h"
#include "document/parse.h"

namespace schedlab::editing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum Operation::Kind;

struct Step {
  Operation::Kind kind;
  std::string path;
  std::string value;
  uint8_t block_levels = UINT8_MAX;
};

struct Outcome {
  std::string text;
  std::string diff;
  std::vector<TextEdit> edits;
  std::vector<std::string> patch;
};

// Edits the object at `where` in the first document.
Outcome Edit(const std::string& text, const std::vector<Step>& steps, const std::string& where = "") {
  Diagnostics diagnostics;
  const auto tree = document::Parse("a.yaml", text, diagnostics);
  const document::Value object = document::Nearest(*tree->documents().begin(), where);
  EditedText edited(tree->source());
  std::vector<std::string> patch;
  patch.reserve(steps.size());
  for (const Step& step : steps)
    patch.push_back(
        Apply({step.kind, object, step.path, step.value, step.block_levels}, edited).value_or("failed"));
  document::Parse("a.yaml", edited.text(), diagnostics);
  for (const Diagnostic& diagnostic : diagnostics) ADD_FAILURE() << diagnostic.message << edited.text();
  return {edited.text(), edited.Diff(), edited.Edits(), patch};
}

TEST(Editing, ReplacesAScalarAndKeepsItsQuotesAndComment) {
  EXPECT_EQ(Edit("kind: Pod\nspec:\n  cpu: '2'  # a lot\n", {{kSet, "spec.cpu", "1500m"}}).text,
            "kind: Pod\nspec:\n  cpu: '1500m'  # a lot\n");
  EXPECT_EQ(Edit("kind: Pod\nspec: {a: \"25%\", b: 1}\n", {{kSet, "spec.a", "1"}}).text,
            "kind: Pod\nspec: {a: 1, b: 1}\n");
}

TEST(Editing, QuotesWhatWouldNotBeAString) {
  EXPECT_EQ(Edit("kind: Pod\n", {{kSet, "labels[a.b/c]", "\"no\""}}).text,
            "kind: Pod\nlabels:\n  a.b/c: \"no\"\n");
}

TEST(Editing, PutsTheDeeperLevelsOfAValueInBrackets) {
  EXPECT_EQ(Edit("kind: Scenario\n", {{kAppend, "steps", "{fail: {nodes: {a: b}}}", 1},
                                      {kAppend, "steps", "{wait: 1m}", 0},
                                      {kSet, "a.b", "[1]", 0}})
                .text,
            "kind: Scenario\nsteps:\n- fail: {nodes: {a: b}}\n- {wait: 1m}\na:\n  b: [1]\n");
}

TEST(Editing, RemovesTheFirstLineOfAFile) {
  EXPECT_EQ(Edit("a: 1 # one\nkind: Policy\n", {{kRemove, "a", ""}}).text, "# one\nkind: Policy\n");
}

TEST(Editing, AddsInTheIndentationOfTheObject) {
  const Step tolerate{kAppend, "spec.tolerations", "{key: a, effect: NoSchedule}"};
  EXPECT_EQ(
      Edit("kind: Pod\nspec:\n  containers:\n  - name: a # last\n\n# next\n---\nkind: Node\n", {tolerate})
          .text,
      "kind: Pod\nspec:\n  containers:\n  - name: a # last\n  tolerations:\n  - key: a\n"
      "    effect: NoSchedule\n\n# next\n---\nkind: Node\n");
  EXPECT_EQ(Edit("kind: Pod\r\nspec:\r\n    containers:\r\n        - name: a", {tolerate}).text,
            "kind: Pod\r\nspec:\r\n    containers:\r\n        - name: a\r\n    tolerations:\r\n"
            "        - key: a\r\n          effect: NoSchedule");
}

TEST(Editing, FillsWhatIsEmpty) {
  for (const std::string empty : {"", " []", " null"}) {
    EXPECT_EQ(Edit("kind: Pod\nlist:" + empty + "\nz: 1\n", {{kAppend, "list", "a"}}).text,
              "kind: Pod\nlist:\n- a\nz: 1\n");
  }
  EXPECT_EQ(Edit("{kind: Pod, spec: {}}", {{kSet, "spec.a.b", "1"}}).text, "{kind: Pod, spec: {a: {b: 1}}}");
}

TEST(Editing, PassesOverTextThatLooksLikeStructure) {
  const std::string text =
      "kind: Pod\nspec:\n  script: |\n    a: 1\n\n    # no comment\n  plain: one\n    two\n"
      "  quoted: 'it''s: }\n    # more'\n  url: http://a#b\n  list: [\"]\", {a: \"\\\"\"},\n    b]\n";
  EXPECT_EQ(Edit(text, {{kSet, "spec.a", "2"}}).text, text + "  a: 2\n");
}

TEST(Editing, FindsAnElementByName) {
  const Outcome outcome = Edit("kind: Pod\nlist:\n- name: a\n  cpu: 1\n- {name: \"b\", cpu: 1}\n",
                               {{kSet, "list[name=b].cpu", "2"}, {kSet, "list[name=c].cpu", "2"}});
  EXPECT_THAT(outcome.text, HasSubstr("cpu: 1\n- {name: \"b\", cpu: 2}"));
  EXPECT_THAT(outcome.patch, ElementsAre(R"({"op": "add", "path": "/list/1/cpu", "value": 2})", "failed"));
}

TEST(Editing, RemovesWhatIsLeftEmptyButNoComment) {
  const Outcome outcome = Edit("kind: Pod\nspec:\n  selector:\n    # fast\n    a/b: c # why\n  z: 1\n",
                               {{kRemove, "spec.selector[a/b]"}});
  EXPECT_EQ(outcome.text, "kind: Pod\nspec:\n  # fast\n  # why\n  z: 1\n");
  EXPECT_THAT(outcome.patch, ElementsAre(R"({"op": "remove", "path": "/spec/selector"})"));
  EXPECT_EQ(Edit("kind: Node\nspec:\n  taints:\n  - key: a\n", {{kRemove, "spec.taints[0]"}}).text,
            "kind: Node\nspec: {}\n");
}

TEST(Editing, RemovesBesideADashAndInBrackets) {
  EXPECT_EQ(Edit("kind: Pod\nl:\n- a: 1\n  b: 2\n", {{kRemove, "l[0].a"}}).text, "kind: Pod\nl:\n- b: 2\n");
  EXPECT_EQ(Edit("{kind: Pod, l: [a, b, c]}", {{kRemove, "l[2]"}, {kRemove, "l[0]"}}).text,
            "{kind: Pod, l: [b]}");
  EXPECT_EQ(Edit("kind: Pod\nl: [a, # one\n  b]\n", {{kRemove, "l[1]"}}).text,
            "kind: Pod\nl: [a # one\n  ]\n");
}

TEST(Editing, WritesOutAnAliasOrAMergedMemberToChangeIt) {
  EXPECT_EQ(Edit("kind: Pod\na: &x {cpu: 1, m: 2}\nb: *x\n", {{kSet, "b.cpu", "3"}}).text,
            "kind: Pod\na: &x {cpu: 1, m: 2}\nb:\n  cpu: 3\n  m: 2\n");
  EXPECT_EQ(Edit("kind: Pod\na: &x\n  r: {cpu: 1, m: 2}\nb:\n  <<: *x\n", {{kSet, "b.r.cpu", "3"}}).text,
            "kind: Pod\na: &x\n  r: {cpu: 1, m: 2}\nb:\n  <<: *x\n  r:\n    cpu: 3\n    m: 2\n");
}

TEST(Editing, KeepsJsonJson) {
  EXPECT_EQ(
      Edit("{\n  \"kind\": \"Pod\",\n  \"spec\": {\n    \"a\": 1\n  }\n}\n", {{kAppend, "spec.l", "{k: v}"}})
          .text,
      "{\n  \"kind\": \"Pod\",\n  \"spec\": {\n    \"a\": 1,\n    \"l\": [\n      {\n"
      "        \"k\": \"v\"\n      }\n    ]\n  }\n}\n");
  EXPECT_EQ(Edit(R"({"kind":"Pod","spec":{"a":"é","b":"2"}})", {{kSet, "spec.b", "1m"}}).text,
            R"({"kind":"Pod","spec":{"a":"é","b":"1m"}})");
}

TEST(Editing, AddsAnObjectAsADocumentOrAnItem) {
  const Step add{kAddAfter, "", "{kind: B, count: 1}"};
  EXPECT_EQ(Edit("# list,\nkind: A\n", {add}).text, "# list,\nkind: A\n---\nkind: B\ncount: 1\n");
  EXPECT_EQ(Edit("---\n{kind: A}\n", {add}).text, "---\n{kind: A}\n---\n{kind: B, count: 1}\n");
  EXPECT_EQ(Edit("items:\n- kind: A\nkind: List\n", {add}, "items[0]").text,
            "items:\n- kind: A\n- kind: B\n  count: 1\nkind: List\n");
  EXPECT_EQ(Edit(R"({"items": [{"kind": "A"}]})", {add}, "items[0]").text,
            R"({"items": [{"kind": "A"}, {"kind": "B", "count": 1}]})");
}

TEST(Editing, EditsAnObjectUnderAKey) {
  EXPECT_EQ(Edit("steps:\n- apply:\n    kind: A\n- wait: 1m\n", {{kSet, "a", "1"}}, "steps[0].apply").text,
            "steps:\n- apply:\n    kind: A\n    a: 1\n- wait: 1m\n");
}

TEST(Editing, GivesEditsAndADiffAgainstTheOriginal) {
  const Outcome outcome =
      Edit("kind: Pod\na: [é, 1]\nb: 1\nc: 1\nd: 1\ne: 1\nf: 1\ng: 1\nh: 1\ni: 1\nj: 1",
           {{kSet, "k", "1"}, {kSet, "a[1]", "22"}, {kSet, "a[1]", "333"}, {kRemove, "b"}});
  ASSERT_EQ(outcome.edits.size(), 3U);
  EXPECT_EQ(outcome.edits[0].start.line, 2);
  EXPECT_EQ(outcome.edits[0].start.column, 8);
  EXPECT_EQ(outcome.edits[0].end.column, 9);
  EXPECT_EQ(outcome.edits[0].text, "333");
  EXPECT_EQ(outcome.diff,
            "--- a.yaml\n+++ a.yaml\n@@ -1,6 +1,5 @@\n kind: Pod\n-a: [é, 1]\n-b: 1\n+a: [é, 333]\n c: 1\n "
            "d: 1\n e: 1\n"
            "@@ -8,4 +7,5 @@\n g: 1\n h: 1\n i: 1\n-j: 1\n\\ No newline at end of file\n+j: 1\n+k: 1\n"
            "\\ No newline at end of file\n");
}

TEST(Editing, AnExpressionKeepsItsQuotesAndItsLines) {
  const auto edited = [](const std::string& written, const std::string& now) {
    const std::string head = "kind: X\nspec:\n  e: ";
    return Edit(head + written + "\n", {{kSet, "spec.e", now}}).text.substr(head.size());
  };
  EXPECT_EQ(edited(R"(a["k"] == "x" # why)", R"('a["k"] == "y"')"), "a[\"k\"] == \"y\" # why\n");
  EXPECT_EQ(edited(">-\n    a == 1 &&\n    b == 2", "a == 1 && b == 30"), ">-\n    a == 1 &&\n    b == 30\n");
  EXPECT_EQ(edited("|\n    a == 1 &&\n    b == 2", R"("a == 1\n")"), "|\n    a == 1\n");
  EXPECT_EQ(edited(R"("a == 1")", R"('has(b["k"]) && a == 1')"), "\"has(b[\\\"k\\\"]) && a == 1\"\n");
  // Without quotes this would be another thing.
  EXPECT_EQ(edited("a == 1", R"("!b && a == 1")"), "\"!b && a == 1\"\n");
}

}  // namespace
}  // namespace schedlab::editing
