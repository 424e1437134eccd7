// Each step is a guess, and stands only if a run of what is left gives the same explanation.
#include "share/cut/cut.h"

#include <fmt/format.h>

#include <climits>

#include "answers/explain/narrate.h"
#include "api/node_pool.h"
#include "document/text.h"
#include "share/cut/folding.h"
#include "share/share.h"

namespace schedlab::share {
namespace {

using Texts = std::set<std::string, std::less<>>;

// By what is run and not by a clock, so that the link is the same everywhere.
constexpr uint64_t kMostBytesTried = 150'000'000;
constexpr uint64_t kBytesOfAnyRun = 100'000;

class Cutter {
 public:
  Cutter(const Run& run, const PodExplanation& explanation, const OnProgress& on_progress)
      : run_(run),
        explanation_(explanation),
        on_progress_(on_progress),
        options_(SharedOptionsOf(run)),
        folder_(*run.simulation(), explanation),
        whole_(PiecesOf(*run.simulation())) {
    const Result result = run.GetResult();
    // The pod may have been asked for by its workload, of which the explanation then has a note.
    gist_ = GistOf(ExplainPod(run, QueryFor(*explanation.pod, result)), result);
    for (const Diagnostic& one : result.diagnostics) known_codes_.insert(one.code);
    for (const auto& manifest : run.input().manifests) {
      if (manifest->is_table)
        tables_.push_back({manifest->source().name(), std::string(manifest->source().text())});
    }
    const PodResult& pod = *explanation.pod;
    own_unit_ =
        fmt::format("{} in {}", pod.workload.empty() ? "pod/" + pod.name : pod.workload, pod.namespace_name);
  }

  std::optional<Cut> Make() && {
    if (Begin()) {
      DropUnits();
      DropPieces();
      LightenBallast();
      DropContainerDetails();
      DropFields();
      for (const bool evenly : {true, false}) {
        if (Try(folder_.FoldNodes(best_, NamedNodes(), evenly))) break;
      }
      Sketch shorter = best_;
      shorter.pieces = WithPlainUids(best_.pieces);
      Try(std::move(shorter));
    }
    if (cancelled_) return std::nullopt;
    const Pieces pieces = folder_.Spell(best_);
    for (const bool as_json : {false, true}) {
      std::vector<File> files = FilesWithTables(pieces, as_json);
      if (!pieces.empty() && Holds(files))
        return Cut{std::move(files), pod_,
                   framework::Counted(pieces.size(), "object") +
                       (pieces.size() < whole_.size() ? fmt::format(" in place of {}", whole_.size())
                                                      : ", with only the fields that matter")};
    }
    return Cut{ScenarioOf(run_).files, explanation_.pod->namespace_name + "/" + explanation_.pod->name,
               "nothing could be left out without changing the explanation"};
  }

 private:
  std::vector<File> FilesWithTables(const Pieces& pieces, bool as_json) const {
    std::vector<File> files = FilesOf(pieces, as_json);
    if (std::ranges::any_of(pieces, [](const Piece& one) { return one.Is("Load"); }))
      files.insert(files.end(), tables_.begin(), tables_.end());
    return files;
  }

  bool Holds(std::vector<File> files) {
    Workspace workspace;
    workspace.SetFiles(std::move(files));
    Run run(workspace, options_);
    run.Finish();
    const Result result = run.GetResult();
    const auto is_new = [&](const Diagnostic& one) {
      return one.severity != Severity::kNote && !known_codes_.contains(one.code);
    };
    if (std::ranges::any_of(result.diagnostics, is_new)) return false;
    const PodExplanation now = answers::ExplainFound(
        run, result, answers::FindPod(run, result, QueryFor(*explanation_.pod, result)));
    if (GistOf(now, result) != gist_) return false;
    pod_ = now.pod->namespace_name + "/" + now.pod->name;
    return true;
  }

  bool may_go_on() const { return !cancelled_ && bytes_tried_ < kMostBytesTried; }

  // Takes it if it holds.
  bool Try(Sketch sketch) {
    cancelled_ |= on_progress_ && !on_progress_(runs_++, 0);
    if (cancelled_) return false;
    std::vector<File> files = FilesWithTables(folder_.Spell(sketch), /*as_json=*/true);
    bytes_tried_ += kBytesOfAnyRun;
    for (const File& file : files) bytes_tried_ += file.text.size();
    if (!Holds(std::move(files))) return false;
    best_ = std::move(sketch);
    return true;
  }

  // Calls `without` for all of them, and for each half of those that cannot go together.
  template <typename T>
  void Bisect(std::span<const T> all, const std::function<bool(std::span<const T>)>& without,
              int depth = INT_MAX) {
    if (all.empty() || !may_go_on() || without(all) || all.size() == 1 || depth == 0) return;
    Bisect(all.first(all.size() / 2), without, depth - 1);
    Bisect(all.subspan(all.size() / 2), without, depth - 1);
  }

