#include "autoscaler/karpenter/requirements.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"
#include "document/text.h"

namespace schedlab::autoscaler::karpenter {

Values::Values(const api::Requirement& requirement) {
  const std::string& op = requirement.op;
  complement_ = op != "In" && op != "DoesNotExist";
  if (op == "In" || op == "NotIn") listed_ = {requirement.values.begin(), requirement.values.end()};
  const int64_t bound =
      std::clamp(requirement.values.empty() ? 0 : api::ParseWholeNumber(requirement.values[0]).value_or(0),
                 INT64_MIN / 2, INT64_MAX / 2);
  if (op == "Gt" || op == "Gte") at_least_ = bound + (op == "Gt" ? 1 : 0);
  if (op == "Lt" || op == "Lte") at_most_ = bound - (op == "Lt" ? 1 : 0);
}

bool Values::IsWithinBounds(const std::string& value) const {
  if (!at_least_ && !at_most_) return true;
  const auto number = api::ParseWholeNumber(value);
  return number && *number >= at_least_.value_or(*number) && *number <= at_most_.value_or(*number);
}

bool Values::Has(const std::string& value) const {
  return listed_.contains(value) != complement_ && IsWithinBounds(value);
}

void Values::Intersect(const Values& other) {
  at_least_ = std::max(at_least_, other.at_least_);
  if (other.at_most_) at_most_ = std::min(*other.at_most_, at_most_.value_or(INT64_MAX));
  const bool is_void = at_least_ && at_most_ && at_least_ > at_most_;
  if (complement_ && other.complement_ && !is_void) {
    listed_.insert(other.listed_.begin(), other.listed_.end());
    std::erase_if(listed_, [&](const std::string& value) { return !IsWithinBounds(value); });
    return;
  }
  std::set<std::string> both = complement_ ? other.listed_ : listed_;
  std::erase_if(both, [&](const std::string& value) { return is_void || !Has(value) || !other.Has(value); });
  *this = {};
  complement_ = false;
  listed_ = std::move(both);
}

std::string Values::Any() const {
  if (!complement_) return *listed_.begin();
  int64_t number = at_least_.value_or(std::min<int64_t>(0, at_most_.value_or(0)));
  while (listed_.contains(std::to_string(number))) ++number;
  return std::to_string(number);
}

std::string Values::ToString() const {
  constexpr size_t kShown = 5;
  std::vector<std::string> shown;
  for (const std::string& value : listed_) {
    if (shown.size() < kShown) shown.push_back(api::Mention(value, api::IsLabelValue));
  }
  if (listed_.size() > kShown) shown.push_back(fmt::format("and {} others", listed_.size() - kShown));
  std::string text = listed_.empty()
                         ? (complement_ ? "Exists" : "DoesNotExist")
                         : fmt::format("{} [{}]", complement_ ? "NotIn" : "In", api::Join(shown, " "));
  if (at_least_) text += fmt::format(" >={}", *at_least_);
  if (at_most_) text += fmt::format(" <={}", *at_most_);
  return text;
}

void Requirements::Add(const api::Requirement& requirement) {
  const std::string_view key = NormalKey(requirement.key);
  if (key != requirement.key) aliases_.insert(requirement.key);
  values_[std::string(key)].Intersect(Values(requirement));
}

void Requirements::Add(const api::StringMap& labels) {
  for (const auto& [key, value] : labels) Add({key, "In", {value}});
}

void Requirements::Add(const Requirements& other) {
  for (const auto& [key, values] : other.values_) values_[key].Intersect(values);
  aliases_.insert(other.aliases_.begin(), other.aliases_.end());
}

const Values& Requirements::Of(std::string_view key) const {
  static const Values kAny;
  const auto found = values_.find(key);
  return found != values_.end() ? found->second : kAny;
}

std::string Requirements::WhyIncompatible(const Requirements& wanted) const {
  for (const auto& [key, values] : wanted.values_) {
    const std::string name = api::Mention(key, api::IsLabelKey);
    const auto own = values_.find(key);
    if (own == values_.end()) {
      if (IsWellKnownLabel(key) || values.AllowsAbsence()) continue;
      std::vector<std::string_view> keys;
      keys.reserve(values_.size());
      for (const auto& known : values_) keys.push_back(known.first);
      const std::string_view meant = document::Closest(key, keys);
      return fmt::format(
          R"(label "{}" does not have known values{})", name,
          meant.empty() ? "" : fmt::format(R"( (typo of "{}"?))", api::Mention(meant, api::IsLabelKey)));
    }
    Values both = own->second;
    both.Intersect(values);
    if (both.empty() && !(values.AllowsAbsence() && own->second.AllowsAbsence()))
      return fmt::format("key {0}, {0} {1} not in {0} {2}", name, values.ToString(), own->second.ToString());
  }
  return {};
}

std::string_view NormalKey(std::string_view key) {
  constexpr auto kAliases = std::to_array<std::pair<std::string_view, std::string_view>>({
      {api::kLabelBetaZone, api::kLabelZone},
      {api::kLabelBetaRegion, api::kLabelRegion},
      {"beta.kubernetes.io/arch", api::kLabelArch},
      {"beta.kubernetes.io/os", api::kLabelOs},
      {"beta.kubernetes.io/instance-type", api::kLabelInstanceType},
      {"topology.ebs.csi.aws.com/zone", api::kLabelZone},
      {"topology.disk.csi.azure.com/zone", api::kLabelZone},
  });
  const auto found = std::ranges::find(kAliases, key, &decltype(kAliases)::value_type::first);
  return found != kAliases.end() ? found->second : key;
}

bool IsWellKnownLabel(std::string_view key) {
  constexpr std::string_view kKeys =
      "karpenter.sh/nodepool karpenter.sh/capacity-type topology.kubernetes.io/zone "
      "topology.kubernetes.io/region "
      "node.kubernetes.io/instance-type kubernetes.io/arch kubernetes.io/os node.kubernetes.io/windows-build "
      "topology.k8s.aws/zone-id";
  return document::IsOneOf(key, kKeys) || key.starts_with("karpenter.k8s.aws/instance-") ||
         key.starts_with("karpenter.k8s.aws/capacity-reservation-") ||
         key.starts_with("karpenter.azure.com/sku-");
}

}  // namespace schedlab::autoscaler::karpenter
