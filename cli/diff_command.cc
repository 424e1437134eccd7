#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "answers/diff.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "config/feature_gates.h"

namespace schedlab::cli {
namespace {

constexpr const char* kDiffExamples = R"(Examples:
  schedlab diff dump.json manifests/ --after bin-packing.yaml        # with and without a configuration
  schedlab diff nodes.yaml app/ --before old.yaml --after new.yaml   # two configurations
  schedlab diff old/ new/ -f nodes.yaml                              # two inputs on the same nodes
  schedlab diff nodes.yaml app/ --before-kubernetes 1.33 --after-kubernetes 1.34
  schedlab diff nodes.yaml app/ --after-feature-gates PodLevelResources=false

Both sides read the -f files, then the FILEs, then their own. Without a --before or --after option, give two
FILEs: the one before and the one after. A tie that falls otherwise, and a pod's new name, are not changes.

Exit status: 0 if it ran, whatever differs; 2 if input was refused.)";

constexpr size_t kListedChanges = 40;

Style StyleOfChange(PodChangeKind kind) {
  if (kind == PodChangeKind::kNoLongerFits) return Style::kBad;
  return kind == PodChangeKind::kNewlyFits ? Style::kGood : Style::kPlain;
}

std::string Where(const std::optional<Standing>& standing) {
  if (!standing) return "-";
  return standing->node.empty() ? standing->status : standing->node;
}

// The devices that only this side has, each with as much as tells it from those of the other side.
std::string OwnDevices(const Standing& side, const Standing& other) {
  std::vector<std::string> own;
  std::ranges::set_difference(side.devices, other.devices, std::back_inserter(own));
  const auto request_of = [](std::string_view one) { return one.substr(0, one.find(':')); };
  const auto name_of = [](std::string_view one) { return one.substr(one.rfind('/') + 1); };
  for (std::string& device : own) {
    const std::string_view request = request_of(device);
    if (std::ranges::count(other.devices, request, request_of) == 0) {
      device = fmt::format("{} as {}", name_of(device), request.substr(request.find('/') + 1));
    } else if (std::ranges::count(other.devices, name_of(device), name_of) == 0) {
      device = std::string(name_of(device));
    }
  }
  return own.empty() ? fmt::format("{} with {}", side.node, Count(side.devices.size(), "device"))
                     : side.node + " with " + ListSome(own, 3);
}

std::string NameOf(const PodChange& change) {
  if (change.after && !change.after->name.empty()) return change.after->name;
  return change.before && !change.before->name.empty() ? change.before->name : change.workload;
}

std::string Why(const PodChange& change) {
  std::string text;
  for (const NamedBehaviour& behaviour : change.behaviours)
    text += (text.empty() ? "" : ", ") + behaviour.name;
  return text + (text.empty() || change.reason.empty() ? "" : ": ") + change.reason;
}

std::string BehavioursToText(const std::vector<PodChange>& changes) {
  std::map<std::pair<std::string, std::string_view>, size_t> counts;
  for (const PodChange& change : changes) {
    for (const auto& [name, description, gates] : change.behaviours)
      ++counts[{gates.empty() ? name : fmt::format("{}, by {}", name, fmt::join(gates, " and ")),
                description}];
  }
  std::string text;
  for (const auto& [behaviour, count] : counts)
    text += fmt::format("{} ({}): {}\n\n", behaviour.first, Count(count, "change"), behaviour.second);
  return text;
}

std::string ChangesToText(const std::vector<PodChange>& changes, size_t limit) {
  Table table;
  table.Add({"CHANGE", "NAMESPACE", "POD", "BEFORE", "AFTER", "WHY"});
  std::string messages;
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> told;
  for (const PodChange& change : changes) {
    const bool by_devices = change.kind == PodChangeKind::kOtherDevices;
    table.Add({{ToString(change.kind), StyleOfChange(change.kind)},
               change.namespace_name,
               NameOf(change),
               by_devices ? OwnDevices(*change.before, *change.after) : Where(change.before),
               by_devices ? OwnDevices(*change.after, *change.before) : Where(change.after),
               Why(change)});
    if (change.after && !change.after->message.empty() && told.size() < limit &&
        told.emplace(change.namespace_name, change.workload, change.after->message).second) {
      messages +=
          Printable(fmt::format("{}/{}: {}", change.namespace_name, NameOf(change), change.after->message));
      messages += "\n\n";
    }
  }
  return table.empty() ? "" : table.ToString("", limit) + "\n" + messages;
}

template <typename T>
const T* Find(const std::vector<T>& list, std::string T::* key, std::string_view wanted) {
  const auto found = std::ranges::find(list, wanted, key);
  return found != list.end() ? &*found : nullptr;
}

template <typename T>
std::vector<std::string> KeysOf(const std::vector<T>& before, const std::vector<T>& after,
                                std::string T::* key) {
  std::vector<std::string> keys;
  keys.reserve(before.size());
  for (const T& one : before) keys.push_back(one.*key);
  for (const T& one : after) {
    if (Find(before, key, one.*key) == nullptr) keys.push_back(one.*key);
  }
  return keys;
}

std::string Percent(const ResourceUse* use) {
  if (use == nullptr || use->allocatable == 0) return "-";
  return fmt::format("{:.0f}%",
                     100.0 * static_cast<double>(use->requested) / static_cast<double>(use->allocatable));
}

std::string SideBySide(const DiffSide& before, const DiffSide& after) {
  Table table;
  table.Add({"", "BEFORE", "AFTER"});
  const auto add = [&](const std::string& label, const auto& describe) {
    const std::string was = describe(before);
    const std::string is = describe(after);
    table.Add({label, was, {is, is == was ? Style::kPlain : Style::kBold}});
  };
  if (before.kubernetes != after.kubernetes)
    add("Kubernetes", [](const DiffSide& side) { return side.kubernetes; });
  if (before.feature_gates != after.feature_gates) {
    add("Feature gates", [](const DiffSide& side) {
      return side.feature_gates.empty() ? "default" : config::ToString(side.feature_gates);
    });
  }
  add("Pods placed", [](const DiffSide& side) { return std::to_string(side.cluster.pods); });
  add("Pods without a place", [](const DiffSide& side) { return std::to_string(side.unplaced); });
  if (before.preempted + after.preempted > 0)
    add("Pods preempted", [](const DiffSide& side) { return std::to_string(side.preempted); });
  add("Nodes in use", [](const DiffSide& side) {
    return fmt::format("{} of {}", side.cluster.nodes_in_use, side.cluster.nodes);
  });
  const auto changes = [](const DiffSide& side) { return DescribeNodeChanges(side.pools); };
  if (!changes(before).empty() || !changes(after).empty())
    add("Nodes that came and went",
        [&](const DiffSide& side) { return changes(side).empty() ? "none" : changes(side); });
  if (CostOf(before.pools) || CostOf(after.pools))
    add("Cost of the pools an hour",
        [](const DiffSide& side) { return CostOf(side.pools) ? FormatCost(*CostOf(side.pools)) : "-"; });
  for (const std::string& name :
       KeysOf(before.cluster.resources, after.cluster.resources, &ResourceUse::resource)) {
    add("Requested " + name, [&](const DiffSide& side) {
      const ResourceUse* use = Find(side.cluster.resources, &ResourceUse::resource, name);
      return use == nullptr || use->allocatable == 0
                 ? "-"
                 : fmt::format("{} (fullest node {}%)", Percent(use), use->busiest_percent);
    });
  }
  for (const std::string& name : KeysOf(before.zones, after.zones, &Footprint::zone)) {
    add("Zone " + name, [&](const DiffSide& side) -> std::string {
      const Footprint* zone = Find(side.zones, &Footprint::zone, name);
      if (zone == nullptr) return "-";
      return fmt::format("{} on {} of {}, cpu {}, memory {}", Count(zone->pods, "pod"), zone->nodes_in_use,
                         Count(zone->nodes, "node"),
                         Percent(Find(zone->resources, &ResourceUse::resource, "cpu")),
                         Percent(Find(zone->resources, &ResourceUse::resource, "memory")));
    });
  }
  return table.ToString();
}

std::string Totals(const Diff& diff) {
  std::map<PodChangeKind, size_t> counts;
  for (const PodChange& change : diff.changes) ++counts[change.kind];
  std::string text = counts.empty() ? "No effect: " : "";
  for (const auto& [kind, count] : counts) text += fmt::format("{} {}, ", count, ToString(kind));
  text += Count(diff.unchanged, "pod") + " unchanged";
  if (diff.renamed > 0) text += fmt::format(", taking {} for renamed", Count(diff.renamed, "object"));
  return text +
         fmt::format(" (Kubernetes {}{}, seed {}).\n", diff.before->kubernetes,
                     diff.before->kubernetes == diff.after->kubernetes ? "" : " to " + diff.after->kubernetes,
                     diff.before->seed);
}

std::string DiffToText(const Diff& diff, bool wide) {
  if (!diff.before || !diff.after) return "Nothing was compared.\n";
  return ChangesToText(diff.changes, wide ? Table::kAll : kListedChanges) + BehavioursToText(diff.changes) +
         SideBySide(*diff.before, *diff.after) + "\n" + Totals(diff);
}

class DiffCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"diff", "Show what a change of configuration, input or release does to placement",
                kDiffExamples};
    input_.DeclareFiles(usage, /*required=*/false);
    Option& shared = *std::ranges::find(usage.options, "-f,--filename", &Option::names);
    shared.target = &shared_;
    shared.help = "A file or folder for both sides";
    before_.Declare(usage, "before");
    after_.Declare(usage, "after");
    output_.Declare(usage);
    input_.DeclareScheduling(usage);
    return usage;
  }

  int Execute() override {
    if (!before_.given() && !after_.given()) {
      if (input_.paths.size() != 2) {
        return output_.Print({{.code = "usage",
                               .message = "give two FILEs to compare, or say what differs with --before, "
                                          "--after, --after-kubernetes or --after-feature-gates"}},
                             "");
      }
      before_.paths = {input_.paths[0]};
      after_.paths = {input_.paths[1]};
    } else {
      shared_.insert(shared_.end(), input_.paths.begin(), input_.paths.end());
    }
    Diagnostics unreadable;
    const std::vector<File> shared = input_.ReadWithCluster(shared_, unreadable);
    Workspace before;
    SetFiles(before, before_.Read(input_, shared, unreadable));
    Workspace after = before;  // So that what they share is parsed once.
    SetFiles(after, after_.Read(input_, shared, unreadable));
    input_.CheckChartWasRead(unreadable);
    Diff diff =
        *Compare(before, before_.options, after, after_.options, ProgressLine("Scheduling pods").Callback());
    return output_.Print(diff, unreadable, DiffToText);
  }

 private:
  struct Side {
    std::vector<std::string> paths;
    std::string kubernetes;
    config::GateSettings feature_gates;
    RunOptions options;  // Once it has been read.

    void Declare(Usage& usage, const std::string& name) {
      usage.Add("--" + name, &paths, "A file or folder for the " + name + " side alone", "FILE");
      usage.Add("--" + name + "-kubernetes", &kubernetes, "The release of the " + name + " side", "RELEASE");
      usage.Add("--" + name + "-feature-gates", &feature_gates,
                "Feature gates of the " + name + " side alone", "NAME=BOOL,...");
    }
    bool given() const { return !paths.empty() || !kubernetes.empty() || !feature_gates.empty(); }
    std::vector<File> Read(Input& input, std::vector<File> shared, Diagnostics& diagnostics) {
      options = input.Options();
      if (!kubernetes.empty()) options.kubernetes = kubernetes;
      for (const auto& [name, is_on] : feature_gates) options.feature_gates[name] = is_on;
      for (File& file : ReadFiles(paths, options, input.sources, diagnostics))
        shared.push_back(std::move(file));
      return shared;
    }
  };

  Input input_;
  std::vector<std::string> shared_;
  Side before_;
  Side after_;
  Output output_;
};

}  // namespace

std::unique_ptr<Command> NewDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace schedlab::cli
