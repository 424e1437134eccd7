#include "apiserver/validation/schedule.h"

#include <fmt/format.h>

#include <array>

#include "api/flat_map.h"
#include "api/names.h"
#include "api/time.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

struct CronField {
  int least;
  int most;
  std::string_view names;  // Of its values, from the least on.
};

constexpr auto kCronFields = std::to_array<CronField>({
    {0, 59, {}},
    {0, 23, {}},
    {1, 31, {}},
    {1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
    {0, 6, "sun mon tue wed thu fri sat"},
});

std::optional<int> CronValue(std::string_view text, const CronField& field) {
  const std::string name = api::ToLower(text);
  if (!document::IsOneOf(name, field.names)) return api::ParseWholeNumber<int>(text);
  return field.least + static_cast<int>(field.names.find(name) / 4);
}

// FIRST[-LAST][/STEP]. Empty if it is valid.
std::string WhyNoCronRange(std::string_view text, const CronField& field) {
  const bool has_step = document::Has(text, "/");
  std::string_view range = document::Take(text, '/');
  if (has_step && api::ParseWholeNumber<int>(text).value_or(0) <= 0)
    return "step of range should be a positive number";
  const bool has_last = document::Has(range, "-");
  const std::string_view start = document::Take(range, '-');
  if (start == "*" || start == "?") return {};
  const std::optional<int> first = CronValue(start, field);
  const std::optional<int> last = has_last ? CronValue(range, field) : first;
  if (!first || !last) return "failed to parse int";
  if (*first < field.least) return fmt::format("beginning of range below minimum ({})", field.least);
  if (*last > field.most) return fmt::format("end of range above maximum ({})", field.most);
  return *first > *last ? "beginning of range beyond end of range" : "";
}

}  // namespace

std::vector<std::string> CheckSchedule(std::string_view text) {
  if (document::Has(text, "TZ")) return {"cannot use TZ or CRON_TZ in schedule, use timeZone field instead"};
  if (text.starts_with('@')) {
    if (document::IsOneOf(text, "@yearly @annually @monthly @weekly @daily @midnight @hourly") ||
        (text.starts_with("@every ") && api::Duration::Parse(text.substr(text.find(' ') + 1))))
      return {};
    return {"unrecognized descriptor"};
  }
  std::vector<std::string> fields;
  for (size_t at = 0; (at = text.find_first_not_of(document::kSpace, at)) != document::kNone;)
    at += fields.emplace_back(text.substr(at, text.find_first_of(document::kSpace, at) - at)).size();
  if (fields.size() != kCronFields.size())
    return {fmt::format("expected exactly 5 fields, found {}", fields.size())};
  for (size_t i = 0; i < fields.size(); ++i) {
    for (const std::string& range : api::Split(fields[i], ",")) {
      if (range.empty()) continue;
      if (std::string why = WhyNoCronRange(range, kCronFields.at(i)); !why.empty()) return {std::move(why)};
    }
  }
  return {};
}

}  // namespace schedlab::apiserver
