#include "controllers/attach_detach.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "api/names.h"
#include "api/well_known.h"
#include "scheduler/scheduler.h"

namespace schedlab::controllers {
namespace {

constexpr int64_t kMaxWaitForUnmountSeconds = 360;

// Such a pod has its disks, whatever else the input says.
bool CameRunning(const api::Pod& pod) {
  return !pod.node_name.empty() && !pod.status.phase.empty() && pod.status.phase != "Pending";
}

// Whether a disk that no pod wants stays on the node, as no kubelet says that it has been unmounted.
bool KeepsDisks(const cluster::NodeTable& nodes, NodeId node) {
  return !nodes.all().Has(node) ||
         (nodes.unreachable().Has(node) &&
          std::ranges::count(nodes[node].taints, api::kTaintOutOfService, &api::Taint::key) == 0);
}

void DeleteAttachment(const Context& context, const plugins::Disk& disk, NodeId node) {
  const auto all = context.cluster.storage().AttachmentsTo(context.cluster.nodes().NameOf(node));
  const auto found = std::ranges::find_if(
      all, [&](const auto& attachment) { return attachment->persistent_volume_name == disk.name; });
  if (found == all.end()) return;
  context.cluster.Delete(api::Object(*found));
  context.scheduler.OnClusterChanged();
}

// `names` are those in the namespace of the pod that is told.
std::string MultiAttachError(const plugins::Disk& disk, const std::vector<std::string>& names,
                             size_t elsewhere) {
  std::vector<std::string> users;
  if (!names.empty()) users.push_back("pod(s) " + api::Join(names, ", "));
  if (elsewhere > 0) users.push_back(fmt::format("{} pod(s) in different namespaces", elsewhere));
  return fmt::format("Multi-Attach error for volume \"{}\" Volume is already {}", disk.name,
                     users.empty() ? "exclusively attached to one node and can't be attached to another"
                                   : "used by " + api::Join(users, " and "));
}

}  // namespace

void AttachDetach::Start(const Context& context) {
  if (context.scheduler_only) return;
  const cluster::Cluster& cluster = context.cluster;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (context.TraitsOf(pod).has_storage && cluster.IsBound(pod)) AddUser(context, pod);
  }
  // One that no pod wants is left as it is until some pod does.
  context.store().ForEach<api::VolumeAttachment>([&](const api::Ref<api::VolumeAttachment>& attachment) {
    const auto volume = cluster.storage().FindVolume(attachment->persistent_volume_name);
    const NodeId node = cluster.nodes().Find(attachment->node_name);
    auto disk = volume ? plugins::DiskOf(cluster.storage(), *volume) : std::nullopt;
    if (!disk || node == cluster::kNoNode) return;
    DiskState& state = disks_.Edit(Intern(std::move(*disk)));
    if (state.holder == cluster::kNoNode) state.holder = node;
  });
  Sync(context);
}

void AttachDetach::OnChange(const Context& context, const store::Change& change) {
  if (context.scheduler_only) return;
  if (const auto* started = std::get_if<store::Start>(&change)) {
    if (!context.PodOf(started->pod).spec->volumes.empty()) came_.push_back(started->pod);
  } else if (const auto* told = std::get_if<store::Terminate>(&change)) {
    // One that never started has no container to wait for.
    if (context.cluster.StateOf(told->pod).awaits_volumes) left_.push_back(told->pod);
  } else if (!store::IsWrite(change)) {
    return;
  } else if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
    if (context.cluster.StateOf(created->id).pinned) came_.push_back(created->id);
  } else if (const auto* deleted = store::Match<store::Delete, api::Pod>(change)) {
    if (HasDisks(deleted->id)) left_.push_back(deleted->id);
  } else if (store::Match<store::Update, api::Node>(change) != nullptr) {
    stale_.insert(stranded_.begin(), stranded_.end());
  }
}

void AttachDetach::Sync(const Context& context) {
  for (const PodId pod : left_) RemoveUser(context, pod);
  for (const PodId pod : came_) {
    if (context.cluster.IsBound(pod) && !HasDisks(pod)) AddUser(context, pod);
  }
  left_.clear();
  came_.clear();
  if (stale_.empty()) return;
  for (const DiskId disk : std::exchange(stale_, {})) {
    Detach(context, disk);
    Attach(disk);
  }
  for (const PodId pod : std::exchange(judged_, {})) Judge(context, pod);
}

AttachDetach::DiskId AttachDetach::Intern(plugins::Disk disk) {
  const size_t hash = api::Hash(disk.key);
  if (const auto known = by_key_->Find(hash, [&](DiskId id) { return disks_[id].disk.key == disk.key; }))
    return *known;
  store::Own(by_key_).Add(hash, disks_.size());
  disks_.Add({std::move(disk)});
  return static_cast<DiskId>(disks_.size() - 1);
}

