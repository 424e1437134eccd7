#include "api/names.h"

#include <cmath>
#include <cstdlib>

#include <fmt/ranges.h>

#include <algorithm>

#include "document/text.h"

namespace schedlab::api {
namespace {

constexpr std::string_view kNameRule =
    "consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric "
    "character";
constexpr std::string_view kNameExamples = "'MyName',  or 'my.name',  or '123-abc'";
constexpr std::string_view kNamePattern = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
constexpr std::string_view kDnsLabelPattern = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

bool IsDnsLabel(std::string_view text) {
  return !text.empty() && text.front() != '-' && text.back() != '-' && std::ranges::all_of(text, [](char c) {
    return document::IsLower(c) || document::IsDigit(c) || c == '-';
  });
}

bool IsDnsSubdomain(std::string_view text) {
  char last = '.';
  for (const char c : text) {
    const bool fits = document::IsLower(c) || document::IsDigit(c) || (c == '-' && last != '.') ||
                      (c == '.' && last != '.' && last != '-');
    if (!fits) return false;
    last = c;
  }
  return last != '.' && last != '-';
}

std::string Hint(std::string_view examples, std::string_view pattern) {
  return fmt::format("(e.g. {}, regex used for validation is '{}')", examples, pattern);
}

std::vector<std::string> CheckLength(std::string_view text, size_t most) {
  if (text.size() <= most) return {};
  return {fmt::format("must be no more than {} characters", most)};
}

}  // namespace

std::vector<std::string> CheckQualifiedName(std::string_view text) {
  const size_t slash = text.find('/');
  const std::string_view name = text.substr(slash + 1);
  if (name.size() <= 63 && document::IsMadeLikeName(name) &&
      (slash == std::string_view::npos || (slash <= 253 && IsDnsSubdomain(text.substr(0, slash)))))
    return {};
  if (name.find('/') != std::string_view::npos) {
    return {
        fmt::format("a qualified name must {} {} with an optional DNS subdomain prefix and '/' (e.g. "
                    "'example.com/MyName')",
                    kNameRule, Hint(kNameExamples, kNamePattern))};
  }
  std::vector<std::string> complaints;
  if (slash == 0) {
    complaints.emplace_back("prefix part must be non-empty");
  } else if (slash != std::string_view::npos) {
    for (const auto& one : CheckDnsSubdomain(text.substr(0, slash)))
      complaints.push_back("prefix part " + one);
  }
  if (name.empty()) complaints.emplace_back("name part must be non-empty");
  for (const auto& one : CheckLength(name, 63)) complaints.push_back("name part " + one);
  if (!document::IsMadeLikeName(name)) {
    complaints.push_back(fmt::format("name part must {} {}", kNameRule, Hint(kNameExamples, kNamePattern)));
  }
  return complaints;
}

std::vector<std::string> CheckLabelValue(std::string_view text) {
  auto complaints = CheckLength(text, 63);
  if (!text.empty() && !document::IsMadeLikeName(text)) {
    complaints.push_back(
        fmt::format("a valid label must be an empty string or {} {}", kNameRule,
                    Hint("'MyValue',  or 'my_value',  or '12345'", fmt::format("({})?", kNamePattern))));
  }
  return complaints;
}

std::vector<std::string> CheckDnsLabel(std::string_view text) {
  auto complaints = CheckLength(text, 63);
  if (IsDnsLabel(text)) return complaints;
  complaints.push_back(
      IsDnsSubdomain(text)
          ? "must not contain dots"
          : "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', "
            "and must start and end with an alphanumeric character " +
                Hint("'my-name',  or '123-abc'", kDnsLabelPattern));
  return complaints;
}

std::vector<std::string> CheckDns1035Label(std::string_view text) {
  auto complaints = CheckLength(text, 63);
  if (IsDnsLabel(text) && document::IsLower(text[0])) return complaints;
  complaints.push_back(
      "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic "
      "character, and end with an alphanumeric character " +
      Hint("'my-name',  or 'abc-123'", "[a-z]([-a-z0-9]*[a-z0-9])?"));
  return complaints;
}

std::vector<std::string> CheckDnsSubdomain(std::string_view text) {
  auto complaints = CheckLength(text, 253);
  if (!IsDnsSubdomain(text)) {
    complaints.push_back(
        "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and "
        "must "
        "start and end with an alphanumeric character " +
        Hint("'example.com'", fmt::format("{0}(\\.{0})*", kDnsLabelPattern)));
  }
  return complaints;
}

std::string ToLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string NameSuffix(uint64_t bits, size_t length) {
  constexpr std::string_view kAlphabet = "bcdfghjklmnpqrstvwxz2456789";
  std::string suffix;
  for (; suffix.size() < length; bits /= kAlphabet.size()) suffix += kAlphabet[bits % kAlphabet.size()];
  return suffix;
}

std::string Join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::vector<std::string> Split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

std::optional<double> ParseDecimal(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
    return std::nullopt;
  const std::string whole(text);
  char* end = nullptr;
  const double number = std::strtod(whole.c_str(), &end);
  return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace schedlab::api
