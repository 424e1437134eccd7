// Versions, as at semver.org.
#include <fmt/format.h>

#include <algorithm>

#include "cel/library/library.h"
#include "cel/text.h"
#include "document/go_notation.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

std::optional<uint64_t> ParseVersionNumber(std::string_view text) {
  return text.size() > 1 && text[0] == '0' ? std::nullopt : ParseUint(text);
}

// Those of a pre-release or a build, with dots between them.
bool AreIdentifiers(std::string_view text, bool has_numbers) {
  if (text.empty() || text.ends_with('.') || !document::IsAlphanumericOr(text, "-.")) return false;
  while (!text.empty()) {
    const std::string_view part = document::Take(text, '.');
    const bool is_number = has_numbers && std::ranges::all_of(part, document::IsDigit);
    if (part.empty() || (is_number && !ParseVersionNumber(part))) return false;
  }
  return true;
}

struct Semver final : Opaque {
  // What is wrong, or an empty string.
  std::string Parse(std::string_view text) {
    written = text;
    if (text.empty()) return "Version string empty";
    if (std::ranges::count(text, '.') < 2) return "No Major.Minor.Patch elements found";
    for (size_t i = 0; i < numbers.size(); ++i) {
      const std::string_view part = text.substr(0, text.find_first_of(i < 2 ? "." : "+-"));
      const auto number = ParseVersionNumber(part);
      if (!number) return fmt::format("Invalid number {} in a version", document::Quote(part));
      numbers[i] = *number;
      text.remove_prefix(part.size() + (i < 2 ? 1 : 0));
    }
    const size_t plus = text.find('+');
    if (text.starts_with('-')) prerelease = text.substr(0, plus).substr(1);
    if (text.starts_with('-') && !AreIdentifiers(prerelease, true)) return "Invalid prerelease in a version";
    return plus == text.npos || AreIdentifiers(text.substr(plus + 1), false)
               ? ""
               : "Invalid build meta data in a version";
  }

  int CompareTo(const Semver& other) const {
    if (numbers != other.numbers) return numbers < other.numbers ? -1 : 1;
    std::string_view left = prerelease;
    std::string_view right = other.prerelease;
    if (left.empty() != right.empty()) return left.empty() ? 1 : -1;
    while (!left.empty() && !right.empty()) {
      const std::string_view a = document::Take(left, '.');
      const std::string_view b = document::Take(right, '.');
      if (a == b) continue;
      // A number comes before a word.
      const auto x = ParseUint(a);
      const auto y = ParseUint(b);
      return (x && y ? *x < *y : x || y ? x.has_value() : a < b) ? -1 : 1;
    }
    return left.empty() == right.empty() ? 0 : left.empty() ? -1 : 1;
  }

  std::string_view type_name() const override { return kSemverType.name; }
  std::string ToString() const override { return std::string(written); }
  std::optional<bool> Equals(const Opaque& other) const override {
    return CompareTo(static_cast<const Semver&>(other)) == 0;
  }
  bool is_hashable() const override { return false; }

  std::string_view written;
  std::array<uint64_t, 3> numbers{};
  std::string_view prerelease;
};

// Without a leading v or zeros, and with zeros for missing numbers. A short one may not have a suffix.
std::string Normalized(std::string_view text) {
  document::TakeWhile(text, "v", 1);
  const auto dots = std::ranges::count(text, '.');
  std::string normal;
  for (int i = 0; i < 3; ++i) {
    std::string_view part = i > dots ? "0" : i < 2 ? document::Take(text, '.') : text;
    if (i == dots && i < 2 && part.find_first_of("+-") != part.npos) return normal.append(part);
    if (part.size() > 1) {
      document::TakeWhile(part, "0");
      if (part.empty() || !document::IsDigit(part[0])) normal += '0';
    }
    normal.append(part).append(i < 2 ? "." : "");
  }
  return normal;
}

Value ToSemver(const Call& call) {
  const bool normalizes = call.arguments.size() > 1 && call[1].boolean();
  return MakeSemver(normalizes ? call.context.arena().Copy(Normalized(call.text(0))) : call.text(0),
                    call.context);
}

Value IsSemver(const Call& call) { return Value::Bool(!ToSemver(call).is_error()); }

Value RelateVersions(const Call& call) {
  call.context.Work(call.opaque<Semver>(0).prerelease.size() / 8);
  const int order = call.opaque<Semver>(0).CompareTo(call.opaque<Semver>(1));
  return call.name == "compareTo" ? Value::Int(order) : Value::Bool(order == (call.variant == 0 ? -1 : 1));
}

Value NumberOfVersion(const Call& call) {
  return Value::Int(static_cast<int64_t>(call.opaque<Semver>(0).numbers[call.variant]));
}

constexpr auto kSemverFunctions = std::to_array<Function>({
    {"semver(string) kubernetes.Semver", ToSemver, Cost::kParse},
    {"semver(string, bool) kubernetes.Semver", ToSemver, Cost::kParse},
    {"isSemver(string) bool", IsSemver, Cost::kParse},
    {"isSemver(string, bool) bool", IsSemver, Cost::kParse},
    {".isLessThan isGreaterThan(kubernetes.Semver, kubernetes.Semver) bool", RelateVersions},
    {".compareTo(kubernetes.Semver, kubernetes.Semver) int", RelateVersions},
    {".major minor patch(kubernetes.Semver) int", NumberOfVersion},
});

}  // namespace

Value MakeSemver(std::string_view text, Context& context) {
  auto* version = context.arena().Make<Semver>();
  const std::string problem = version->Parse(text);
  return problem.empty() ? Value::Of(version) : context.Fail(problem);
}

Library SemverLibrary() { return kSemverFunctions; }

}  // namespace schedlab::cel
