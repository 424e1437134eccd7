#include <fmt/format.h>

#include <algorithm>

#include "answers/capacity.h"
#include "cli/commands.h"
#include "cli/prose.h"
#include "cli/question_command.h"
#include "cli/table.h"

namespace schedlab::cli {
namespace {

constexpr const char* kCapacityExamples = R"(Examples:
  schedlab capacity dump.json                                    # every workload, each by itself
  schedlab capacity dump.json -w deployment/web -w shop/sts/db   # these two, alone and together
  schedlab capacity pool.yaml manifests/ --pool general          # the nodes that make everything fit
  schedlab capacity dump.json -w web=200 --like worker-1         # the nodes that 200 replicas need

Exit status: 0 if it ran, even if nothing more fits; 2 if input was refused.)";

constexpr size_t kListedCapacities = 40;
constexpr size_t kDetailedWorkloads = 5;

std::string More(const Room& room) { return fmt::format("{}{}", room.more, room.next ? "" : "+"); }

const std::string& Gist(const Obstacle& obstacle) {
  return obstacle.lack.empty() ? obstacle.message : obstacle.lack;
}

std::string StoppedBy(const Room& room) {
  if (!room.next) return "--max";
  const Shortfall& next = *room.next;
  std::vector<std::string> limits;
  limits.reserve(next.obstacles.size());
  for (const Obstacle& obstacle : next.obstacles) {
    if (obstacle.bars == next.obstacles[0].bars)
      limits.push_back(fmt::format("{} ({})", Gist(obstacle), Count(obstacle.nodes, "node")));
  }
  return limits.empty() ? next.message : ListSome(limits, 2);
}

std::string Obstacles(const Shortfall& shortfall) {
  Table table;
  table.Add({"NODES", "PLUGIN", "WHY", "FOR EXAMPLE"});
  for (const Obstacle& one : shortfall.obstacles) {
    table.Add({std::to_string(one.nodes), one.plugin, Gist(one),
               one.example_node + (one.example_detail.empty() ? "" : ": " + one.example_detail)});
  }
  return table.empty() ? "  " + Printable(shortfall.message) + "\n" : table.ToString("  ");
}

std::string Details(const std::string& heading, const Room& room, bool wide) {
  std::string text = "\n" + Paint(heading, Style::kBold) + "\n";
  if (room.more > 0)
    text += "  They go to " + Printable(ListCounts(room.nodes, wide ? Table::kAll : 6)) + ".\n";
  text += NodeChangesToText(room.pools, "  ");
  if (room.by_preemption) {
    text += fmt::format("  {} would fit by preempting {}.\n", room.by_preemption->more,
                        Count(room.by_preemption->victims, "other pod"));
  }
  if (!room.next) return text;
  return text + fmt::format("  What stops the next pod of {}:\n", Printable(room.next->workload)) +
         Obstacles(*room.next);
}

std::string RoomsToText(const Capacity& capacity, bool wide) {
  if (capacity.workloads.empty()) return {};
  const bool preemption = std::ranges::any_of(
      capacity.workloads, [](const WorkloadRoom& one) { return one.room.by_preemption.has_value(); });
  const bool grows = std::ranges::any_of(capacity.workloads,
                                         [](const WorkloadRoom& one) { return !one.room.pools.empty(); });
  Table table;
  const auto add = [&](std::vector<Cell> row) {
    if (!grows) row.erase(row.end() - 3);
    if (!preemption) row.erase(row.end() - 2);
    table.Add(std::move(row));
  };
  add({"NAMESPACE", "WORKLOAD", "REPLICAS", "MORE FIT", "NEW NODES", "BY PREEMPTING", "STOPPED BY"});
  std::string details;
  for (const auto& [namespace_name, workload, replicas, room] : capacity.workloads) {
    const auto& forced = room.by_preemption;
    add({namespace_name,
         workload,
         std::to_string(replicas),
         {More(room), room.more == 0 ? Style::kBad : Style::kGood},
         NewNodesOf(room.pools),
         forced ? fmt::format("{} ({})", forced->more, Count(forced->victims, "victim")) : "-",
         StoppedBy(room)});
    if (wide || capacity.workloads.size() <= kDetailedWorkloads)
      details +=
          Details(fmt::format("{}/{}: room for {} more", namespace_name, workload, More(room)), room, wide);
  }
  if (capacity.together)
    details += Details(fmt::format("Together: room for {} more of each", More(*capacity.together)),
                       *capacity.together, wide);
  return table.ToString("", wide ? Table::kAll : kListedCapacities) + details + "\n";
}

std::string NeedToText(const NodesNeeded& need, bool wide) {
  const std::string kind = need.pool.empty() ? "like " + need.like : "of pool " + need.pool;
  size_t unhelped = 0;
  for (const Shortfall& shortfall : need.unhelped) unhelped += shortfall.pods;
  std::string verdict = fmt::format(
      "Add {} {}: {}.", Count(need.nodes, "node"), kind,
      unhelped == 0
          ? "then every pod has a place"
          : fmt::format("that helps some pods, but no number of them places the other {}", unhelped));
  if (need.nodes == 0)
    verdict = unhelped == 0 ? fmt::format("Every pod has a place: no node {} is needed.", kind)
                            : fmt::format("No number of nodes {} places another pod.", kind);
  std::string text = Paint(verdict, unhelped == 0 ? Style::kGood : Style::kWarning) + "\n";
  if (need.nodes > 0) {
    text += fmt::format("Without them, {} would wait. They bring {}.\n", Count(need.waiting, "pod"),
                        Count(need.daemon_pods, "DaemonSet pod"));
  }
  if (need.cost && need.nodes > 0) text += fmt::format("They cost {} an hour.\n", FormatCost(*need.cost));
  if (need.victims > 0)
    text += fmt::format("This counts room won by preempting {}.\n", Count(need.victims, "pod"));
  const size_t shown = std::min(need.unhelped.size(), wide ? Table::kAll : kDetailedWorkloads);
  for (size_t i = 0; i < shown; ++i) {
    const Shortfall& one = need.unhelped[i];
    text += "\n" +
            Paint(fmt::format("{}/{}: {} still without a place", one.namespace_name, one.workload,
                              Count(one.pods, "pod")),
                  Style::kBold) +
            "\n" + Obstacles(one);
  }
  if (shown < need.unhelped.size())
    text += fmt::format("\n... and {} more workloads; -o wide lists all\n", need.unhelped.size() - shown);
  return text + "\n";
}

std::string CapacityToText(const Capacity& capacity, bool wide) {
  std::string text = RoomsToText(capacity, wide);
  if (capacity.nodes_needed) text += NeedToText(*capacity.nodes_needed, wide);
  if (text.empty()) return "Nothing was measured.\n";
  return text +
         fmt::format("{}Kubernetes {}, seed {}{}.\n",
                     capacity.workloads.size() > 1 ? "Each row is as if that workload alone grew (" : "",
                     capacity.kubernetes, capacity.seed, capacity.workloads.size() > 1 ? ")" : "");
}

class CapacityCommand : public QuestionCommand {
  Usage Describe() const override {
    return {"capacity", "Count the replicas that still fit, or the nodes that are needed", kCapacityExamples};
  }

  void DeclareQuestion(Usage& usage) override {
    usage.Add("-w,--workload", &question_.workloads,
              "A workload to grow, or a pod to copy; with --pool or --like, =N sets its replicas",
              "[NAMESPACE/][KIND/]NAME[=N]");
    usage.Add("--max", &question_.max, "Count no more replicas than this (default: 1000 without -w)", "N");
    usage.Add("--pool", &question_.pool, "Count the nodes of this NodePool that make everything fit", "NAME");
    usage.Add("--like", &question_.like, "The same, with copies of this node", "NODE");
  }

  int Execute() override { return Answer(MeasureCapacity, question_, "Measuring", CapacityToText); }

  CapacityQuestion question_;
};

}  // namespace

std::unique_ptr<Command> NewCapacityCommand() { return std::make_unique<CapacityCommand>(); }

}  // namespace schedlab::cli
