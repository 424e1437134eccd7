#include "framework/extender.h"

#include <fmt/format.h>

#include "framework/cycle.h"

namespace schedlab::framework {

bool Extender::IsInterestedIn(const api::PodSpec& spec) const {
  const auto uses_managed = [&](const api::Container& container) {
    return std::ranges::any_of(config.managed_resources, [&](const config::ManagedResource& managed) {
      return container.resources.requests.Has(managed.name) || container.resources.limits.Has(managed.name);
    });
  };
  return config.managed_resources.empty() || std::ranges::any_of(spec.containers, uses_managed) ||
         std::ranges::any_of(spec.init_containers, uses_managed);
}

void Extender::WarnIgnored(Cycle& cycle, std::string_view verb, std::string_view error) const {
  cycle.handle().Warn(
      "extender-failed",
      fmt::format("this extender failed to {}, and the scheduler went on without it: {}", verb, error),
      config.origin);
}

Status ProcessPreemption(Cycle& cycle, std::vector<PreemptionCandidate>& candidates) {
  const auto has_no_victims = [](const PreemptionCandidate& candidate) { return candidate.victims.empty(); };
  for (const Extender& extender : cycle.handle().extenders) {
    if (candidates.empty()) break;
    if (extender.config.preempt_verb.empty() || !extender.IsInterestedIn(cycle.spec())) continue;
    if (Status status = extender.endpoint->Preempt(extender.config, cycle, candidates); !status.ok()) {
      if (!extender.config.ignorable) return status;
      extender.WarnIgnored(cycle, "preempt", status.Message());
    }
    if (extender.config.ignorable) std::erase_if(candidates, has_no_victims);
    if (const auto empty = std::ranges::find_if(candidates, has_no_victims); empty != candidates.end()) {
      return Status::Error("expected at least one victim pod on node " +
                           api::Quote(cycle.nodes().NameOf(empty->node)));
    }
  }
  return {};
}

Status BindByExtender(Cycle& cycle, std::string_view node) {
  for (const Extender& extender : cycle.handle().extenders) {
    if (extender.config.bind_verb.empty() || !extender.IsInterestedIn(cycle.spec())) continue;
    if (extender.real && !cycle.handle().real_binds_allowed) return {};
    Status status = extender.endpoint->Bind(extender.config, cycle, node);
    if (status.ok() || !extender.config.ignorable) return status;
    extender.WarnIgnored(cycle, "bind", status.Message());
  }
  return Status::Skip();
}

}  // namespace schedlab::framework
