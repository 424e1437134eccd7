// The extension points before filtering and after scoring. See run_filter.cc and run_score.cc for the others.
#include "framework/framework.h"

#include <fmt/format.h>

#include <algorithm>

namespace schedlab::framework {
namespace {

constexpr int64_t kMaxPermitSeconds = int64_t{15} * 60;

// A rejection keeps its words; anything else becomes an error.
Status Failure(std::string_view point, std::string_view plugin, Status status) {
  if (!status.rejected()) return PluginError(point, plugin, status);
  status.plugin = plugin;
  return status;
}

}  // namespace

Status PluginError(std::string_view point, std::string_view plugin, const Status& status) {
  Status error = Status::Error(fmt::format("running {} plugin \"{}\": {}", point, plugin, status.Message()));
  error.plugin = plugin;
  return error;
}

Framework::Framework(PluginSet plugins) : plugins_(std::move(plugins)) {
  ActivateFilters(std::vector<bool>(plugins_.size()));
}

Status Framework::RunPreEnqueue(const Cycle& cycle) {
  for (const auto& each : plugins_.At<PreEnqueuePlugin>()) {
    if (Status status = each.plugin->PreEnqueue(cycle); !status.ok())
      return Failure("PreEnqueue", each.name, std::move(status));
  }
  return {};
}

Status Framework::RunReserve(Cycle& cycle, NodeId node) {
  for (const auto& each : plugins_.At<ReservePlugin>()) {
    if (Status status = each.plugin->Reserve(cycle, node); !status.ok())
      return Failure("Reserve", each.name, std::move(status));
  }
  return {};
}

void Framework::RunUnreserve(Cycle& cycle, NodeId node) {
  const auto& reservers = plugins_.At<ReservePlugin>();
  for (size_t i = reservers.size(); i-- > 0;) reservers[i].plugin->Unreserve(cycle, node);
}

Status Framework::RunPermit(Cycle& cycle, NodeId node) {
  std::vector<WaitingPods::Wait> waits;
  for (const auto& each : plugins_.At<PermitPlugin>()) {
    api::Duration timeout;
    Status status = each.plugin->Permit(cycle, node, timeout);
    if (status.code == Code::kWait) {
      waits.push_back({each.name, std::min(timeout, api::Duration::Seconds(kMaxPermitSeconds))});
    } else if (!status.ok()) {
      return Failure("Permit", each.name, std::move(status));
    }
  }
  if (waits.empty()) return {};
  cycle.handle().waiting_pods.Add(cycle.info().id, cycle.handle().now, std::move(waits));
  return {Code::kWait,
          {fmt::format("one or more plugins asked to wait and no plugin rejected pod \"{}\"",
                       cycle.pod().metadata.name)}};
}

Status Framework::RunPreBind(Cycle& cycle, NodeId node) {
  for (const auto& each : plugins_.At<PreBindPlugin>()) {
    if (Status status = each.plugin->PreBind(cycle, node); !status.ok())
      return Failure("PreBind", each.name, std::move(status));
  }
  return {};
}

Status Framework::RunBind(Cycle& cycle, NodeId node) {
  for (const auto& each : plugins_.At<BindPlugin>()) {
    Status status = each.plugin->Bind(cycle, node);
    if (status.ok()) return status;
    if (status.code != Code::kSkip) return Failure("Bind", each.name, std::move(status));
  }
  return Status::Skip();
}

void Framework::RunPostBind(Cycle& cycle, NodeId node) {
  for (const auto& each : plugins_.At<PostBindPlugin>()) each.plugin->PostBind(cycle, node);
}

}  // namespace schedlab::framework
