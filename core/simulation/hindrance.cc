// The part of a Simulation that tells what keeps a pod from running, where Kubernetes' own message does not.
#include <fmt/format.h>

#include "api/dump_report.h"
#include "api/names.h"
#include "controllers/attach_detach.h"
#include "controllers/device_taint_eviction.h"
#include "controllers/resource_claims.h"
#include "controllers/unlisted_claims.h"
#include "plugins/volumes/provisioning.h"
#include "simulation/simulation.h"

namespace schedlab::simulation {

std::optional<Hindrance> Simulation::HindranceOf(cluster::PodId pod) const {
  if (!cluster().IsActive(pod) || input_->scheduler_only) return std::nullopt;
  const auto field = [](size_t volume) { return fmt::format("spec.volumes[{}]", volume); };
  if (auto conflict = controllers_.Get<controllers::AttachDetach>().ConflictOf(cluster(), pod);
      conflict && cluster().IsBound(pod))
    return Hindrance{std::move(conflict->cause), std::move(conflict->message), field(conflict->volume)};
  if (const auto* fault = controllers_.Get<controllers::ResourceClaims>().FaultOf(pod))
    return Hindrance{fault->cause, fault->message, fmt::format("spec.resourceClaims[{}]", fault->entry)};
  if (cluster().IsBound(pod)) {
    const std::string_view doom = controllers_.Get<controllers::DeviceTaintEviction>().WhyDoomed(pod);
    if (doom.empty()) return std::nullopt;
    return Hindrance{std::string(doom), {}, "spec.resourceClaims"};
  }
  const scheduler::Decision* decision = scheduler_.DecisionOn(pod);
  if (decision == nullptr) return std::nullopt;
  if (decision->believed) {
    const api::Pod& own = *cluster().pods()[pod].pod;
    const auto& report = input_->settings.dump_report;
    if (const auto gaps = report ? report->GapsFor(*own.spec) : std::vector<std::string>(); !gaps.empty()) {
      const bool is_quoted = api::FindCondition(own.status.conditions, "PodScheduled") != nullptr;
      return Hindrance{(is_quoted ? "the cluster says so, and this user may not read what would tell more: "
                                  : "of something that this user may not read: ") +
                           api::Join(gaps, ", "),
                       is_quoted ? decision->message : "", "status.conditions"};
    }
    return Hindrance{"the cluster says so, for a cause that schedlab does not model", decision->message,
                     "status.conditions"};
  }
  if (decision->outcome != PodOutcome::kError && decision->outcome != PodOutcome::kUnschedulable)
    return std::nullopt;
  const api::Pod& object = *cluster().pods()[pod].pod;
  for (size_t i = 0; i < object.spec->volumes.size(); ++i) {
    const std::string name = object.ClaimName(object.spec->volumes[i]);
    const auto claim =
        name.empty() ? nullptr : cluster().storage().FindClaim(object.metadata.namespace_name, name);
    if (!claim || !plugins::AwaitsProvisioner(cluster().storage(), *claim)) continue;
    if (const std::string why = plugins::WhyNotProvisioned(cluster(), *claim); !why.empty())
      return Hindrance{fmt::format("its claim {} {}", name, why), decision->message, field(i)};
  }
  return std::nullopt;
}

bool Simulation::HasAwaitedVolumes(cluster::PodId pod) const {
  return controllers_.Get<controllers::AttachDetach>().HasWaited(pod);
}

std::string Simulation::UnlistedClaimOf(cluster::PodId pod) const {
  return controllers_.Get<controllers::UnlistedClaims>().ClaimOf(*cluster().pods()[pod].pod);
}

}  // namespace schedlab::simulation
