// The extension points before filtering and after scoring. See run_filter.cc and run_score.cc for the others.
#include "framework/framework.h"

#include <fmt/format.h>

#include "framework/timing.h"

namespace schedlab::framework {
namespace {

constexpr int64_t kMaxPermitSeconds = int64_t{15} * 60;

// Calls the plugins until one answers with something other than a code of `go_on`. A rejection keeps its
// words, and any other failure becomes an error. If all go on, the last code is returned.
template <typename Point, typename Call>
Status RunInTurn(const Cycle& cycle, std::string_view point, const std::vector<Enabled<Point>>& plugins,
                 std::initializer_list<Code> go_on, Call call) {
  Code outcome = *go_on.begin();
  for (const Enabled<Point>& each : plugins) {
    Status status = TimePlugin(cycle, point, each.name, [&] { return call(each); });
    if (api::Contains(go_on, status.code)) {
      if (!status.ok()) outcome = status.code;
      continue;
    }
    status.plugin = each.name;
    return status.ok() || status.rejected() ? status : PluginError(point, each.name, status);
  }
  return {outcome};
}

template <typename Point, typename Call>
Status RunPoint(const Cycle& cycle, std::string_view point, const std::vector<Enabled<Point>>& plugins,
                std::initializer_list<Code> go_on, Call call) {
  return TimePoint(cycle, point, [&] { return RunInTurn(cycle, point, plugins, go_on, call); });
}

}  // namespace

Status PluginError(std::string_view point, std::string_view plugin, const Status& status) {
  Status error = Status::Error(fmt::format("running {} plugin \"{}\": {}", point, plugin, status.Message()));
  error.plugin = plugin;
  return error;
}

Framework::Framework(PluginSet plugins)
    : plugins_(std::move(plugins)), reads_(plugins_.size(), Reads::kAnything), skipped_(plugins_.size()) {
  for (const auto& each : plugins_.At<FilterPlugin>()) reads_[each.index] = each.plugin->FilterReads();
  ActivateFilters(/*counted=*/false);
}

Status Framework::RunPreEnqueue(const Cycle& cycle) {
  return RunPoint(cycle, "PreEnqueue", plugins_.At<PreEnqueuePlugin>(), {Code::kSuccess},
                  [&](const auto& each) { return each.plugin->PreEnqueue(cycle); });
}

Status Framework::RunReserve(Cycle& cycle, NodeId node) {
  return RunPoint(cycle, "Reserve", plugins_.At<ReservePlugin>(), {Code::kSuccess},
                  [&](const auto& each) { return each.plugin->Reserve(cycle, node); });
}

void Framework::RunUnreserve(Cycle& cycle, NodeId node) {
  const auto& reservers = plugins_.At<ReservePlugin>();
  std::ignore = RunPoint(cycle, "Unreserve", std::vector(reservers.rbegin(), reservers.rend()),
                         {Code::kSuccess}, [&](const auto& each) {
                           each.plugin->Unreserve(cycle, node);
                           return Status();
                         });
}

Status Framework::RunPermit(Cycle& cycle, NodeId node) {
  std::vector<WaitingPods::Wait> waits;
  Status outcome = RunPoint(
      cycle, "Permit", plugins_.At<PermitPlugin>(), {Code::kSuccess, Code::kWait}, [&](const auto& each) {
        api::Duration timeout;
        Status status = each.plugin->Permit(cycle, node, timeout);
        if (status.code == Code::kWait)
          waits.push_back({each.name, std::min(timeout, api::Duration::Seconds(kMaxPermitSeconds))});
        return status;
      });
  if (outcome.code != Code::kWait) return outcome;
  cycle.handle().waiting_pods.Add(cycle.info().id, cycle.handle().now, std::move(waits));
  return {Code::kWait,
          {fmt::format("one or more plugins asked to wait and no plugin rejected pod \"{}\"",
                       cycle.pod().metadata.name)}};
}

Status Framework::RunPreBind(Cycle& cycle, NodeId node) {
  return RunPoint(cycle, "PreBind", plugins_.At<PreBindPlugin>(), {Code::kSuccess},
                  [&](const auto& each) { return each.plugin->PreBind(cycle, node); });
}

Status Framework::RunBind(Cycle& cycle, NodeId node) {
  return RunPoint(cycle, "Bind", plugins_.At<BindPlugin>(), {Code::kSkip},
                  [&](const auto& each) { return each.plugin->Bind(cycle, node); });
}

void Framework::RunPostBind(Cycle& cycle, NodeId node) {
  std::ignore =
      RunPoint(cycle, "PostBind", plugins_.At<PostBindPlugin>(), {Code::kSuccess}, [&](const auto& each) {
        each.plugin->PostBind(cycle, node);
        return Status();
      });
}

void Handle::Warn(std::string code, std::string message, document::Value place) {
  if (std::ranges::find(diagnostics, message, &Diagnostic::message) != diagnostics.end()) return;
  diagnostics.push_back({Severity::kWarning, std::move(code), std::move(message), {}, place.position()});
}

}  // namespace schedlab::framework
