#include "result/json.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "config/provider.h"

namespace schedlab {
namespace {

constexpr size_t kMaxRows = 30;
constexpr size_t kMaxLinkBytes = 30'000;  // Of the 65,536 that GitHub allows.
constexpr size_t kMaxCellBytes = 600;

// For a cell of a table.
std::string Code(std::string_view text) {
  if (text.empty()) return {};
  std::string body;
  size_t longest = 0;
  size_t run = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (body.size() >= kMaxCellBytes && (byte & 0xC0) != 0x80) {
      body += "…";
      break;
    }
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
    // Renderers disagree on whether a backslash before an escaped bar ends the cell.
    if (c == '|') body += body.ends_with('\\') ? " \\" : "\\";
    body += byte < 0x20 || byte == 0x7F ? ' ' : c;
  }
  const std::string fence(longest + 1, '`');
  return fmt::format("{0}{1}{2}{1}{0}", fence, longest > 0 ? " " : "", body);
}

std::string Anchor(std::string_view link) {
  if (link.empty() || link.size() > kMaxLinkBytes) return {};
  std::string escaped;
  for (const char c : link) {
    const bool special =
        static_cast<unsigned char>(c) <= ' ' || std::string_view("()<>\\").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return fmt::format(" [Open it in the playground]({}).", escaped);
}

class Table {
 public:
  Table(std::string_view title, std::string_view header) : title_(title), header_(header) {}

  void Add(const std::vector<std::string>& cells) {
    if (++count_ <= kMaxRows) rows_ += "| " + api::Join(cells, " | ") + " |\n";
  }

  std::string Text() const {
    if (count_ == 0) return {};
    std::string rule = "|";
    for (auto bars = std::ranges::count(header_, '|'); bars >= 0; --bars) rule += " --- |";
    return fmt::format("\n#### {}\n\n| {} |\n{}\n{}{}", title_, header_, rule, rows_,
                       count_ > kMaxRows ? fmt::format("\nAnd {} more.\n", count_ - kMaxRows) : "");
  }

 private:
  std::string_view title_;
  std::string_view header_;
  std::string rows_;
  size_t count_ = 0;
};

bool IsRefused(const PodResult& pod) { return pod.kubelet && !pod.kubelet->admitted; }

std::string StatusOf(const PodResult& pod) {
  if (!pod.attach_error.empty()) return pod.awaits_devices ? "Waiting for devices" : "Waiting for a disk";
  return IsRefused(pod) ? "Refused by the kubelet" : std::string(ToString(pod.status));
}

std::string Counts(const Result& result) {
  std::map<std::string, size_t> counts;
  for (const PodResult& pod : result.pods) ++counts[StatusOf(pod)];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status));
  return parts.empty() ? "no pod was decided" : api::Join(parts, ", ");
}

std::string Pods(const Result& result) {
  Table others("Pods that do not run", "Pod | Status | Message");
  Table scheduled("Scheduled pods", "Pod | Node | Preempted");
  for (const PodResult& pod : result.pods) {
    const std::string name = Code(pod.namespace_name + "/" + pod.name);
    if (!pod.attach_error.empty()) {
      others.Add({name, StatusOf(pod), Code(pod.attach_error)});
    } else if (pod.status == PodOutcome::kScheduled && !IsRefused(pod)) {
      scheduled.Add({name, Code(pod.node), Code(api::Join(pod.victims, ", "))});
    } else if (pod.status != PodOutcome::kDeleted && pod.status != PodOutcome::kSucceeded) {
      others.Add({name, StatusOf(pod), Code(IsRefused(pod) ? pod.kubelet->message : pod.message)});
    }
  }
  return others.Text() + scheduled.Text();
}

}  // namespace

std::string ToMarkdown(const Result& result, std::string_view link) {
  Table diagnostics("Diagnostics", "Severity | Place | Message");
  for (const Diagnostic& one : result.diagnostics) {
    const auto& [file, line, column] = one.position;
    diagnostics.Add({std::string(ToString(one.severity)),
                     Code(line > 0 ? fmt::format("{}:{}:{}", file, line, column) : file), Code(one.message)});
  }
  Table steps("Steps", "Step | Result | Message");
  for (const StepResult& step : result.steps)
    steps.Add({Code(step.description), step.failed ? "**failed**" : "done", Code(step.message)});
  Table workloads("Workloads", "Workload | Ready | State | Message");
  for (const WorkloadResult& one : result.workloads) {
    workloads.Add({Code(fmt::format("{} {}/{}", one.kind, one.namespace_name, one.name)),
                   fmt::format("{} of {}", one.ready, one.desired), std::string(ToString(one.state)),
                   Code(one.message)});
  }
  return fmt::format("### schedlab: {}\n\nKubernetes {}, seed {}.{}\n", Counts(result),
                     config::ReleaseOn(result.kubernetes, result.provider), result.seed, Anchor(link)) +
         diagnostics.Text() + steps.Text() + workloads.Text() + Pods(result);
}

}  // namespace schedlab
