#include <fmt/format.h>

#include <cmath>

#include "answers/nodes.h"
#include "answers/savings.h"
#include "api/names.h"
#include "cli/commands.h"
#include "cli/prose.h"
#include "cli/question_command.h"
#include "cli/table.h"

namespace schedlab::cli {
namespace {

constexpr const char* kSavingsExamples = R"(Examples:
  schedlab savings pools.yaml manifests/ --scoring MostAllocated
  schedlab savings pools.yaml manifests/ --size general:cpu=16,memory=64Gi,price=0.768

Exit status: 0 if it ran, even if nothing is saved; 2 if input was refused.)";

// "3 nodes fewer and 1.152 less an hour"
std::string Against(const Packing& is, const Packing& was) {
  std::string text = is.nodes == was.nodes  ? "as many nodes"
                     : is.nodes < was.nodes ? Count(was.nodes - is.nodes, "node") + " fewer"
                                            : Count(is.nodes - was.nodes, "node") + " more";
  if (!is.cost || !was.cost || *was.cost == 0) return text;
  const double change = *is.cost - *was.cost;
  if (FormatCost(std::abs(change)) == FormatCost(0)) return text + ", at the same cost";
  return text + fmt::format(", and {} {} an hour ({:.0f}%)", FormatCost(std::abs(change)),
                            change < 0 ? "less" : "more", 100 * std::abs(change) / *was.cost);
}

std::string PackingsToText(const Savings& savings) {
  Table table;
  const auto add = [&](const std::string& label, const auto& describe) {
    std::vector<Cell> row = {label, describe(*savings.today), describe(*savings.afresh)};
    if (savings.changed) row.emplace_back(describe(*savings.changed));
    table.Add(std::move(row));
  };
  table.Add({"", "TODAY", "AFRESH", savings.changed ? "WITH THE CHANGE" : ""});
  for (size_t i = 0; i < savings.today->pools.size(); ++i) {
    add("Pool " + savings.today->pools[i].name, [&](const Packing& packing) {
      if (i >= packing.pools.size()) return std::string("-");
      const PoolResult& pool = packing.pools[i];
      return std::to_string(pool.nodes) +
             (pool.price ? " (" + FormatCost(*pool.price * static_cast<double>(pool.nodes)) + "/h)" : "");
    });
  }
  add("Nodes", [](const Packing& packing) { return std::to_string(packing.nodes); });
  add("Cpu", [](const Packing& packing) { return fmt::format("{:.0f}", packing.cpu); });
  add("Memory", [](const Packing& packing) { return FormatAmount("memory", packing.memory); });
  if (savings.today->cost)
    add("Cost an hour",
        [](const Packing& packing) { return packing.cost ? FormatCost(*packing.cost) : "-"; });
  add("Pods without a place", [](const Packing& packing) { return std::to_string(packing.unplaced); });
  return table.ToString();
}

std::string SavingsToText(const Savings& savings, bool /*wide*/) {
  if (!savings.afresh) return "Nothing was measured.\n";
  std::string text = PackingsToText(savings) + "\n" +
                     Line("", "Placing the pods afresh, and letting the pools shrink: " +
                                  Against(*savings.afresh, *savings.today) + ".");
  if (savings.changed) {
    text += Line("",
                 fmt::format("With {}: {}.", api::Join(savings.changes, " and "),
                             Against(*savings.changed, *savings.today)),
                 Style::kBold);
    text += Line(
        "", "The change itself, against a fresh start: " + Against(*savings.changed, *savings.afresh) + ".");
  }
  if (const Packing& last = savings.changed ? *savings.changed : *savings.afresh;
      last.unplaced > savings.today->unplaced)
    text += Line("",
                 fmt::format("But {} would have no place.",
                             Count(last.unplaced - savings.today->unplaced, "more pod")),
                 Style::kBad);
  if (!savings.today->cost) text += "To see this in money, give each pool a NodePool with a price.\n";
  return text + fmt::format("Kubernetes {}, seed {}.\n", savings.kubernetes, savings.seed);
}

class SavingsCommand : public QuestionCommand {
  Usage Describe() const override {
    return {"savings", "Place the pods afresh and let the pools shrink, to see what a change would save",
            kSavingsExamples};
  }

  void DeclareQuestion(Usage& usage) override {
    usage.Add("--scoring", &question_.scoring, "Try this scoring strategy of NodeResourcesFit",
              "MostAllocated|LeastAllocated");
    usage.Add("--size", &question_.sizes, "Try this allocatable for a pool's nodes, and perhaps their price",
              "POOL:cpu=N,memory=N[,price=N]");
  }

  int Execute() override {
    return Answer(MeasureSavings, question_, "Placing the pods afresh", SavingsToText);
  }

  SavingsQuestion question_;
};

}  // namespace

std::unique_ptr<Command> NewSavingsCommand() { return std::make_unique<SavingsCommand>(); }

}  // namespace schedlab::cli
