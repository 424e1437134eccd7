#include <fmt/format.h>

#include <algorithm>

#include "answers/nodes.h"
#include "api/names.h"
#include "cli/commands.h"
#include "cli/prose.h"
#include "cli/question_command.h"
#include "cli/table.h"

namespace schedlab::cli {
namespace {

constexpr const char* kNodesExamples = R"(Examples:
  schedlab nodes dump.json
  schedlab nodes pools.yaml manifests/ --pool general -o wide

Exit status: 0 if it ran; 2 if input was refused.)";

constexpr size_t kListedUsages = 20;

std::string ShareOf(int64_t part, int64_t whole) {
  return whole <= 0 ? "-"
                    : fmt::format("{:.0f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string HeadingOfPool(const PoolUsage& pool) {
  std::string text =
      fmt::format("{}: {}", pool.name.empty() ? "In no pool" : pool.name, Count(pool.nodes, "node"));
  if (pool.min) text += fmt::format(", of {} to {}", *pool.min, *pool.max);
  if (!pool.min && !pool.managed_by.empty()) text += ", by " + pool.managed_by;
  if (pool.cost && pool.nodes > 0)
    text +=
        fmt::format(", {} an hour, of which {} is idle", FormatCost(*pool.cost), FormatCost(*pool.idle_cost));
  return text;
}

std::string PoolUsageToText(const PoolUsage& pool) {
  Table table;
  table.Add({"RESOURCE", "ALLOCATABLE", "REQUESTED", "FREE", "STRANDED"});
  for (const ResourceBalance& one : pool.resources) {
    const auto with_share = [&](int64_t amount) {
      return amount == 0 ? "0"
                         : fmt::format("{} ({})", FormatAmount(one.resource, amount),
                                       ShareOf(amount, one.allocatable));
    };
    table.Add({one.resource,
               FormatAmount(one.resource, one.allocatable),
               with_share(one.requested),
               with_share(one.free),
               {with_share(one.stranded), one.stranded > 0 ? Style::kWarning : Style::kPlain}});
  }
  return Line("", HeadingOfPool(pool), Style::kBold) + (table.empty() ? "" : table.ToString("  ")) + "\n";
}

// Of all but the slots for pods, of which there are mostly far too many.
std::string ListAmounts(const NodeUsage& node, int64_t ResourceBalance::* amount) {
  std::vector<std::string> parts;
  for (const ResourceBalance& one : node.resources) {
    if (one.*amount > 0 && one.resource != "pods")
      parts.push_back(FormatAmount(one.resource, one.*amount) + " " + one.resource);
  }
  return parts.empty() ? "-" : api::Join(parts, ", ");
}

// Those with the most stranded come first.
std::string NodeUsagesToText(const NodesReport& report, bool wide) {
  std::vector<const NodeUsage*> nodes;
  nodes.reserve(report.nodes.size());
  for (const NodeUsage& node : report.nodes) nodes.push_back(&node);
  std::ranges::stable_sort(nodes, std::greater(), [](const NodeUsage* node) {
    double most = 0;
    for (const ResourceBalance& one : node->resources) {
      if (one.stranded > 0 && one.resource != "pods")
        most = std::max(most, static_cast<double>(one.stranded) / static_cast<double>(one.allocatable));
    }
    return most;
  });
  Table table;
  table.Add({"NODE", "POOL", "CPU", "MEMORY", "PODS", "FREE", "RAN OUT", "STRANDED"});
  for (const NodeUsage* node : nodes) {
    const std::vector<ResourceBalance>& own = node->resources;
    table.Add({node->name, node->pool.empty() ? "-" : node->pool,
               ShareOf(own[0].requested, own[0].allocatable), ShareOf(own[1].requested, own[1].allocatable),
               fmt::format("{}/{}", own[2].requested, own[2].allocatable),
               ListAmounts(*node, &ResourceBalance::free),
               node->ran_out.empty() ? "-" : api::Join(node->ran_out, ", "),
               ListAmounts(*node, &ResourceBalance::stranded)});
  }
  return table.ToString("", wide ? Table::kAll : kListedUsages);
}

std::string NodesToText(const NodesReport& report, bool wide) {
  if (report.pools.empty()) return "There is no node.\n";
  std::string text;
  for (const PoolUsage& pool : report.pools) text += PoolUsageToText(pool);
  if (!report.nodes.empty()) text += NodeUsagesToText(report, wide) + "\n";
  return text + fmt::format("{}{} (Kubernetes {}, seed {}).\n", Count(report.nodes.size(), "node"),
                            report.cost ? ", " + FormatCost(*report.cost) + " an hour" : "",
                            report.kubernetes, report.seed);
}

class NodesCommand : public QuestionCommand {
  Usage Describe() const override {
    return {"nodes", "Show what is requested, free and stranded in each pool and on each node",
            kNodesExamples};
  }

  void DeclareQuestion(Usage& usage) override {
    usage.Add("--pool", &question_.pool, "Show this pool alone", "NAME");
  }

  int Execute() override { return Answer(MeasureNodes, question_, "Measuring", NodesToText); }

  NodesQuestion question_;
};

}  // namespace

std::unique_ptr<Command> NewNodesCommand() { return std::make_unique<NodesCommand>(); }

}  // namespace schedlab::cli
