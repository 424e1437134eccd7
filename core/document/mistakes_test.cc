
#include "document/mistakes.h"
#include "document/parse.h"
#include "document/test_support.h"

namespace schedlab::document {
namespace {

using testing::AllOf;

std::vector<std::string> Errors(const std::string& text) { return Parsed(text).errors; }

struct Case {
  std::string text;
  std::string place;
  std::string cause;
};

void ExpectEach(const std::vector<Case>& cases) {
  for (const auto& [text, place, cause] : cases) {
    EXPECT_THAT(Errors(text), ElementsAre(AllOf(StartsWith(place + " error syntax"), HasSubstr(cause))))
        << text;
  }
}

TEST(Mistakes, OtherOutput) {
  ExpectEach({
      {"Name:         web\nLabels:       a=b\n", "1:1", "kubectl describe"},
      {"$ kubectl describe pod web\nName:  web\nEvents:\n  Warning  0/3: a: b\n", "2:1", "kubectl describe"},
      {"\nNAME   READY\nweb    0/1\n", "2:1", "add `-o yaml`"},
      {"error: You must be logged in to the server\n", "1:1", "an error from kubectl"},
      {"<!DOCTYPE html>\n<html>\n", "1:1", "a web page"},
      {"PK\3\4", "1:1", "an archive"},
      {std::string(257, '\0') + "ustar" + std::string(300, '\0'), "1:1", "an archive"},
  });
  EXPECT_THAT(Errors("error: a key like any other\nkind: Thing\n"), IsEmpty());
}

TEST(Mistakes, StrayLines) {
  ExpectEach({
      {"a:\n\tb: 1\n", "2:1", "indented with a tab"},
      {"```yaml\na: 1\n```\n", "1:1", "Markdown fence"},
      {"$ kubectl get pod -o yaml\na: 1\n", "1:1", "a shell command"},
      {"Warning: v1 Endpoints is deprecated\n{\n  \"a\": 1\n}\n", "1:1", "a warning from kubectl"},
      {"a:\n<<<<<<< HEAD\n  b: 1\n", "2:1", "a merge conflict"},
      {"a: 1\n----\nb: 2\n", "2:1", "exactly three dashes"},
      {"// note\n{\n  \"a\": 1\n}\n", "1:1", "comments with `//`"},
      {"a:\n  – b: 1\n    c: 2\n", "2:3", "a long dash"},
      {"a:\u00A01\nb: 2\n", "1:3", "no-break space"},
      {"a: 1\n\x1B[36mb\x1B[0m: 2\n", "2:1", "colour code"},
      {"a: x\4y\n", "1:5", "control character"},
      {"a: @b\n", "1:4", "must be in quotes"},
  });
}

TEST(Mistakes, Templates) {
  ExpectEach({
      {"a: {{ .Values.a }}\n", "1:5", "helm template"},
      {"{{- if .Values.on }}\na: 1\n{{- end }}\n", "1:3", "helm template"},
  });
  Diagnostics found = {{.message = R"(Invalid value: "web-{{ .Release.Name }}")"},
                       {.message = R"("${CPU}" is not a quantity)"},
                       {.message = "write it as {cpu: 4}"}};
  PointOutTemplates(found);
  EXPECT_THAT(Lines(found),
              ElementsAre(HasSubstr("helm template"), HasSubstr("envsubst"), testing::EndsWith("4}")));
}

TEST(Mistakes, AQuoteThatALaterValueCloses) {
  ExpectEach({{"a:\n  b: \"x\n  c: 1\nd: \"y\"\n", "2:6", "this quote is not closed on its line"}});
}

TEST(Mistakes, AKeyNeedsItsColon) {
  ExpectEach({
      {"a: 1\nb\n", "2:1", "this line has no colon"},
      {"a:\n  b: 1\n  c 2\n", "3:3", "this line has no colon"},
      {"a:\n  b: 1\n  c 2\nd: 3\n", "4:2", "the colons of this line and the one above"},
  });
  EXPECT_THAT(Errors("a:\nb: {c, d}\n? e\nf:"), IsEmpty());
}

TEST(Mistakes, CutOff) {
  ExpectEach({
      {"a: 1\nmem", "2:1", "is the file cut off?"},
      {"a: \"x", "1:4", "is the file cut off?"},
      {"a: [1, 2", "1:9", "is the file cut off"},
      {"{a: {b: c", "1:1", "is the file cut off?"},
  });
}

// kubectl 1.34.3 refuses each of these.
TEST(Mistakes, ScalarsThatJsonCannotHold) {
  ExpectEach({
      {"a: .inf\n", "1:4", "JSON cannot hold"},
      {"a: .NaN\n", "1:4", "JSON cannot hold"},
      {"a: !!int web\n", "1:4", "its tag"},
      {"null: a\n", "1:1", "a key must not be"},
  });
}

std::vector<std::string> Pasted(const std::string& text) {
  Diagnostics diagnostics;
  const auto tree = Parse("in.yaml", text, diagnostics);
  if (MayBePasted(text)) ReportPasted(*tree->documents().begin(), diagnostics);
  return Lines(diagnostics);
}

TEST(Pasted, TheFirstPlaceIsNamed) {
  EXPECT_THAT(Pasted("a:\n  b: “x”\n  c: ‘y’\n"),
              ElementsAre(StartsWith("2:3 warning pasted-text: curly quotes")));
  EXPECT_THAT(Pasted("{“a”: 1}"), ElementsAre(HasSubstr("curly quotes")));
  EXPECT_THAT(Pasted("a:\n\u00A0\u00A0b: 1\n"), ElementsAre(HasSubstr("no-break space")));
  EXPECT_THAT(Pasted("node\u200BName: a\n"), ElementsAre(HasSubstr("space of no width")));
  EXPECT_THAT(Pasted("annotations: {a: “x”}\nb: it’s\n"), IsEmpty());
}

TEST(Sniff, TakesWhatIsMeantAsObjects) {
  for (const char* text : {
           "apiVersion: v1\nkind: Pod\n",
           "apiVersion: v1\nitems:\n- cut: \"off",
           R"({"kind": "PodList", "items": []})",
           "# a note\n{apiVersion: v1, kind: Pod}",
           "  apiVersion: v1\n  knid: Pod\n  metadata: {name: a}\n",
           R"([{"metadata": {"name": "a"}, "spec": {}}])",
           "{{- if .Values.on }}\napiVersion: v1\n",
       }) {
    EXPECT_TRUE(MayHoldObjects(text)) << text;
  }
}

TEST(Sniff, LeavesTheRestOfAChartOrABundle) {
  for (const char* text : {
           "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
           "issuerRef:\n  apiVersion: cert-manager.io/v1\n  kind: Issuer\n",
           R"([{"name": "check", "involvedObject": {"apiVersion": "v1", "kind": "Pod"}}])",
           R"(["pods is forbidden"])",
           "{\"level\": \"info\"}\n{\"level\": \"warn\"}\nplain: text: here\n",
           "# only a comment\n",
       }) {
    EXPECT_FALSE(MayHoldObjects(text)) << text;
  }
}

}  // namespace
}  // namespace schedlab::document
