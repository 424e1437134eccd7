#include "suite/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>
#include <utility>

#include "api/names.h"

namespace schedlab::conformance {
namespace {

using Rows = std::set<int32_t>;

// One upstream test function. Each row is in exactly one of the four sets.
struct Function {
  const FixtureFile* file;
  const Fixture* fixture;
  Rows mirrored;
  Rows changed;
  Rows plain;
  Rows left_out;
  std::map<std::string, Rows> notes;
};

struct Totals {
  size_t functions = 0;
  size_t mirrored = 0;
  size_t changed = 0;
  size_t plain = 0;
  size_t left_out = 0;
  size_t cases = 0;

  void Add(const Function& function) {
    ++functions;
    mirrored += function.mirrored.size();
    changed += function.changed.size();
    plain += function.plain.size();
    left_out += function.left_out.size();
    cases += function.fixture->cases.size();
  }
  std::string Line(std::string_view name) const {
    return fmt::format("| {} | {} | {} | {} | {} | {} | {} | {} |\n", name, functions,
                       mirrored + changed + plain + left_out, mirrored, changed, plain, left_out, cases);
  }
};

Function Classify(const FixtureFile& file, const Fixture& fixture) {
  Function function{&file, &fixture};
  for (const FixtureCase& one : fixture.cases) {
    if (one.changed_because.empty()) continue;
    function.changed.insert(one.row);
    function.notes["Changed: " + one.changed_because].insert(one.row);
  }
  for (const FixtureCase& one : fixture.cases) {
    if (!function.changed.contains(one.row)) function.mirrored.insert(one.row);
  }
  for (const RowNote& note : fixture.plain_tests) {
    function.notes["Plain test: `" + note.text + "`"].insert(note.rows.begin(), note.rows.end());
    for (const int32_t row : note.rows) {
      if (!function.changed.contains(row) && !function.mirrored.contains(row)) function.plain.insert(row);
    }
  }
  for (const RowNote& note : fixture.left_out) {
    function.notes["Left out: " + note.text].insert(note.rows.begin(), note.rows.end());
    function.left_out.insert(note.rows.begin(), note.rows.end());
  }
  return function;
}

// 1–3, 7
std::string Ranges(const Rows& rows) {
  std::vector<std::string> ranges;
  for (const int32_t first : rows) {
    if (rows.contains(first - 1)) continue;
    int32_t last = first;
    while (rows.contains(last + 1)) ++last;
    ranges.push_back(first == last ? std::to_string(first) : fmt::format("{}–{}", first, last));
  }
  return api::Join(ranges, ", ");
}

std::string InCell(std::string_view text) {
  std::string cell;
  for (const char c : text) {
    if (c == '|' || c == '<') cell += '\\';
    cell += c == '\n' ? ' ' : c;
  }
  return cell;
}

std::string Line(const Function& function) {
  std::vector<std::string> notes;
  notes.reserve(function.notes.size());
  for (const auto& [note, rows] : function.notes)
    notes.push_back(fmt::format("{} ({})", InCell(note), Ranges(rows)));
  return fmt::format("| [{}](../{}) | {} | {} | {} | {} | {} |\n", function.fixture->upstream->test,
                     function.file->path, Ranges(function.mirrored), Ranges(function.changed),
                     Ranges(function.plain), Ranges(function.left_out), api::Join(notes, "<br>"));
}

constexpr std::string_view kHead = R"(# Conformance report

`build/bin/schedlab_fixtures write-report .` writes this from the fixtures, and `ci/test` checks that it is current.
[Conformance](conformance.md) gives the method. A test that is not a table counts as one row.

| Release | Test functions | Rows | Mirrored | Changed since | Plain tests | Left out | Cases |
| --- | --: | --: | --: | --: | --: | --: | --: |
)";

constexpr std::string_view kFileHead = R"(
| Test | Mirrored rows | Changed since | Plain tests | Left out | Notes (rows) |
| --- | --- | --- | --- | --- | --- |
)";

}  // namespace

void FindPlainTests(std::string_view source, std::set<std::string>& names) {
  for (const std::string_view macro : {"\nTEST(", "\nTEST_F(", "\nTEST_P("}) {
    for (size_t at = source.find(macro); at != std::string_view::npos; at = source.find(macro, at + 1)) {
      const size_t begin = at + macro.size();
      std::string name(source.substr(begin, source.find(')', begin) - begin));
      std::erase_if(name, [](unsigned char c) { return std::isspace(c) != 0; });
      std::ranges::replace(name, ',', '.');
      if (name.find("DISABLED_") == std::string::npos) names.insert(std::move(name));
    }
  }
}

std::string WriteReport(const std::vector<FixtureFile>& files, const std::set<std::string>& plain_tests,
                        Diagnostics& problems) {
  // By file and release, and then by name.
  std::map<std::pair<std::string, std::string>, std::map<std::string, Function>> functions;
  size_t other_cases = 0;
  for (const FixtureFile& file : files) {
    problems.insert(problems.end(), file.problems.begin(), file.problems.end());
    for (const Fixture& fixture : file.fixtures) {
      if (!fixture.upstream) {
        other_cases += fixture.cases.size();
        continue;
      }
      const Upstream& upstream = *fixture.upstream;
      const auto [known, is_new] =
          functions[{upstream.file, upstream.release}].emplace(upstream.test, Classify(file, fixture));
      if (!is_new) {
        problems.push_back(
            {.message = fmt::format("{} is in {} too", upstream.test, known->second.file->path),
             .position = fixture.origin["upstream"].position()});
      }
      for (const RowNote& note : fixture.plain_tests) {
        if (!plain_tests.contains(note.text))
          problems.push_back(
              {.message = "there is no test " + note.text, .position = note.origin.position()});
      }
    }
  }

  Totals all;
  std::map<std::pair<std::string, std::string>, Totals> by_release;
  std::string sections;
  for (const auto& [source, by_name] : functions) {
    const auto& [path, release] = source;
    sections += fmt::format("\n## `{}`, {}\n{}", path, release, kFileHead);
    // Padded, so that 1.4 comes before 1.18.
    const std::string order =
        fmt::format("{:>8}", release.substr(0, release.find('.', release.find('.') + 1)));
    for (const auto& named : by_name) {
      all.Add(named.second);
      by_release[{order, release}].Add(named.second);
      sections += Line(named.second);
    }
  }
  std::string report(kHead);
  for (const auto& [release, totals] : by_release) report += totals.Line(release.second);
  report += all.Line("**All**");
  report += fmt::format("\nCases that mirror no upstream test, such as recordings: {}.\n", other_cases);
  return report + sections;
}

}  // namespace schedlab::conformance
