#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "api/names.h"
#include "controllers/controller.h"
#include "framework/random.h"
#include "plugins/volumes/provisioning.h"
#include "scheduler/scheduler.h"

namespace schedlab::controllers {
namespace {

// Of data-web-2, web and 2: so the claims of one replica lie together, and the next replica's in the next
// zone.
std::pair<std::string_view, uint32_t> StemAndOrdinal(std::string_view name) {
  const size_t dash = name.rfind('-');
  const auto ordinal = api::ParseWholeNumber<uint32_t>(name.substr(dash + 1));
  if (dash == std::string_view::npos || !ordinal) return {name, 0};
  name = name.substr(0, dash);
  return {name.substr(name.rfind('-') + 1), *ordinal};
}

template <typename... Kinds>
bool WritesAny(const store::Change& change) {
  return (... || (store::MatchPut<Kinds>(change) != nullptr ||
                  store::Match<store::Delete, Kinds>(change) != nullptr));
}

// Stands for the provisioners of all classes. VolumeBinding makes the volumes that wait for a consumer.
class Provisioner : public Controller {
 public:
  void Start(const Context& context) override {
    random_ = framework::Random(context.seed);
    if (context.scheduler_only) return;
    const store::Table& claims = context.store().TableOf<api::PersistentVolumeClaim>();
    for (store::ObjectId id = 0; id < claims.id_limit(); ++id) {
      if (context.store().Get<api::PersistentVolumeClaim>(id)->spec.volume_name.empty()) asked_.insert(id);
    }
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (context.scheduler_only || !store::IsWrite(change)) return;
    if (const store::Write* claim = store::MatchPut<api::PersistentVolumeClaim>(change)) {
      if (claim->As<api::PersistentVolumeClaim>()->spec.volume_name.empty()) asked_.insert(claim->id);
    } else if (const auto* gone = store::Match<store::Delete, api::PersistentVolumeClaim>(change)) {
      released_.push_back(gone->As<api::PersistentVolumeClaim>()->spec.volume_name);
    } else if (WritesAny<api::StorageClass, api::CsiDriver, api::CsiNode, api::Node>(change)) {
      segments_.clear();
      asked_.merge(refused_);
    }
  }

  void Sync(const Context& context) override {
    if (released_.empty() && asked_.empty()) return;
    for (const std::string& name : std::exchange(released_, {})) {
      const auto volume = context.cluster.storage().FindVolume(name);
      if (volume && plugins::IsProvisioned(*volume)) context.cluster.Delete(volume);
    }
    for (const store::ObjectId id : std::exchange(asked_, {})) {
      const auto claim = context.store().Get<api::PersistentVolumeClaim>(id);
      if (context.store().TableOf<api::PersistentVolumeClaim>().Exists(id) &&
          claim->spec.volume_name.empty() && !Serve(context, *claim))
        refused_.insert(id);
    }
  }

 private:
  using Segments = std::shared_ptr<const std::vector<plugins::Segment>>;

  // Returns false if the claim must be looked at again when the drivers change.
  bool Serve(const Context& context, const api::PersistentVolumeClaim& claim) {
    if (!plugins::AwaitsProvisioner(context.cluster.storage(), claim)) return false;
    const auto storage_class = context.cluster.storage().FindClass(claim.ClassName());
    if (const std::string why = plugins::WhyNotProvisioned(context.cluster, claim); !why.empty()) {
      context.Report(storage_class->metadata.Diagnose(Severity::kWarning, "not-provisioned",
                                                      fmt::format("claim {} {}", claim.metadata.Key(), why),
                                                      "provisioner"));
      return false;
    }
    if (context.cluster.storage().DelaysBinding(claim)) return true;
    plugins::Provision(context.cluster, claim, Choose(context, *storage_class, claim));
    context.scheduler.OnClusterChanged();
    return true;
  }

  const plugins::Segment& Choose(const Context& context, const api::StorageClass& storage_class,
                                 const api::PersistentVolumeClaim& claim) {
    Segments& segments = segments_[storage_class.metadata.name];
    if (!segments) {
      segments = std::make_shared<const std::vector<plugins::Segment>>(
          plugins::SegmentsOf(context.cluster, storage_class));
    }
    if (segments->size() == 1) return segments->front();
    // A real provisioner starts from a hash of the stem. Here no answer may hang on how things are named.
    const auto [stem, ordinal] = StemAndOrdinal(claim.metadata.name);
    const auto [first, is_new] = draws_.try_emplace(std::string(stem));
    if (is_new) first->second = random_.Below(1U << 30);
    const plugins::Segment& chosen = (*segments)[(first->second + ordinal) % segments->size()];

    std::vector<std::string> values;
    values.reserve(chosen.match_expressions.size());
    for (const api::Requirement& one : chosen.match_expressions) values.push_back(one.values[0]);
    context.Report(storage_class.metadata.Diagnose(
        Severity::kNote, "drawn-zone",
        fmt::format("StorageClass {} does not wait for the pod, so its driver chooses among {} places for a "
                    "volume: this seed put that of claim {} in {}; with volumeBindingMode: "
                    "WaitForFirstConsumer the volume follows the pod",
                    storage_class.metadata.name, segments->size(), claim.metadata.Key(),
                    api::Join(values, ", ")),
        "volumeBindingMode"));
    return chosen;
  }

  std::set<store::ObjectId> asked_;
  std::set<store::ObjectId> refused_;
  std::vector<std::string> released_;         // The volumes of deleted claims.
  std::map<std::string, Segments> segments_;  // By class.
  std::map<std::string, uint64_t> draws_;     // By stem.
  framework::Random random_{0};
};

}  // namespace

extern const Factory kProvisioner = Make<Provisioner>;

}  // namespace schedlab::controllers
