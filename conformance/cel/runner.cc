// Holds core/cel to the cases of the CEL specification.
//
//   schedlab_cel_cases CASES.json LEFT-OUT.txt
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <fstream>
#include <sstream>

#include "cel/program.h"
#include "conformance/cel/spec_values.h"
#include "document/parse.h"
#include "document/text.h"

namespace schedlab::cel_cases {
namespace {

constexpr int kSkipped = 77;

std::string ReadFile(const char* path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

bool NeedsProtobuf(document::Value part) {
  if (document::IsOneOf(part.key(), "objectValue enumValue messageType wrapper wellKnown")) return true;
  const std::string_view text = part.text();
  if (document::Has(text, "TestAllTypes") || document::Has(text, "cel.expr.conformance")) return true;
  if (part.key() == "container" && text == "google.protobuf") return true;
  if (part.key() == "expr" && document::Has(text, "google.protobuf.") && document::Has(text, "{"))
    return true;
  return std::any_of(part.begin(), part.end(), NeedsProtobuf);
}

// What is wrong; empty if the case passes. Kubernetes checks every expression, and evaluates its constants as
// it compiles it, so a refusal serves where an error is wanted.
std::string Try(document::Value test) {
  const document::Value original = test["original"];
  cel::Context context;
  std::vector<cel::Field> declared;
  std::vector<cel::Value> variables;
  for (const document::Value declaration : original["typeEnv"]) {
    const std::string_view name = declaration["name"].text();
    const document::Value bound = original["bindings"][name]["value"];
    declared.push_back({name, ReadType(declaration["ident"]["type"], context)});
    variables.push_back(bound.exists() ? ReadValue(bound, context) : context.Fail("it has no value"));
  }
  const cel::Environment environment(declared, {.mixed_literals = true});
  const cel::Program program(environment, original["expr"].text());
  const bool wants_error = original["evalError"].exists();
  if (!program.errors().empty()) return wants_error ? "" : program.errors().front().message;

  // The package also has the type that cel-go deduced, where it had the libraries for that.
  if (const std::string type = ToShortString(*program.type());
      test["type"].exists() && type != test["type"].text()) {
    return fmt::format("its type is {}, and not {}", type, test["type"].text());
  }
  if (original["checkOnly"].exists())
    return test["type"].exists() ? "" : "the package has no type to compare with";
  const cel::Value result = program.Evaluate(variables, context);
  if (wants_error)
    return result.is_error() ? "" : fmt::format("it gives {}, and no error", Show(result, context));
  const document::Value given =
      original["value"].exists() ? original["value"] : original["typedResult"]["result"];
  const cel::Value wanted = given.exists() ? ReadValue(given, context) : cel::Value::Bool(true);
  if (IsIdentical(result, wanted, context)) return "";
  return fmt::format("it gives {}, and not {}", Show(result, context), Show(wanted, context));
}

class Runner {
 public:
  explicit Runner(std::string_view list) {
    while (!list.empty()) {
      const std::string_view line = document::Take(list, '\n');
      if (!line.empty() && !line.starts_with('#')) left_out_.push_back({line});
    }
  }

  void Visit(document::Value suite, const std::string& path) {
    for (const document::Value inner : suite["suites"])
      Visit(inner, fmt::format("{}{}/", path, inner["name"].text()));
    for (const document::Value test : suite["tests"])
      Run(test, path + std::string(test["original"]["name"].text()));
  }

  // Whether all is well.
  bool Finish() {
    for (const Entry& entry : left_out_) {
      if (entry.is_needed) continue;
      fmt::print("{} is left out, but no case of that name fails\n", entry.name);
      ++failed_;
    }
    fmt::print("{} cases pass, {} fail, {} are left out, and {} need protobuf\n", passed_, failed_, skipped_,
               of_protobuf_);
    return failed_ == 0 && passed_ > 0;
  }

 private:
  struct Entry {
    std::string_view name;
    bool is_needed = false;
  };

  void Run(document::Value test, const std::string& name) {
    if (NeedsProtobuf(test["original"])) {
      ++of_protobuf_;
      return;
    }
    const std::string problem = Try(test);
    const auto entry = std::ranges::find_if(left_out_, [&](const Entry& one) {
      return one.name.ends_with('/') ? name.starts_with(one.name) : name == one.name;
    });
    if (entry != left_out_.end()) {
      entry->is_needed |= !problem.empty();
      ++skipped_;
    } else if (problem.empty()) {
      ++passed_;
    } else {
      fmt::print("{}\n  {}\n  {}\n", name, test["original"]["expr"].text(), problem);
      ++failed_;
    }
  }

  std::vector<Entry> left_out_;
  int passed_ = 0;
  int failed_ = 0;
  int skipped_ = 0;
  int of_protobuf_ = 0;
};

int Main(const char* cases_path, const char* left_out_path) {
  if (!std::ifstream(cases_path)) {
    fmt::print("There is no {}: run `npm ci && npm run cases` in conformance/cel.\n", cases_path);
    return kSkipped;
  }
  Diagnostics diagnostics;
  const auto tree = document::Parse(cases_path, ReadFile(cases_path), diagnostics);
  const std::string left_out = ReadFile(left_out_path);
  Runner runner(left_out);
  for (const document::Value all : tree->documents()) runner.Visit(all, "");
  return runner.Finish() && !HasErrors(diagnostics) ? 0 : 1;
}

}  // namespace
}  // namespace schedlab::cel_cases

int main(int argc, char** argv) {
  try {
    return argc == 3 ? schedlab::cel_cases::Main(argv[1], argv[2]) : 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