void AttachDetach::AddUser(const Context& context, PodId pod) {
  const api::Pod& object = context.PodOf(pod);
  const NodeId node = context.cluster.StateOf(pod).node;
  for (uint32_t volume = 0; volume < object.spec->volumes.size(); ++volume) {
    auto disk = plugins::DiskOf(context.cluster.storage(), object, object.spec->volumes[volume]);
    if (!disk) continue;
    const DiskId id = Intern(std::move(*disk));
    while (uses_.size() <= pod) uses_.Add({});
    if (std::ranges::count(uses_[pod], id, &Use::disk) > 0) continue;
    uses_.Edit(pod).push_back({id, volume, node});
    DiskState& state = disks_.Edit(id);
    state.users[node].push_back(pod);
    if (!state.disk.exclusive) continue;
    stale_.insert(id);
    if (!CameRunning(object)) {
      judged_.push_back(pod);
    } else if (state.holder == cluster::kNoNode || !state.users.contains(state.holder)) {
      state.holder = node;
    } else if (state.holder != node) {
      // Pods that run with it on two nodes show that it can be shared.
      state.disk.exclusive = false;
      for (const auto& [other, pods] : state.users) judged_.insert(judged_.end(), pods.begin(), pods.end());
    }
  }
}

void AttachDetach::RemoveUser(const Context& context, PodId pod) {
  if (!HasDisks(pod)) return;
  for (const Use& use : std::exchange(uses_.Edit(pod), {})) {
    DiskState& state = disks_.Edit(use.disk);
    std::erase(state.users[use.node], pod);
    if (!state.users[use.node].empty()) continue;
    state.users.erase(use.node);
    if (state.disk.exclusive) {
      stale_.insert(use.disk);
    } else {
      DeleteAttachment(context, state.disk, use.node);
    }
  }
}

void AttachDetach::Detach(const Context& context, DiskId id) {
  DiskState& state = disks_.Edit(id);
  if (state.forced_detach) context.timers.Cancel(*std::exchange(state.forced_detach, std::nullopt));
  stranded_.erase(id);
  const api::Time since = std::exchange(state.unwanted_since, std::nullopt).value_or(context.now);
  if (state.holder == cluster::kNoNode || state.users.contains(state.holder)) return;
  const api::Time forced = since + api::Duration::Seconds(kMaxWaitForUnmountSeconds);
  if (context.now >= forced || !KeepsDisks(context.cluster.nodes(), state.holder))
    return DeleteAttachment(context, state.disk, std::exchange(state.holder, cluster::kNoNode));
  state.unwanted_since = since;
  stranded_.insert(id);
  // The clock need not run for a disk that nobody waits for.
  if (!state.users.empty()) state.forced_detach = context.SetTimer(forced - context.now, Runs::kAlways, id);
}

// A free disk goes to the node of its oldest pod.
void AttachDetach::Attach(DiskId id) {
  DiskState& state = disks_.Edit(id);
  if (state.holder != cluster::kNoNode || state.users.empty()) return;
  const auto& [node, pods] =
      *std::ranges::min_element(state.users, {}, [](const auto& one) { return one.second.front(); });
  state.holder = node;
  judged_.insert(judged_.end(), pods.begin(), pods.end());
}

const AttachDetach::Use* AttachDetach::MissingDisk(PodId pod) const {
  if (!HasDisks(pod)) return nullptr;
  const auto missing = std::ranges::find_if(uses_[pod], [&](const Use& use) {
    return disks_[use.disk].disk.exclusive && disks_[use.disk].holder != use.node;
  });
  return missing != uses_[pod].end() ? &*missing : nullptr;
}

void AttachDetach::Judge(const Context& context, PodId pod) {
  const bool waits = MissingDisk(pod) != nullptr;
  if (!context.cluster.IsActive(pod) || waits == context.cluster.StateOf(pod).awaits_volumes) return;
  context.cluster.Apply(store::AwaitVolumes{pod, waits});
  if (waits) {
    waited_.insert(pod);
    context.Notify(context.PodOf(pod).metadata, "FailedAttachVolume",
                   ConflictOf(context.cluster, pod)->message);
    return;
  }
  if (IsStranded(context.cluster, pod)) context.cluster.Apply(store::Unready{pod});
  context.Notify(context.PodOf(pod).metadata, "SuccessfulAttachVolume", "Its volumes are attached");
}

std::optional<AttachDetach::Conflict> AttachDetach::ConflictOf(const cluster::Cluster& cluster,
                                                               PodId pod) const {
  const Use* use = cluster.IsActive(pod) ? MissingDisk(pod) : nullptr;
  if (use == nullptr) return std::nullopt;
  const api::Pod& object = *cluster.pods()[pod].pod;
  const DiskState& state = disks_[use->disk];
  const NodeId holder = state.holder;
  const auto holding = state.users.find(holder);
  std::vector<std::string> names;
  size_t elsewhere = 0;
  for (const PodId other : holding != state.users.end() ? holding->second : std::span<const PodId>()) {
    const api::ObjectMeta& metadata = cluster.pods()[other].pod->metadata;
    if (metadata.namespace_name != object.metadata.namespace_name) {
      ++elsewhere;
    } else {
      names.push_back(metadata.name);
    }
  }
  const api::Volume& volume = object.spec->volumes[use->volume];
  const std::string claim = object.ClaimName(volume);
  const cluster::NodeTable& nodes = cluster.nodes();
  const std::string_view plight = !nodes.all().Has(holder)          ? ", which is gone,"
                                  : nodes.unreachable().Has(holder) ? ", which does not answer,"
                                                                    : "";
  return Conflict{MultiAttachError(state.disk, names, elsewhere),
                  fmt::format("the disk of its {} attaches to one node at a time, and {}{} has it{}",
                              claim.empty() ? "volume " + volume.name : "claim " + claim,
                              nodes.NameOf(holder), plight, names.empty() ? "" : " for pod " + names[0]),
                  use->volume};
}

extern const Factory kAttachDetach = Make<AttachDetach>;

}  // namespace schedlab::controllers
