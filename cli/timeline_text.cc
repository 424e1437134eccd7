#include "cli/timeline_text.h"

#include <fmt/format.h>

#include <cstdint>

#include "api/names.h"
#include "cli/table.h"

namespace schedlab::cli {
namespace {

constexpr size_t kListedWorkloads = 20;
constexpr size_t kListedSteps = 40;

// 0s, 45s, 5m30s, 2h.
std::string Elapsed(int64_t seconds) {
  std::string text;
  if (seconds >= 3600) text += fmt::format("{}h", seconds / 3600);
  if (seconds / 60 % 60 > 0) text += fmt::format("{}m", seconds / 60 % 60);
  return seconds % 60 > 0 || text.empty() ? text + fmt::format("{}s", seconds % 60) : text;
}

std::string NameOf(const WorkloadResult& workload) {
  return api::ToLower(workload.kind) + "/" + workload.name;
}

}  // namespace

std::string WorkloadsToText(const std::vector<WorkloadResult>& workloads, bool wide) {
  Table table;
  table.Add({"NAMESPACE", "WORKLOAD", "READY", "UP-TO-DATE", "STATE", "WHY"});
  for (const WorkloadResult& one : workloads) {
    const bool complete = one.state == WorkloadState::kComplete;
    if (complete && !wide) continue;
    const Style style = complete                              ? Style::kGood
                        : one.state == WorkloadState::kPaused ? Style::kWarning
                                                              : Style::kBad;
    table.Add({one.namespace_name,
               NameOf(one),
               fmt::format("{}/{}", one.ready, one.desired),
               std::to_string(one.updated),
               {ToString(one.state), style},
               one.message.substr(0, one.message.size() - one.echo_size)});
  }
  return table.empty() ? "" : table.ToString("", wide ? Table::kAll : kListedWorkloads);
}

std::string StepsToText(const std::vector<StepResult>& steps, bool wide) {
  const bool only_failed = !wide && steps.size() > kListedSteps;
  Table table;
  table.Add({"STEP", "TIME", "ACTION", "SCHEDULED", "PENDING", "OUTCOME"});
  for (size_t i = 0; i < steps.size(); ++i) {
    const StepResult& step = steps[i];
    if (only_failed && !step.failed && i + 1 < steps.size()) continue;
    const bool expects = step.action == "expect";
    const Cell outcome = step.failed ? Cell((expects ? "Not met: " : "Failed: ") + step.message, Style::kBad)
                                     : Cell(expects ? "Met" : "Done", Style::kGood);
    table.Add({std::to_string(i + 1),
               Elapsed(step.time),
               step.description,
               std::to_string(step.scheduled),
               {std::to_string(step.pending), step.pending > 0 ? Style::kWarning : Style::kPlain},
               outcome});
  }
  if (table.empty()) return {};
  return table.ToString() + (only_failed ? "The other steps went well; -o wide lists all.\n" : "");
}

std::string EventsToText(const std::vector<Event>& events) {
  Table table;
  table.Add({"TIME", "STEP", "REASON", "NAMESPACE", "OBJECT", "MESSAGE"});
  for (const Event& event : events) {
    table.Add({Elapsed(event.time),
               event.step > 0 ? std::to_string(event.step) : "-",
               {event.reason, event.reason.starts_with("Failed") ? Style::kBad : Style::kPlain},
               event.namespace_name,
               event.object,
               event.message});
  }
  return table.empty() ? "" : table.ToString();
}

}  // namespace schedlab::cli
