#include "controllers/workloads/ordinals.h"

#include "api/names.h"
#include "controllers/workloads/managed.h"

namespace schedlab::controllers {

void Ordinals::Update(const cluster::Cluster& cluster, Managed& set) {
  bool is_afresh = false;
  const auto forget = [&] {
    is_afresh = true;
    members_.clear();
    for (std::set<int64_t>* some : {&missing_, &unavailable_, &outdated_, &condemned_}) some->clear();
    first_ = set.object->first_ordinal;
    end_ = first_ + set.object->replicas;
  };
  const auto seat = [&](size_t at) {
    Member& member = set.pods[at];
    if (!member.ordinal) {
      const std::string_view name = cluster.pods()[member.pod].pod->metadata.name;
      member.ordinal = api::ParseWholeNumber(name.substr(name.rfind('-') + 1)).value_or(-1);
    }
    if (*member.ordinal < 0) return;
    if (cluster.Exists(member.pod)) {
      members_.emplace(*member.ordinal, at);
    } else {
      members_.erase({*member.ordinal, at});
    }
    Judge(cluster, set, *member.ordinal);
  };
  watch_.CatchUp(cluster, set, std::ref(forget), std::ref(seat));
  for (int64_t ordinal = first_; is_afresh && ordinal < end_; ++ordinal) {
    if (At(set, ordinal) == nullptr) Judge(cluster, set, ordinal);
  }
}

void Ordinals::Judge(const cluster::Cluster& cluster, const Managed& set, int64_t ordinal) {
  const Member* member = At(set, ordinal);
  const auto note = [&](std::set<int64_t>& some, bool belongs) {
    if (belongs) {
      some.insert(ordinal);
    } else {
      some.erase(ordinal);
    }
  };
  if (ordinal < first_ || ordinal >= end_) return note(condemned_, member != nullptr);
  note(missing_, member == nullptr);
  note(unavailable_, member == nullptr || !cluster.IsAvailable(member->pod));
  note(outdated_, member != nullptr && member->revision != set.object->revision);
}

const Member* Ordinals::At(const Managed& set, int64_t ordinal) const {
  const auto found = members_.lower_bound({ordinal, 0});
  return found != members_.end() && found->first == ordinal ? &set.pods[found->second] : nullptr;
}

std::optional<int64_t> Ordinals::LastCondemned() const {
  return condemned_.empty() ? std::nullopt : std::optional(*condemned_.rbegin());
}

std::vector<PodId> Ordinals::Condemned(const Managed& set) const {
  std::vector<PodId> pods;
  pods.reserve(condemned_.size());
  for (const int64_t ordinal : condemned_) pods.push_back(At(set, ordinal)->pod);
  return pods;
}

}  // namespace schedlab::controllers