  Sketch WithBallast(Pieces pieces) const {
    std::set<std::string> units;
    for (const Piece& piece : pieces) units.insert(piece.unit);
    return {std::move(pieces), folds_ ? folder_.BallastBeside(units) : std::map<std::string, Ballast>()};
  }

  // The classes, claims and volumes that these units name. They stay even if the explanation can do without,
  // so that a fix is tried on the whole pod.
  static std::vector<bool> FindNamed(const Pieces& pieces, const std::set<std::string>& units) {
    Texts names;
    std::vector<bool> named(pieces.size());
    const auto collect = [&](const Piece& piece) {
      CollectTexts(
          piece.value, [](std::string_view key) { return key.ends_with("Name") && key != "nodeName"; },
          names);
    };
    for (const Piece& piece : pieces) {
      if (units.contains(piece.unit)) collect(piece);
    }
    constexpr std::string_view kKinds =
        "PriorityClass RuntimeClass PersistentVolumeClaim PersistentVolume StorageClass ResourceClaim "
        "ResourceClaimTemplate DeviceClass";
    for (bool grew = true; std::exchange(grew, false);) {
      for (size_t i = 0; i < pieces.size(); ++i) {
        if (named[i] || !document::IsOneOf(pieces[i].type.kind, kKinds) || !names.contains(pieces[i].name()))
          continue;
        named[i] = grew = true;
        collect(pieces[i]);
      }
    }
    return named;
  }

  // From the boldest guess to none.
  bool Begin() {
    std::set<std::string> related = folder_.related();
    related.insert(own_unit_);
    const auto guess = [&](const std::set<std::string>& units, bool all_others) {
      const std::vector<bool> named = FindNamed(whole_, units);
      Pieces pieces;
      for (size_t i = 0; i < whole_.size(); ++i) {
        const Piece& piece = whole_[i];
        const bool is_setting = piece.type.api_version == api::kOwnApiVersion ||
                                piece.type.api_version.starts_with(api::kSchedulerGroup);
        if (piece.unit.empty() ? all_others || named[i] || is_setting || piece.Is("Node")
                               : units.contains(piece.unit))
          pieces.push_back(OnlyRead(piece));
      }
      return Try(WithBallast(std::move(pieces)));
    };
    if (guess(related, false) || guess(related, true)) return true;
    folds_ = run_.input().steps.empty();
    for (const Piece& piece : whole_) related.insert(piece.unit);
    return guess(related, true) || Try({whole_});
  }

  void DropUnits() {
    std::set<std::string> distinct;
    for (const Piece& piece : best_.pieces) distinct.insert(piece.unit);
    distinct.erase("");
    distinct.erase(own_unit_);
    const std::vector<std::string> units(distinct.begin(), distinct.end());
    Bisect<std::string>(units, [&](std::span<const std::string> some) {
      Pieces pieces = best_.pieces;
      std::erase_if(pieces, [&](const Piece& piece) { return std::ranges::binary_search(some, piece.unit); });
      return Try(WithBallast(std::move(pieces)));
    });
  }

  void DropPieces() {
    const Pieces all = best_.pieces;
    const std::vector<bool> named = FindNamed(all, {own_unit_});
    std::vector<size_t> loose;
    for (size_t i = 0; i < all.size(); ++i) {
      const bool is_old_set = all[i].Is("ReplicaSet") && all[i].value["spec"]["replicas"].text() == "0";
      if (!named[i] && !all[i].Is("Node") && (all[i].unit != own_unit_ || is_old_set)) loose.push_back(i);
    }
    std::ranges::stable_sort(loose, {}, [&](size_t i) { return all[i].type.kind; });
    std::vector<bool> gone(all.size());
    Bisect<size_t>(loose, [&](std::span<const size_t> some) {
      std::vector<bool> going = gone;
      for (const size_t i : some) going[i] = true;
      Sketch sketch{.on_nodes = best_.on_nodes};
      for (size_t i = 0; i < all.size(); ++i) {
        if (!going[i]) sketch.pieces.push_back(all[i]);
      }
      if (!Try(std::move(sketch))) return false;
      gone = going;
      return true;
    });
  }

  void LightenBallast() {
    if (best_.on_nodes.empty() || Try({best_.pieces})) return;
    // Those whose eviction the explanation does not weigh may as well be firm.
    std::vector<std::string> nodes;
    for (const auto& [node, ballast] : best_.on_nodes) {
      if (!ballast.yielding.empty()) nodes.push_back(node);
    }
    Bisect<std::string>(
        nodes,
        [&](std::span<const std::string> some) {
          Sketch sketch = best_;
          for (const std::string& node : some) {
            Ballast& ballast = sketch.on_nodes[node];
            for (const auto& [name, amount] : std::exchange(ballast.yielding, {}))
              ballast.firm[name] += amount;
            ballast.lowest_priority = 0;
          }
          return Try(std::move(sketch));
        },
        /*depth=*/4);
  }

