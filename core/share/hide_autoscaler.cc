// What a Hider keeps of the autoscaler's flags, bounds and priorities.
#include <fmt/format.h>

#include "api/names.h"
#include "autoscaler/expanders.h"
#include "share/hider.h"
#include "simulation/input.h"

namespace schedlab::share {

std::string Hider::HideFlag(const autoscaler::Setting& setting) {
  using enum autoscaler::FlagKind;
  autoscaler::Flags unused;
  const autoscaler::FlagKind kind = autoscaler::KindOfFlag(setting.name);
  if (kind == kHarmless || kind == kLocator) return {};
  const bool is_plain = (kind == kValue && autoscaler::Set(setting, unused).empty()) ||
                        (kind == kUnmodelled && setting.value == "false");
  std::string value = is_plain            ? setting.value
                      : kind == kLabelKey ? HideText(setting.value, "labelKey")
                                          : Token(setting.value);
  std::erase(value, ' ');
  return fmt::format("--{}={}", kind == kUnknown ? Token(setting.name) : setting.name, value);
}

void Hider::HideFlags(document::Value flags, const Place& place) {
  const bool is_map = flags.type() == document::Type::kMap;
  const std::vector<autoscaler::Setting> settings = autoscaler::ListSettings(flags);
  const auto stays = [&](document::Value member) {
    return std::ranges::count(settings, member, &autoscaler::Setting::origin) == 1;
  };
  const auto is_same = [&](const autoscaler::Setting& one) {
    return HideFlag(one) == fmt::format("--{}={}", one.name, one.value);
  };
  if (is_map && std::all_of(flags.begin(), flags.end(), stays) && std::ranges::all_of(settings, is_same)) {
    place.out.Copy(place.key, flags);
  } else if (flags.type() < document::Type::kList) {
    Hide(flags, "", place);
  } else {
    ++changes_;
    place.out.Open(place.key, document::Type::kList);
    for (const autoscaler::Setting& setting : settings) {
      if (const std::string argument = HideFlag(setting); !argument.empty())
        place.out.AddLike({}, argument, setting.origin);
    }
    place.out.Close();
  }
}

// An expression may say anything, so each gives way to the names of the pools that it matches.
bool Hider::HidePriorities(document::Value config_map, const Place& place) {
  if (input_ == nullptr || place.embedded > 0 ||
      config_map["metadata"]["name"].text() != autoscaler::Priorities::kName ||
      !api::Contains(input_->pools.flags().expander, autoscaler::Expander::kPriority))
    return false;
  autoscaler::Pools pools = input_->pools;
  for (const auto& step : input_->steps) {
    for (const api::Manifest::Pool& pool : step->manifest.pools) pools.Named(pool.name);
  }
  std::map<int64_t, std::string> levels;
  for (const autoscaler::Pool& pool : pools.all()) {
    const std::string pattern = api::Join(api::Split(HideText(pool.name, "labelValue"), "."), "[.]");
    if (const auto priority = PriorityOf(pool, pools.settings->priorities))
      levels[*priority] += fmt::format("  - '^{}$'\n", pattern);
  }
  std::string text = levels.empty() ? "0: []\n" : "";
  for (const auto& [priority, patterns] : levels) text += fmt::format("{}:\n{}", priority, patterns);
  document::Tree& out = place.out;
  out.OpenLike({}, config_map);
  out.AddLike("apiVersion", "v1", config_map);
  out.AddLike("kind", "ConfigMap", config_map);
  out.OpenLike("metadata", config_map);
  out.AddLike("name", autoscaler::Priorities::kName, config_map);
  out.Close();
  out.OpenLike("data", config_map);
  out.AddLike("priorities", text, config_map);
  out.Close();
  out.Close();
  return true;
}

std::string Hider::DescribeAutoscaler() {
  std::string text;
  for (const autoscaler::Setting& setting : input_->pools.settings->deployment_flags)
    text += fmt::format("{}  - {}\n",
                        text.empty() ? "---\napiVersion: schedlab/v1\nkind: Autoscaler\nflags:\n" : "",
                        kYaml.String(HideFlag(setting)));
  for (const autoscaler::Pool& pool : input_->pools.all()) {
    if (!pool.bounds || pool.bounds_from == autoscaler::BoundsFrom::kNodePool) continue;
    text += fmt::format(
        "---\napiVersion: schedlab/v1\nkind: NodePool\nmetadata: {{name: {}}}\nautoscaling: {{min: {}, max: "
        "{}}}\n",
        kYaml.String(HideText(pool.name, "labelValue")), pool.bounds->min, pool.bounds->max);
  }
  return text;
}

}  // namespace schedlab::share
