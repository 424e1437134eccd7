#include "apiserver/admission/resource_quota.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "api/names.h"

namespace schedlab::apiserver {
namespace {

// "limits.cpu for: app,proxy", or nothing if every container has it.
std::string WhoLeavesOut(const api::PodSpec& spec, std::string_view restricted) {
  const std::string_view resource = restricted.substr(restricted.find('.') + 1);
  if (resource != api::kCpu && resource != api::kMemory) return {};
  const bool is_limit = restricted.starts_with("limits.");
  std::set<std::string_view> names;
  for (const auto* containers : {&spec.containers, &spec.init_containers}) {
    for (const api::Container& one : *containers) {
      if (!(is_limit ? one.resources.limits : one.resources.requests).Has(resource)) names.insert(one.name);
    }
  }
  return names.empty() ? "" : fmt::format("{} for: {}", restricted, fmt::join(names, ","));
}

// cpu=1,pods=2
std::string PrintAmounts(const std::vector<std::string>& names, const api::ResourceList& amounts) {
  std::vector<std::string> parts;
  parts.reserve(names.size());
  for (const std::string& name : names) parts.push_back(name + "=" + amounts.Get(name).ToString());
  return api::Join(parts, ",");
}

}  // namespace

Verdict ValidateQuotaConstraints(const store::Store& store, const api::Pod& pod) {
  if (pod.spec->resources != api::ResourceRequirements()) return std::nullopt;
  for (const store::ObjectId id : store.quotas().In(pod.metadata.namespace_name)) {
    const api::ResourceQuota& quota = *store.Get<api::ResourceQuota>(id);
    if (!api::IsInScope(pod, quota)) continue;
    std::vector<std::string> missing;
    for (const auto& [name, hard] : quota.hard) {
      if (name.find('/') != std::string::npos) continue;
      if (std::string who = WhoLeavesOut(*pod.spec, name); !who.empty()) missing.push_back(std::move(who));
    }
    if (missing.empty()) continue;
    return Forbidden(
        pod.metadata, "spec.containers",
        fmt::format("failed quota: {}: must specify {}", quota.metadata.name, api::Join(missing, "; ")));
  }
  return std::nullopt;
}

Verdict ValidateQuotaUsage(const store::Store& store, const api::ObjectMeta& object,
                           const UsageOfVersion& usage) {
  for (const store::ObjectId id : store.quotas().In(object.namespace_name)) {
    const api::ResourceQuota& quota = *store.Get<api::ResourceQuota>(id);
    api::ResourceList requested = usage(quota, true);
    if (requested.empty()) continue;
    for (const auto& [name, amount] : usage(quota, false)) requested[name] -= amount;
    const api::ResourceList used = store.quotas().Used(id);
    std::vector<std::string> exceeded;
    for (const auto& [name, amount] : requested) {
      api::Quantity total = used.Get(name);
      total += amount;
      if (amount > api::Quantity() && total > quota.hard.Get(name)) exceeded.push_back(name);
    }
    if (exceeded.empty()) continue;
    Verdict refusal =
        Forbidden(object, "spec",
                  fmt::format("exceeded quota: {}, requested: {}, used: {}, limited: {}", quota.metadata.name,
                              PrintAmounts(exceeded, requested), PrintAmounts(exceeded, used),
                              PrintAmounts(exceeded, quota.hard)));
    refusal->for_now = std::ranges::all_of(
        exceeded, [&](const std::string& name) { return requested.Get(name) <= quota.hard.Get(name); });
    return refusal;
  }
  return std::nullopt;
}

}  // namespace schedlab::apiserver
