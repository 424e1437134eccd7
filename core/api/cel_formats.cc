#include "api/cel_formats.h"

#include <algorithm>

#include "api/names.h"
#include "cel/library/library.h"
#include "cel/library/time.h"
#include "cel/regex.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

using Complaints = std::vector<std::string>;

Complaints Unless(bool is_valid, std::string_view complaint) {
  return is_valid ? Complaints() : Complaints{std::string(complaint)};
}

// A prefix may end in a dash. Kubernetes then passes over the character before it too.
template <Complaints (*kCheck)(std::string_view)>
Complaints CheckAsPrefix(std::string_view text) {
  if (text.size() < 2 || !text.ends_with('-')) return kCheck(text);
  return kCheck(std::string(text.substr(0, text.size() - 2)) + "a");
}

Complaints CheckUri(std::string_view text) {
  const std::string complaint = cel::CheckRequestUri(text);
  return Unless(complaint.empty(), complaint);
}

Complaints CheckUuid(std::string_view text) {
  static const cel::Regex kUuid("(?i)^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$");
  return Unless(kUuid.IsFoundIn(text), "does not match the UUID format");
}

Complaints CheckBase64(std::string_view text) {
  static const cel::Regex kBase64("^[A-Za-z0-9+/]+={0,2}$");
  return Unless(text.size() % 4 == 0 && kBase64.IsFoundIn(text), "invalid base64");
}

bool IsDate(std::string_view text) {
  return cel::ParseTimestamp(std::string(text) + "T00:00:00Z").has_value();
}

Complaints CheckDate(std::string_view text) { return Unless(IsDate(text), "invalid date"); }

Complaints CheckDateTime(std::string_view text) {
  static const cel::Regex kTime(R"(^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$)");
  const std::string lower = ToLower(text);
  std::string_view rest = lower;
  const std::string_view date = document::Take(rest, 't');
  return Unless(IsDate(date) && kTime.IsFoundIn(document::Take(rest, 't')), "invalid datetime");
}

struct NamedFormat {
  std::string_view name;
  Complaints (*check)(std::string_view);
  uint64_t pattern_size;  // What Kubernetes charges by.
};

constexpr auto kNamedFormats = std::to_array<NamedFormat>({
    {"dns1123Label", CheckDnsLabel, 30},
    {"dns1123Subdomain", CheckDnsSubdomain, 60},
    {"dns1035Label", CheckDns1035Label, 30},
    {"dns1123LabelPrefix", CheckAsPrefix<CheckDnsLabel>, 30},
    {"dns1123SubdomainPrefix", CheckAsPrefix<CheckDnsSubdomain>, 60},
    {"dns1035LabelPrefix", CheckAsPrefix<CheckDns1035Label>, 30},
    {"qualifiedName", CheckQualifiedName, 60},
    {"labelValue", CheckLabelValue, 40},
    {"uri", CheckUri, 1103},
    {"uuid", CheckUuid, 70},
    {"byte", CheckBase64, 84},
    {"date", CheckDate, 75},
    {"datetime", CheckDateTime, 75},
});

struct FormatValue final : cel::Opaque {
  explicit FormatValue(const NamedFormat& format) : format(&format) {}

  std::string_view type_name() const override { return cel::kFormatType.name; }
  std::string ToString() const override { return std::string(format->name); }
  bool is_hashable() const override { return false; }
  uint64_t size() const override { return format->pattern_size; }

  const NamedFormat* format;
};

std::optional<cel::Value> FindFormat(std::string_view name, cel::Context& context) {
  const auto found = std::ranges::find(kNamedFormats, name, &NamedFormat::name);
  if (found == kNamedFormats.end()) return std::nullopt;
  return cel::Value::Of(context.arena().Make<FormatValue>(*found));
}

cel::Value FormatNamed(const cel::Call& call) {
  const auto format = FindFormat(call.text(0), call.context);
  return format ? call.context.Some(*format) : cel::Value::Optional(nullptr);
}

cel::Value ValidateFormat(const cel::Call& call) {
  std::vector<cel::Value> complaints;
  for (const std::string& complaint : call.opaque<FormatValue>(0).format->check(call.text(1))) {
    complaints.push_back(call.context.String(complaint));
  }
  return complaints.empty() ? cel::Value::Optional(nullptr)
                            : call.context.Some(call.context.List(complaints));
}

constexpr auto kFormatFunctions = std::to_array<cel::Function>({
    {"format.dns1123Label format.dns1123Subdomain format.dns1035Label format.dns1123LabelPrefix "
     "format.dns1123SubdomainPrefix format.dns1035LabelPrefix format.qualifiedName format.labelValue "
     "format.uri "
     "format.uuid format.byte format.date format.datetime() kubernetes.NamedFormat",
     [](const cel::Call& call) {
       return *FindFormat(call.name.substr(call.name.find('.') + 1), call.context);
     }},
    {"format.named(string) optional(kubernetes.NamedFormat)", FormatNamed},
    {".validate(kubernetes.NamedFormat, string) optional(list(string))", ValidateFormat,
     cel::Cost::kValidate},
});

}  // namespace

cel::Library FormatLibrary() { return kFormatFunctions; }

}  // namespace schedlab::api
