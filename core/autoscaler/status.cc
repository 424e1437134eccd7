#include "autoscaler/status.h"

#include "api/names.h"
#include "document/parse.h"
#include "document/text.h"

namespace schedlab::autoscaler {
namespace {

std::optional<CloudGroup> GroupOf(std::string_view name, std::string_view min, std::string_view max) {
  const api::PoolBounds bounds{api::ParseWholeNumber<int32_t>(min).value_or(-1),
                               api::ParseWholeNumber<int32_t>(max).value_or(-1)};
  if (name.empty() || bounds.min < 0 || bounds.max < bounds.min || bounds.min > api::kMaxPoolSize)
    return std::nullopt;
  return CloudGroup{std::string(name), {bounds.min, std::min(bounds.max, api::kMaxPoolSize)}};
}

std::string_view DigitsAfter(std::string_view line, std::string_view key) {
  const size_t at = line.find(key);
  if (at == document::kNone) return {};
  line.remove_prefix(at + key.size());
  return document::TakeWhile(line, document::kDigits);
}

// "Name: NAME", and below it "Health: Healthy (ready=2 ... (minSize=1, maxSize=10))".
std::vector<CloudGroup> ReadStatusTable(std::string_view text) {
  constexpr std::string_view kName = "Name:";
  std::vector<CloudGroup> groups;
  for (std::string_view name; !text.empty();) {
    std::string_view line = document::Take(text, '\n');
    document::TakeWhile(line, " ");
    if (line.starts_with(kName)) {
      line.remove_prefix(kName.size());
      document::TakeWhile(line, " ");
      name = line.substr(0, line.find_first_of(document::kSpace));
    } else if (auto group = GroupOf(name, DigitsAfter(line, "minSize="), DigitsAfter(line, "maxSize="))) {
      groups.push_back(*std::move(group));
    }
  }
  return groups;
}

bool IsHexadecimal(std::string_view text) {
  return text.find_first_not_of("0123456789abcdef-") == document::kNone;
}

// Whether the cloud would give a group of this pool that name.
bool IsNameOf(const Pool& pool, std::string_view name) {
  constexpr size_t kUuidSize = 36;
  // EKS: eks-POOL-UUID. AKS: aks-POOL-12345678-vmss.
  for (const char* start : {"eks-", "aks-"}) {
    const std::string prefix = start + pool.name + "-";
    if (!name.starts_with(prefix)) continue;
    std::string_view rest = name.substr(prefix.size());
    if (rest.size() == kUuidSize && IsHexadecimal(rest)) return true;
    if (!document::TakeWhile(rest, document::kDigits).empty() && rest == "-vmss") return true;
  }
  if (name.starts_with("eksctl-")) return document::Has(name, "-nodegroup-" + pool.name + "-NodeGroup");
  // GKE cuts the pool's name short, but the nodes of gke-CLUSTER-POOL-HASH-grp start as that does.
  if (!name.starts_with("gke-") || !name.ends_with("-grp")) return false;
  name.remove_suffix(std::string_view("-grp").size());
  const std::string_view stem = name.substr(0, name.rfind('-') + 1);
  if (pool.models.empty()) return stem.ends_with("-" + pool.name + "-");
  return std::ranges::any_of(pool.models, [&](const auto& node) {
    const std::string_view own = node->metadata.name;
    return own.starts_with(stem) && std::ranges::count(own.substr(stem.size()), '-') == 1;
  });
}

}  // namespace

std::vector<CloudGroup> ReadStatus(std::string_view text) {
  if (document::Has(text, "minSize=")) return ReadStatusTable(text);
  Diagnostics unheard;  // The caller says that no group was found.
  const auto tree = document::Parse({}, std::string(text), unheard);
  std::vector<CloudGroup> groups;
  for (const document::Value status : tree->documents()) {
    for (const document::Value one : status["nodeGroups"]) {
      if (auto group =
              GroupOf(one["name"].text(), one["health"]["minSize"].text(), one["health"]["maxSize"].text()))
        groups.push_back(*std::move(group));
    }
  }
  return groups;
}

std::optional<CloudGroup> ReadNodesFlag(std::string_view text) {
  const std::string_view min = document::Take(text, ':');
  const std::string_view max = document::Take(text, ':');
  return GroupOf(text, min, max);
}

std::string_view ShortName(std::string_view cloud_name) {
  return cloud_name.substr(cloud_name.rfind('/') + 1);
}

size_t PoolCalled(std::string_view cloud_name, const Pools& pools) {
  const std::string_view name = ShortName(cloud_name);
  if (const size_t same = pools.IndexOf(name); same != Pools::kNone) return same;
  size_t found = Pools::kNone;
  for (size_t index = 0; index < pools.all().size(); ++index) {
    if (!IsNameOf(pools[index], name)) continue;
    // An exact start of a node's name tells apart pools whose names GKE has cut alike.
    const std::string_view exact = name.substr(0, name.rfind('-'));
    const auto starts_so = [&](const auto& node) { return node->metadata.name.starts_with(exact); };
    if (found == Pools::kNone || std::ranges::any_of(pools[index].models, starts_so)) found = index;
  }
  return found;
}

}  // namespace schedlab::autoscaler
