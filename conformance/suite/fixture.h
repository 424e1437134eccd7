#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "document/tree.h"
#include "suite/json.h"

// The format of docs/fixtures.md.
namespace schedlab::conformance {

struct Upstream {
  std::string file;
  std::string release;
  std::string test;
  int32_t rows = 0;
};

// An entry of `leftOut` or of `plainTests`.
struct RowNote {
  std::vector<int32_t> rows;
  std::string text;  // The reason, or the name of the test.
  document::Value origin;
};

struct FixtureCase {
  std::string name;     // As a GoogleTest.
  int32_t row = 0;      // 0 without an upstream test.
  std::string release;  // Empty unless the fixture lists releases.
  std::string changed_because;
  document::Value own;
  document::Value defaults;
};

// A document that lists releases gives one for each.
struct Fixture {
  std::optional<Upstream> upstream;
  std::vector<FixtureCase> cases;
  std::vector<RowNote> left_out;
  std::vector<RowNote> plain_tests;
  document::Value origin;
};

struct FixtureFile {
  std::string path;
  std::string name;  // As a GoogleTest suite.
  std::vector<Fixture> fixtures;
  Diagnostics problems;  // Of the file and its rows. The rest of a case is checked as it runs.
  std::shared_ptr<const document::Tree> tree;
};

FixtureFile ReadFixtureFile(std::string path, std::string_view name, std::string text);

struct Outcome {
  Json result;           // Null if the case could not be run.
  Diagnostics failures;  // Empty if it passed.
};

Outcome RunCase(const FixtureCase& one);

// file:line:column: message
std::string Describe(const Diagnostic& problem);

}  // namespace schedlab::conformance