  void DropContainerDetails() {
    constexpr std::string_view kDetails =
        "args command env envFrom imagePullPolicy lifecycle livenessProbe readinessProbe startupProbe "
        "volumeMounts";
    Sketch sketch = best_;
    for (Piece& piece : sketch.pieces) {
      piece = Keeping(piece, [&](const std::string& path) {
        const size_t key = path.rfind('/') + 1;
        return !std::string_view(path).substr(0, key).ends_with("ontainers/") ||
               !document::IsOneOf(std::string_view(path).substr(key), kDetails);
      });
    }
    Try(std::move(sketch));
  }

  // By the explanation or by another object, or as the first of a pool that might grow.
  Texts NamedNodes() const {
    Texts named;
    document::MapPieces(gist_, " ,;()\"=:", [&](std::string_view word) {
      return std::string_view(*named.emplace(word).first);
    });
    for (const Piece& piece : best_.pieces) {
      if (!piece.Is("Node")) CollectTexts(piece.value, [](std::string_view) { return true; }, named);
    }
    const cluster::NodeTable& nodes = run_.simulation()->initial_cluster().nodes();
    for (const autoscaler::Pool& pool :
         explanation_.pools.empty() ? std::vector<autoscaler::Pool>() : run_.simulation()->pools().all()) {
      for (const auto& model : pool.models) {
        if (nodes.Find(model->metadata.name) != cluster::kNoNode) named.insert(model->metadata.name);
      }
    }
    return named;
  }

  // The spec of all but a node stays whole, for the same reason as what it names.
  static void ListFields(document::Value value, const std::string& above, bool of_node,
                         std::set<std::string>& out) {
    for (const document::Value child : value) {
      const std::string path =
          child.key().empty() ? above : (above.empty() ? "" : above + "/") + std::string(child.key());
      const bool is_needed = document::IsOneOf(
          path,
          "metadata/name metadata/namespace metadata/uid metadata/ownerReferences status/allocatable/cpu "
          "status/allocatable/memory status/allocatable/pods status/phase "
          "metadata/labels/kubernetes.io/hostname");
      if (is_needed ||
          (above.empty() && path != "metadata" && path != "status" && !(of_node && path == "spec")))
        continue;
      if (document::IsOneOf(path,
                            "metadata status spec metadata/labels metadata/annotations status/allocatable")) {
        ListFields(child, path, of_node, out);
      } else {
        out.insert(path);
      }
    }
  }

  void DropFields() {
    const Texts named = NamedNodes();
    const auto scope_of = [&](const Piece& piece) {
      return std::string(piece.type.kind) +
             (piece.Is("Node") && named.contains(piece.name()) ? " named" : "");
    };
    using Field = std::pair<std::string, std::string>;  // Its scope and its path.
    std::set<Field> distinct;
    for (const Piece& piece : best_.pieces) {
      std::set<std::string> paths;
      if (piece.IsObject()) ListFields(piece.value, "", piece.Is("Node"), paths);
      for (const std::string& path : paths) {
        // The labels of a pod tie it to its workload and its budget.
        if (piece.unit != own_unit_ || !path.starts_with("metadata/labels"))
          distinct.emplace(scope_of(piece), path);
      }
    }
    const std::vector<Field> fields(distinct.begin(), distinct.end());
    Bisect<Field>(fields, [&](std::span<const Field> some) {
      Sketch sketch = best_;
      for (Piece& piece : sketch.pieces) {
        const std::string scope = scope_of(piece);
        if (scope < some.front().first || scope > some.back().first) continue;
        piece = Keeping(piece, [&](const std::string& path) {
          return !std::ranges::binary_search(some, Field(scope, path)) ||
                 (piece.unit == own_unit_ && path.starts_with("metadata/labels"));
        });
      }
      return Try(std::move(sketch));
    });
  }

  const Run& run_;
  const PodExplanation& explanation_;
  const OnProgress& on_progress_;
  RunOptions options_;
  Folder folder_;
  Pieces whole_;
  std::vector<File> tables_;
  std::string gist_;
  std::string own_unit_;
  std::set<std::string> known_codes_;

  Sketch best_;
  std::string pod_;    // Its name in the last run that held.
  bool folds_ = true;  // Whether pods that are left out leave ballast.
  size_t runs_ = 0;
  uint64_t bytes_tried_ = 0;
  bool cancelled_ = false;
};

}  // namespace

std::optional<Cut> CutDown(const Run& run, const PodExplanation& explanation, const OnProgress& on_progress) {
  return Cutter(run, explanation, on_progress).Make();
}

}  // namespace schedlab::share
