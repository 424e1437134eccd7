#include "plugins/dynamic_resources/explain_words.h"

#include "plugins/plugins.h"

namespace schedlab::plugins::dra {
namespace {

void AddUsers(const api::ResourceClaim& claim, std::vector<std::string>& users) {
  for (const api::ResourceClaimConsumerReference& user : claim.status.reserved_for) {
    std::string name = fmt::format("{} {}/{}", user.IsPod() ? "pod" : user.resource,
                                   claim.metadata.namespace_name, user.name);
    if (!api::Contains(users, name)) users.push_back(std::move(name));
  }
}

}  // namespace

const api::PodResourceClaim* EntryFor(const api::Pod& pod, const api::ResourceClaim* claim) {
  for (const api::PodResourceClaim& entry : pod.spec->resource_claims) {
    const std::string* name = pod.ClaimName(entry);
    if (claim != nullptr && name != nullptr && *name == claim->metadata.name) return &entry;
  }
  return nullptr;
}

std::string ClaimPhrase(const api::Pod& pod, const api::ResourceClaim* claim) {
  const api::PodResourceClaim* entry = EntryFor(pod, claim);
  if (entry == nullptr) return "claim for extended resources";
  return "claim " + entry->resource_claim_name.value_or(entry->name);
}

std::string UsersOf(const api::ResourceClaim& claim) {
  std::vector<std::string> users;
  AddUsers(claim, users);
  return Listed(users, 2);
}

std::string HoldersOf(const cluster::Cluster& cluster, const DeviceInfo& device) {
  std::vector<std::string> users;
  for (const auto [id, result] : cluster.devices().UseOf(device.id).holders) {
    const api::ResourceClaim& claim = *cluster.store().Get<api::ResourceClaim>(id);
    if (claim.status.allocation->results[result].admin_access) continue;
    AddUsers(claim, users);
    if (claim.status.reserved_for.empty()) users.push_back("the unused claim " + claim.metadata.Key());
  }
  return Listed(users, 2);
}

std::string Code(std::string_view expression) {
  constexpr size_t kLongest = 200;
  std::string line;
  bool after_break = false;
  for (const char c : expression) {
    if (c == '\n' || c == '\r' || (after_break && (c == ' ' || c == '\t'))) {
      after_break = true;
      continue;
    }
    if (line.size() >= kLongest && (c & 0xC0) != 0x80) return "`" + line + "...`";
    if (std::exchange(after_break, false) && !line.empty() && !line.ends_with(' ') && c != '.') line += ' ';
    line += c;
  }
  return "`" + line + "`";
}

std::string ValuePhrase(const api::DeviceAttribute& value) {
  if (value.string_value) return Quoted(*value.string_value);
  if (value.int_value) return std::to_string(*value.int_value);
  if (value.bool_value) return *value.bool_value ? "true" : "false";
  return value.version_value.value_or("a list");
}

const std::string& AttributeOf(const api::DeviceConstraint& constraint) {
  return constraint.match_attribute ? *constraint.match_attribute : *constraint.distinct_attribute;
}

std::string_view ShortName(std::string_view attribute) { return attribute.substr(attribute.find('/') + 1); }

void Readings::Add(std::string_view name, const std::optional<std::string>& value) {
  auto reading = std::ranges::find(readings_, name, &Reading::name);
  if (reading == readings_.end()) reading = readings_.insert(reading, {std::string(name)});
  const std::string text = value.value_or("not set");
  auto same = std::ranges::find(reading->values, text, &std::pair<std::string, size_t>::first);
  if (same == reading->values.end()) same = reading->values.insert(same, {text, 0});
  ++same->second;
}

std::vector<std::string> Readings::names() const { return TextsOf(readings_, &Reading::name); }

std::string Readings::ToString() const {
  constexpr size_t kMostValues = 4;
  std::vector<std::string> parts;
  for (const auto& [name, values] : readings_) {
    const bool counted =
        values.size() > 1 && std::ranges::any_of(values, [](const auto& one) { return one.second > 1; });
    std::string text = name + " is ";
    for (size_t i = 0; i < values.size(); ++i) {
      if (i == kMostValues && values.size() > i + 1) {
        text += fmt::format(" or {} others", values.size() - i);
        break;
      }
      text += (i == 0 ? "" : i + 1 == values.size() ? " or " : ", ") + values[i].first;
      if (counted) text += fmt::format(" ({})", values[i].second);
    }
    parts.push_back(std::move(text));
  }
  return api::Join(parts, ", and ");
}

}  // namespace schedlab::plugins::dra
