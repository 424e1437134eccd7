#include "suite/fixture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <exception>
#include <iterator>
#include <set>
#include <utility>

#include "api/field_error.h"
#include "api/names.h"
#include "document/field.h"
#include "document/parse.h"
#include "suite/case.h"
#include "suite/expectation.h"
#include "suite/unread_fields.h"

namespace schedlab::conformance {
namespace {

using document::Field;
using document::Type;
using document::Value;

constexpr std::string_view kCode = "bad-fixture";
constexpr int32_t kMaxRows = 10'000;

// A GoogleTest filter gives a meaning to `-`, `.`, `:` and `*`.
std::string ToName(std::string_view text, bool keep_slashes) {
  std::string name;
  for (const unsigned char c : text) {
    if ((c < 0x80 && std::isalnum(c) != 0) || (c == '/' && keep_slashes)) {
      name += static_cast<char>(std::tolower(c));
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name;
}

void Require(Field map, std::string_view key, bool given) {
  if (!given) map.Fail(kCode, fmt::format("needs `{}`", key));
}

// Where `upstream.release` is a list, so is every `row` and `rows`, with an entry for each release.
struct Column {
  size_t index = 0;
  size_t count = 0;  // 0 if there are no such lists.

  template <typename T>
  void Read(Field field, T& out) const {
    Value value = field.value();
    if (count > 0 && !value.is_null()) {
      if (value.type() != Type::kList || value.size() != count) {
        if (index == 0) field.Fail(kCode, fmt::format("needs a list of {}, one for each release", count));
        return;
      }
      value = *std::next(value.begin(), static_cast<ptrdiff_t>(index));
    }
    if (!value.is_null()) Decode(field.At(value), out);
  }
  // Whether a case's `row` says that this release lacks it.
  bool Lacks(Value row) const {
    return count > 0 && row.size() == count &&
           (*std::next(row.begin(), static_cast<ptrdiff_t>(index))).is_null();
  }
};

void DecodeUpstream(Field field, Column column, Upstream& out) {
  field.Read({{"file", out.file}, "release", {"test", out.test}, "rows"});
  column.Read(field["release"], out.release);
  column.Read(field["rows"], out.rows);
  Require(field, "file", !out.file.empty());
  Require(field, "release", !out.release.empty());
  Require(field, "test", !out.test.empty());
  if (out.rows >= 1 && out.rows <= kMaxRows) return;
  field.Fail(kCode, fmt::format("needs `rows`, from 1 to {}", kMaxRows));
  out.rows = 0;
}

void CheckRow(Field field, int32_t row, const Fixture& fixture) {
  if (!fixture.upstream) {
    field.Fail(kCode, "only a fixture with `upstream` has rows");
  } else if (row < 1 || row > fixture.upstream->rows) {
    field.Fail(kCode, fmt::format("there is no row {}: they run from 1 to {}", row, fixture.upstream->rows));
  }
}

std::vector<RowNote> DecodeNotes(Field list, std::string_view key, Column column, const Fixture& fixture) {
  std::vector<RowNote> notes;
  if (!list.Expect(Type::kList)) return notes;
  if (!fixture.upstream) {
    CheckRow(list, 0, fixture);
    return notes;
  }
  for (const Value entry : list.value()) {
    RowNote& note = notes.emplace_back(RowNote{.origin = entry});
    list.At(entry).Read({"rows", {key, note.text}});
    column.Read(list.At(entry["rows"]), note.rows);
    Require(list.At(entry), key, !note.text.empty());
    for (const int32_t row : note.rows) CheckRow(list.At(entry["rows"]), row, fixture);
    if (!entry["rows"].exists()) {
      for (int32_t row = 1; row <= fixture.upstream->rows; ++row) note.rows.push_back(row);
    }
    if (note.rows.empty()) notes.pop_back();
  }
  return notes;
}

FixtureCase DecodeCase(Field field, Value defaults, Column column, const Fixture& fixture) {
  FixtureCase one{.own = field.value(), .defaults = defaults};
  std::string title;
  field.ReadSome({{"title", title}});
  column.Read(field["row"], one.row);
  Require(field, "title", !title.empty());
  one.name = ToName(title, /*keep_slashes=*/false);
  if (field.value()["row"].exists()) {
    CheckRow(field["row"], one.row, fixture);
    one.name = fmt::format("row{}_{}", one.row, one.name);
  } else {
    Require(field, "row", !fixture.upstream);
  }
  if (column.count > 0) {
    one.release = fixture.upstream->release;
    one.name = fmt::format("v{}_{}", ToName(one.release, /*keep_slashes=*/false), one.name);
  }
  if (one.name.empty()) one.name = fmt::format("line{}", one.own.position().line);
  if (const Value changed = Case(one.own, defaults)["changed"]; !changed.is_null()) {
    field.At(changed).Read({"was", {"reason", one.changed_because}});
    Require(field.At(changed), "was", changed["was"].exists());
    Require(field.At(changed), "reason", !one.changed_because.empty());
  }
  return one;
}

void AccountForRows(Field root, const Fixture& fixture) {
  std::set<int32_t> known;
  for (const FixtureCase& one : fixture.cases) known.insert(one.row);
  for (const RowNote& note : fixture.plain_tests) known.insert(note.rows.begin(), note.rows.end());
  for (const RowNote& note : fixture.left_out) {
    for (const int32_t row : note.rows) {
      if (!known.insert(row).second)
        root.At(note.origin).Fail(kCode, fmt::format("row {} is accounted for elsewhere too", row));
    }
  }
  std::vector<std::string> missing;
  for (int32_t row = 1; row <= fixture.upstream->rows; ++row) {
    if (!known.contains(row)) missing.push_back(std::to_string(row));
  }
  if (!missing.empty())
    root["upstream"].Fail(kCode, "rows with no case, plain test or reason: " + api::Join(missing, ", "));
}

Fixture DecodeFixture(Field root, Column column) {
  Fixture fixture{.origin = root.value()};
  if (root.value()["apiVersion"].text() != "schedlab/v1" || root.value()["kind"].text() != "Fixture") {
    root.Fail(kCode, "expected apiVersion: schedlab/v1 and kind: Fixture");
    return fixture;
  }
  auto upstream = [&](Field field) { DecodeUpstream(field, column, fixture.upstream.emplace(Upstream{})); };
  std::vector<Value> cases;
  root.Read({"apiVersion",
             "kind",
             {"upstream", upstream},
             {"cases", cases},
             "shared",
             "defaults",
             "leftOut",
             "plainTests"});
  const Value defaults = root["defaults"].Expect(Type::kMap) ? root.value()["defaults"] : Value();
  for (const std::string_view key : {"title", "row"}) {
    if (defaults[key].exists()) root.At(defaults[key]).Fail(kCode, "each case has its own");
  }
  for (const Value one : cases) {
    const Value row = one["row"];
    if (!column.Lacks(row)) {
      fixture.cases.push_back(DecodeCase(root.At(one), defaults, column, fixture));
    } else if (column.index == 0 &&
               std::all_of(row.begin(), row.end(), [](Value entry) { return entry.is_null(); })) {
      root.At(row).Fail(kCode, "needs a row in some release");
    }
  }
  fixture.left_out = DecodeNotes(root["leftOut"], "reason", column, fixture);
  fixture.plain_tests = DecodeNotes(root["plainTests"], "test", column, fixture);
  if (fixture.upstream) {
    AccountForRows(root, fixture);
  } else {
    Require(root, "cases", !cases.empty());
  }
  return fixture;
}

Executor::Run FindExecutor(Case& test) {
  const auto name = test.As<std::string>(test.Require("run"));
  if (const auto found = Executor::All().find(name); found != Executor::All().end()) return found->second;
  std::vector<std::string> known;
  for (const auto& executor : Executor::All()) known.emplace_back(executor.first);
  test.Fail(test["run"],
            fmt::format("there is no run {}; there are {}", api::Quote(name), api::Join(known, ", ")));
}

}  // namespace

FixtureFile ReadFixtureFile(std::string path, std::string_view name, std::string text) {
  FixtureFile file{.path = std::move(path), .name = ToName(name, /*keep_slashes=*/true)};
  file.tree = document::Parse(file.path, std::move(text), file.problems);
  std::set<std::string> names;
  for (const Value root : file.tree->documents()) {
    document::Decoding decoding{.root = root, .diagnostics = file.problems, .strict = true};
    const Value releases = root["upstream"]["release"];
    const size_t count = releases.type() == Type::kList ? releases.size() : 0;
    for (Column column{0, count}; column.index < std::max<size_t>(count, 1); ++column.index) {
      for (const FixtureCase& one :
           file.fixtures.emplace_back(DecodeFixture({root, decoding}, column)).cases) {
        if (!names.insert(one.name).second)
          Field(one.own, decoding).Fail(kCode, "an earlier case has the same name, " + one.name);
      }
    }
  }
  if (file.fixtures.empty() && file.problems.empty())
    file.problems.push_back({.message = "the file holds no fixture", .position = {file.path, 1, 1}});
  return file;
}

Outcome RunCase(const FixtureCase& one) {
  Case test(one.own, one.defaults, one.release);
  for (const std::string_view key : {"title", "row", "changed"}) test[key];
  try {
    ValidateExpectation(test, test["expect"]);
    Outcome outcome{FindExecutor(test)(test)};
    test.RefuseUnreadKeys();
    RefuseUnknownFields(test);
    outcome.failures = Compare(test["expect"], outcome.result);
    return outcome;
  } catch (const BadCase& bad) {
    return {.failures = bad.problems()};
  } catch (const std::exception& error) {
    return {.failures = {
                {.message = fmt::format("the run threw: {}", error.what()), .position = one.own.position()}}};
  }
}

std::string Describe(const Diagnostic& problem) {
  const Position& at = problem.position;
  return fmt::format("{}:{}:{}: {}", at.file, at.line, at.column, problem.message);
}

}  // namespace schedlab::conformance
