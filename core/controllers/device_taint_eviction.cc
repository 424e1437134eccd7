#include "controllers/device_taint_eviction.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/well_known.h"
#include "config/behaviours.h"

namespace schedlab::controllers {
namespace {

// Nothing if for ever. Unlike for scheduling, a toleration must name the effect.
std::optional<api::Duration> TimeTolerated(const std::vector<api::Toleration>& tolerations,
                                           const api::DeviceTaint& taint) {
  constexpr int64_t kLongest = int64_t{1} << 32;  // So that it can be added to a time.
  std::optional<int64_t> shortest;
  for (const api::Toleration& one : tolerations) {
    if (one.effect != api::kNoExecute || !one.Tolerates(taint)) continue;
    if (!one.toleration_seconds) return std::nullopt;
    shortest = std::min(shortest.value_or(kLongest), std::max<int64_t>(0, *one.toleration_seconds));
  }
  return api::Duration::Seconds(shortest.value_or(0));
}

bool HasDeviceTaint(const api::ResourceSlice* slice, const api::DeviceTaint& taint) {
  return slice != nullptr && std::ranges::any_of(slice->devices, [&](const api::Device& device) {
           return api::Contains(device.taints, taint);
         });
}

}  // namespace

void DeviceTaintEviction::Start(const Context& context) {
  dormant_ = context.scheduler_only;
  context.store().ForEach<api::ResourceSlice>(
      [&](const auto& slice) { NoteSlice(context, *slice, nullptr); });
  context.store().ForEach<api::DeviceTaintRule>([&](const auto& rule) { NoteTaint(context, rule->taint); });
  NoteAllUsers(context);
}

void DeviceTaintEviction::OnChange(const Context& context, const store::Change& change) {
  if (context.cluster.devices().empty()) return;
  if (const auto* started = std::get_if<store::Start>(&change); started != nullptr && !seen_.empty())
    started_.push_back(started->pod);
  const store::Write* write = store::WriteOf(change);
  if (write == nullptr) return;
  const auto* update = std::get_if<store::Update>(&change);
  if (const auto* slice = write->As<api::ResourceSlice>()) {
    NoteSlice(context, *slice,
              update != nullptr ? std::get<api::Ref<api::ResourceSlice>>(*update->before).get() : nullptr);
  } else if (const auto* rule = write->As<api::DeviceTaintRule>()) {
    if (update == nullptr || std::get<api::Ref<api::DeviceTaintRule>>(*update->before)->taint != rule->taint)
      NoteTaint(context, rule->taint);
    NoteAllUsers(context);
  } else if (const auto* claim = write->As<api::ResourceClaim>()) {
    NoteUsers(context, *claim);
  }
}

void DeviceTaintEviction::OnStep(const Context& context, const StepNotice& step) {
  if (step.waits && std::exchange(dormant_, false)) NoteAllUsers(context);
}

void DeviceTaintEviction::NoteTaint(const Context& context, const api::DeviceTaint& taint) {
  if (taint.effect == api::kNoExecute && context.cluster.release().Has(config::Behaviour::kDeviceTaints))
    seen_[taint.ToString()] = context.now;
}

void DeviceTaintEviction::NoteSlice(const Context& context, const api::ResourceSlice& slice,
                                    const api::ResourceSlice* before) {
  for (const api::Device& device : slice.devices) {
    for (const api::DeviceTaint& taint : device.taints) {
      if (!HasDeviceTaint(before, taint)) NoteTaint(context, taint);
    }
  }
  if (seen_.empty()) return;
  const cluster::Devices& devices = context.cluster.devices();
  for (const api::Device& device : slice.devices) {
    const cluster::DeviceInfo* info = devices.FindDevice(slice.driver, slice.pool.name, device.name);
    if (info == nullptr) continue;
    for (const cluster::DeviceUse::Holder& holder : devices.UseOf(info->id).holders)
      NoteUsers(context, *context.store().Get<api::ResourceClaim>(holder.claim));
  }
  // A device that has gone has no taint.
  if (before != nullptr || !context.store().Find<api::ResourceSlice>({}, slice.metadata.name)) {
    for (const auto& [pod, eviction] : evictions_) unjudged_.push_back(pod);
  }
}

void DeviceTaintEviction::NoteUsers(const Context& context, const api::ResourceClaim& claim) {
  if (seen_.empty()) return;
  for (const api::ResourceClaimConsumerReference& user : claim.status.reserved_for) {
    if (const auto pod =
            context.store().TableOf<api::Pod>().Find({}, claim.metadata.namespace_name, user.name))
      unjudged_.push_back(*pod);
  }
}

void DeviceTaintEviction::NoteAllUsers(const Context& context) {
  if (!seen_.empty())
    context.store().ForEach<api::ResourceClaim>([&](const auto& claim) { NoteUsers(context, *claim); });
}

void DeviceTaintEviction::Sync(const Context& context) {
  if (seen_.empty()) return;
  for (const PodId pod : std::exchange(started_, {})) Judge(context, pod, /*is_new=*/true);
  for (const PodId pod : std::exchange(unjudged_, {})) Judge(context, pod, /*is_new=*/false);
  for (const PodId pod : std::exchange(due_, {})) {
    evictions_.erase(pod);
    context.Stop(pod, PodOutcome::kEvicted, "DeviceTaintManagerEviction",
                 "Device Taint manager: deleting due to NoExecute taint");
  }
}

// The claim for a pod's extended resources does not count.
auto DeviceTaintEviction::EvictionOf(const Context& context, const api::Pod& pod) const
    -> std::optional<Eviction> {
  std::optional<Eviction> first;
  for (const api::PodResourceClaim& entry : pod.spec->resource_claims) {
    const std::string* name = pod.ClaimName(entry);
    const auto claim = name != nullptr
                           ? context.store().Find<api::ResourceClaim>(pod.metadata.namespace_name, *name)
                           : nullptr;
    if (!claim || !claim->status.allocation || !claim->status.IsReservedFor(pod.metadata)) continue;
    for (const api::DeviceRequestAllocationResult& result : claim->status.allocation->results) {
      const cluster::DeviceInfo* device =
          context.cluster.devices().FindDevice(result.driver, result.pool, result.device);
      for (size_t i = 0; device != nullptr && i < device->taint_count(); ++i) {
        const api::DeviceTaint& taint = device->TaintAt(i);
        const auto seen = seen_.find(taint.ToString());
        const auto tolerated = seen != seen_.end() ? TimeTolerated(result.tolerations, taint) : std::nullopt;
        if (!tolerated) continue;
        // The input's clock may lag behind its taints.
        const api::Time time = std::min(taint.time_added.value_or(seen->second), seen->second) + *tolerated;
        if (!first || time < first->time) first = Eviction{time, seen->first, device->Name()};
      }
    }
  }
  return first;
}

void DeviceTaintEviction::Judge(const Context& context, PodId pod, bool is_new) {
  if (dormant_ || !context.cluster.IsActive(pod) || !context.cluster.IsBound(pod)) return;
  std::optional<Eviction> eviction = EvictionOf(context, context.PodOf(pod));
  if (const auto known = evictions_.find(pod); known != evictions_.end()) {
    if (eviction && eviction->time >= known->second.time) return;
    if (known->second.timer) context.timers.Cancel(*known->second.timer);
    if (!known->second.doom.empty()) context.cluster.Apply(store::AwaitVolumes{pod, false});
    evictions_.erase(known);
    due_.erase(pod);
  }
  if (!eviction) return;
  if (eviction->time > context.now) {
    eviction->timer = context.SetTimer(eviction->time - context.now, Runs::kInWaits, pod);
  } else if (is_new && IsInLoop(context, pod, *eviction)) {
    eviction->doom = fmt::format(
        "each pod that gets the device {} is evicted at once for its taint {}, which the claim tolerates "
        "only for "
        "scheduling",
        eviction->device, eviction->taint);
    eviction->timer = context.SetTimer(api::Duration::Seconds(1), Runs::kInWaits, pod);
    context.cluster.Apply(store::Unready{pod});
  } else {
    due_.insert(pod);
  }
  evictions_[pod] = *std::move(eviction);
}

// An owner would make pods for the same device for ever. That goes on only while a step waits.
bool DeviceTaintEviction::IsInLoop(const Context& context, PodId pod, const Eviction& eviction) {
  const api::ObjectMeta& metadata = context.PodOf(pod).metadata;
  const api::OwnerReference* owner = metadata.Controller();
  return owner != nullptr && owner->kind != "Job" &&
         !met_.emplace(fmt::format("{}/{}/{}", metadata.namespace_name, owner->kind, owner->name),
                       eviction.device)
              .second;
}

std::string_view DeviceTaintEviction::WhyDoomed(PodId pod) const {
  const auto found = evictions_.find(pod);
  return found != evictions_.end() ? std::string_view(found->second.doom) : std::string_view();
}

extern const Factory kDeviceTaintEviction = Make<DeviceTaintEviction>;

}  // namespace schedlab::controllers
