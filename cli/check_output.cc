#include "cli/check_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "cli/live.h"
#include "cli/prose.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "config/provider.h"

namespace schedlab::cli {
namespace {

using Status = CheckCase::Status;

constexpr size_t kShownCases = 40;

size_t CountOf(const CheckResult& result, Status status) {
  return std::ranges::count(result.cases, status, &CheckCase::status);
}

std::string PlaceOfCase(const Position& position) {
  return position.line > 0 && position.file != kLiveFileName
             ? fmt::format("{}:{}:{}", position.file, position.line, position.column)
             : position.file;
}

// With the seed that shows it, if there were several.
std::string CauseOf(const CheckCase& one, const CheckResult& result) {
  if (one.status != Status::kFailed || result.seeds == 1) return one.message;
  return fmt::format("{} (under {} of {} seeds; see it with --seed {})", one.message, one.failed_seeds,
                     result.seeds, *one.seed);
}

std::string_view Verdict(const CheckResult& result) {
  if (HasErrors(result.diagnostics)) return "Input was refused";
  if (result.Has(Status::kFailed)) return "Failed";
  return result.Passed() ? "Passed" : "Unknown";
}

// What follows the verdict.
std::string Totals(const CheckResult& result) {
  std::string counts =
      fmt::format("{} of {} passed", CountOf(result, Status::kPassed), Count(result.cases.size(), "check"));
  if (const size_t known = CountOf(result, Status::kKnown); known > 0)
    counts += fmt::format(", {} no worse than in the baseline", known);
  if (const size_t unknown = CountOf(result, Status::kUnknown); unknown > 0)
    counts += fmt::format(", {} cannot be judged", unknown);
  const std::string seeds = result.seeds > 1 ? fmt::format("{} seeds from {}", result.seeds, result.seed)
                                             : fmt::format("seed {}", result.seed);
  return fmt::format(": {} (Kubernetes {}, {}).\n",
                     result.cases.empty() ? "there was nothing to check" : counts,
                     config::ReleaseOn(result.kubernetes, result.provider), seeds);
}

Style StyleOfStatus(Status status) {
  if (status == Status::kFailed) return Style::kBad;
  return status == Status::kPassed ? Style::kGood : Style::kWarning;
}

// `outcome` is "failure", "error", "skipped", or empty for a pass.
std::string TestCase(std::string_view name, const Position& position, std::string_view outcome,
                     std::string_view message) {
  std::string xml = fmt::format(R"(    <testcase classname="schedlab" name="{}")", Xml(name));
  if (position.line > 0) xml += fmt::format(R"( file="{}" line="{}")", Xml(position.file), position.line);
  if (outcome.empty()) return xml + "/>\n";
  const std::string place = PlaceOfCase(position);
  return xml + fmt::format(">\n      <{0} message=\"{1}\">{2}{3}{1}</{0}>\n    </testcase>\n", outcome,
                           Xml(message), Xml(place), place.empty() ? "" : ": ");
}

// Percent-encodes the `reserved` characters.
std::string Encode(std::string_view text, std::string_view reserved) {
  std::string encoded;
  for (const char c : text) {
    encoded +=
        reserved.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", int{c});
  }
  return Printable(encoded);
}

std::string Annotation(std::string_view level, const Position& position, std::string_view title,
                       std::string_view message) {
  constexpr std::string_view kInMessage = "%\r\n";
  constexpr std::string_view kInProperty = "%\r\n:,";
  std::string_view file = position.file;
  // GitHub finds a file by its path from the root of the repository.
  while (file.starts_with("./")) file.remove_prefix(2);
  std::string place = file.empty() ? "" : fmt::format("file={},", Encode(file, kInProperty));
  if (position.line > 0) place += fmt::format("line={},col={},", position.line, position.column);
  return fmt::format("::{} {}title={}::{}\n", level, place, Encode(title, kInProperty),
                     Encode(message, kInMessage));
}

}  // namespace

std::string CheckToText(const CheckResult& result, bool wide) {
  const bool folded = !wide && result.cases.size() > kShownCases;
  const size_t limit = wide ? Table::kAll : kShownCases;
  Table table;
  table.Add({"STATUS", "CHECK", "PLACE"});
  std::string causes;
  size_t failed = 0;
  for (const CheckCase& one : result.cases) {
    if (folded && one.status < Status::kUnknown) continue;
    table.Add({{ToString(one.status), StyleOfStatus(one.status)}, one.name, PlaceOfCase(one.position)});
    if (one.status >= Status::kUnknown ? ++failed <= limit : wide && one.status == Status::kKnown)
      causes += fmt::format("{}: {}\n\n", Paint(one.name, Style::kBold), Printable(CauseOf(one, result)));
  }
  return (table.empty() ? "" : table.ToString("", limit) + "\n") + causes +
         Paint(Verdict(result), result.Passed() ? Style::kGood : Style::kBad) + Totals(result) +
         NodeChangesToText(result.pools);
}

std::string CheckToJUnit(const CheckResult& result, std::string_view suite) {
  std::string cases;
  size_t errors = 0;
  for (const Diagnostic& one : result.diagnostics) {
    if (one.severity != Severity::kError) continue;
    cases +=
        TestCase(fmt::format("input error {}: {}", ++errors, one.code), one.position, "error", one.message);
  }
  for (const CheckCase& one : result.cases) {
    if (one.status == Status::kKnown) {
      cases += TestCase(one.name, one.position, "skipped", "no worse than in the baseline: " + one.message);
    } else if (one.status == Status::kUnknown) {
      cases += TestCase(one.name, one.position, result.allows_unknown ? "skipped" : "error",
                        "cannot be judged: " + one.message);
    } else {
      cases += TestCase(one.name, one.position, one.status == Status::kFailed ? "failure" : "",
                        CauseOf(one, result));
    }
  }
  const size_t unknown = CountOf(result, Status::kUnknown);
  const size_t allowed = result.allows_unknown ? unknown : 0;
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}">
{}  </testsuite>
</testsuites>
)",
                     suite, result.cases.size() + errors, CountOf(result, Status::kFailed),
                     errors + unknown - allowed, CountOf(result, Status::kKnown) + allowed, cases);
}

std::string CheckToGitHub(const CheckResult& result) {
  std::string text;
  for (const Diagnostic& one : result.diagnostics) {
    text += Annotation(one.severity == Severity::kNote ? "notice" : ToString(one.severity), one.position,
                       one.code, one.message);
  }
  // The job's log shows no title, so the name is in the message.
  for (const CheckCase& one : result.cases) {
    if (one.status == Status::kFailed)
      text += Annotation("error", one.position, "schedlab check", one.name + ": " + CauseOf(one, result));
    if (one.status == Status::kUnknown)
      text += Annotation(result.allows_unknown ? "warning" : "error", one.position, "schedlab check",
                         one.name + " cannot be judged: " + one.message);
  }
  return text + std::string(Verdict(result)) + Totals(result) + NodeChangesToText(result.pools);
}

}  // namespace schedlab::cli
