#include "apiserver/apply/omissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "api/names.h"

namespace schedlab::apiserver {
namespace {

using api::Container;
using api::Workload;

// With its defaults. A percentage counts as its share of a number that no count equals.
auto Effective(const Workload& workload) {
  constexpr int32_t kWhole = 1'000'000;
  const api::UpdateStrategy& strategy = workload.strategy;
  const bool is_deployment = workload.metadata.kind == "Deployment";
  const auto amount = [&](const std::optional<api::IntOrString>& value, int64_t of_others) -> int64_t {
    return value ? value->Of(kWhole, true) : is_deployment ? kWhole / 4 : of_others;
  };
  return std::tuple(strategy.type, amount(strategy.max_surge, 0), amount(strategy.max_unavailable, 1),
                    strategy.partition);
}

class Omissions {
 public:
  Omissions(const Workload& manifest, const Workload& merged) {
    const std::string_view kind = merged.metadata.kind;
    if (!kind.ends_with("Job"))
      Note(merged.replicas != manifest.replicas, "replicas", merged.replicas > 1 ? kHinders : kHelps);
    Note(merged.paused != manifest.paused, kind.ends_with("Job") ? "suspend" : "paused", kHelps);
    Note(Effective(merged) != Effective(manifest), kind == "Deployment" ? "strategy" : "updateStrategy");
    Compare(*manifest.pod_template, *merged.pod_template);
  }

  std::vector<std::string> names;
  bool may_be_worse = false;
  bool may_be_better = false;

 private:
  // What the field does for a rollout while it stays.
  enum Effect : uint8_t { kHelps, kHinders, kEitherWay };

  void Note(bool omitted, std::string name, Effect effect = kEitherWay) {
    if (!omitted) return;
    may_be_worse |= effect != kHinders;
    may_be_better |= effect != kHelps;
    if (!api::Contains(names, name)) names.push_back(std::move(name));
  }

  void Compare(const api::Pod& manifest, const api::Pod& merged) {
    const api::PodSpec& given = *manifest.spec;
    const api::PodSpec& kept = *merged.spec;
    Note(given.tolerations != kept.tolerations, "tolerations", kHelps);
    Note(given.node_selector != kept.node_selector, "nodeSelector", kHinders);
    Note(given.node_affinity != kept.node_affinity || given.pod_affinity != kept.pod_affinity ||
             given.pod_anti_affinity != kept.pod_anti_affinity,
         "affinity", kHinders);
    Note(given.topology_spread_constraints != kept.topology_spread_constraints, "topologySpreadConstraints",
         kHinders);
    Note(given.scheduling_gates != kept.scheduling_gates, "schedulingGates", kHinders);
    Note(given.host_network != kept.host_network, "hostNetwork", kHinders);
    Note(given.volumes.size() != kept.volumes.size(), "volumes", kHinders);
    Note(given.priority_class_name != kept.priority_class_name, "priorityClassName");
    Note(given.runtime_class_name != kept.runtime_class_name, "runtimeClassName");
    Note(manifest.SchedulerName() != merged.SchedulerName(), "schedulerName");
    Compare(given.resources, kept.resources);
    Compare(given.containers, kept.containers);
    Compare(given.init_containers, kept.init_containers);
  }

  void Compare(const std::vector<Container>& given, const std::vector<Container>& kept) {
    const auto host_ports = [](const Container& of) {
      return std::ranges::count_if(of.ports,
                                   [](const api::ContainerPort& port) { return port.host_port != 0; });
    };
    for (const Container& container : kept) {
      const auto same = std::ranges::find(given, container.name, &Container::name);
      Note(same == given.end(), "a container", kHinders);
      if (same == given.end()) continue;
      Compare(same->resources, container.resources);
      Note(host_ports(*same) != host_ports(container), "a hostPort", kHinders);
    }
  }

  // Without a request the limit counts, and without either a LimitRange or a quota steps in.
  void Compare(const api::ResourceRequirements& given, const api::ResourceRequirements& kept) {
    Note(given.requests.size() != kept.requests.size(), "a request");
    Note(given.limits.size() != kept.limits.size(), "a limit");
  }
};

}  // namespace

std::optional<Diagnostic> DoubtOmissions(const Workload& manifest, const Workload& merged) {
  const Omissions found(manifest, merged);
  if (found.names.empty()) return std::nullopt;
  const Sway sway = !found.may_be_better ? Sway::kWorse : found.may_be_worse ? Sway::kEither : Sway::kBetter;
  return merged.metadata.Doubt(
      sway, "unknown-owner",
      fmt::format(
          "the manifest of {} leaves out what the cluster's copy has ({}). It is kept here, but Helm and "
          "server-side apply remove what they had set, and the dump does not say who did: make it with "
          "--show-managed-fields",
          merged.Name(), api::Join(found.names, ", ")),
      "spec");
}

}  // namespace schedlab::apiserver
