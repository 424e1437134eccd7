#include "cluster/resources.h"

#include "api/pod_requests.h"
#include "config/behaviours.h"

namespace schedlab::cluster {
namespace {

api::ResourceList StandIns() {
  api::ResourceList list;
  list[api::kCpu] = api::Quantity::Milli(100);
  list[api::kMemory] = api::Quantity::Units(int64_t{200} << 20);
  return list;
}

Amounts ToAmounts(const api::ResourceList& list, ResourceNames& names) {
  Amounts amounts;
  amounts.reserve(list.size());
  for (const auto& [name, quantity] : list) {
    const auto resource = names.Intern(name);
    if (!resource || *resource == kPods || quantity <= api::Quantity()) continue;
    const auto later = std::ranges::find_if(amounts, [&](const Amount& known) {
      return *resource < kFirstScalarResource && known.resource > *resource;
    });
    amounts.insert(later, {*resource, ResourceNames::AmountOf(*resource, quantity)});
  }
  return amounts;
}

// What a pod took from its node's score while sidecars were taken for init containers, which have ended when
// the containers start.
api::ResourceList NonZeroWithoutSidecars(const api::PodSpec& spec) {
  api::PodSpec running;
  running.containers = spec.containers;
  api::ResourceList most = api::ContainerRequests(running, {.defaults = StandIns()});
  api::ResourceList sidecars;
  for (const api::Container& container : spec.init_containers) {
    api::ResourceList starting = container.resources.requests;
    api::AddTo(starting, sidecars);
    if (container.IsSidecar()) sidecars = starting;
    for (const auto& [name, amount] : StandIns()) {
      if (!starting.Has(name)) starting[name] = amount;
    }
    api::RaiseTo(most, starting);
  }
  api::AddTo(most, spec.overhead);
  return most;
}

// Whether the status holds just what the spec requests, as it does unless a resize is under way.
bool IsSettled(const api::Pod& pod) {
  const auto agrees = [&](const api::Container& container) {
    const api::ResourceList& requests = container.resources.requests;
    const auto differs = [&](const api::ContainerStatus& status) {
      return status.resources && status.name == container.name &&
             (status.resources->requests != requests ||
              (!status.allocated_resources.empty() && status.allocated_resources != requests));
    };
    return std::ranges::none_of(pod.status.container_statuses, differs) &&
           std::ranges::none_of(pod.status.init_container_statuses, differs);
  };
  return !pod.status.resources && std::ranges::all_of(pod.spec->containers, agrees) &&
         std::ranges::all_of(pod.spec->init_containers, agrees);
}

// Whether all four ways agree, as they do for most pods.
bool IsPlain(const api::Pod& pod) {
  const auto states_both = [](const api::Container& container) {
    return container.resources.requests.Has(api::kCpu) && container.resources.requests.Has(api::kMemory);
  };
  const api::PodSpec& spec = *pod.spec;
  return spec.resources.requests.empty() && IsSettled(pod) &&
         std::ranges::all_of(spec.containers, states_both) &&
         std::ranges::all_of(spec.init_containers, states_both);
}

}  // namespace

ResourceNames::ResourceNames() {
  for (const auto name : {api::kCpu, api::kMemory, api::kEphemeralStorage, api::kPods})
    names_.emplace_back(name);
}

std::optional<ResourceId> ResourceNames::Find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      names_, [&](const std::string& known) { return document::IsSameText(known, name); });
  if (found == names_.end()) return std::nullopt;
  return static_cast<ResourceId>(found - names_.begin());
}

std::optional<ResourceId> ResourceNames::Intern(std::string_view name) {
  if (const auto known = Find(name)) return known;
  if (!api::IsScalarResource(name)) return std::nullopt;
  names_.emplace_back(name);
  return static_cast<ResourceId>(names_.size() - 1);
}

int64_t ResourceNames::AmountOf(ResourceId resource, const api::Quantity& quantity) {
  return resource == kCpu ? quantity.MilliValue() : quantity.Value();
}

std::string ResourceNames::Format(ResourceId resource, int64_t amount) const {
  if (resource == kCpu) return api::Quantity::Milli(amount).ToString();
  if (resource != kMemory && resource != kEphemeralStorage && !api::IsHugePageResource(names_[resource])) {
    return std::to_string(amount);
  }
  const std::string binary = api::Quantity::Units(amount, api::Quantity::Format::kBinarySI).ToString();
  const std::string decimal = api::Quantity::Units(amount).ToString();
  return decimal.size() < binary.size() ? decimal : binary;
}

int64_t AmountOf(const Amounts& amounts, ResourceId resource) {
  const auto found = std::ranges::find(amounts, resource, &Amount::resource);
  return found != amounts.end() ? found->value : 0;
}

bool Requests::AreSurelyEqual(const api::Pod& a, const api::Pod& b) {
  const auto ask_alike = [](const api::Container& one, const api::Container& other) {
    return one.resources.requests == other.resources.requests && one.restart_policy == other.restart_policy;
  };
  return (a.spec == b.spec ||
          (std::ranges::equal(a.spec->containers, b.spec->containers, ask_alike) &&
           std::ranges::equal(a.spec->init_containers, b.spec->init_containers, ask_alike) &&
           a.spec->resources.requests == b.spec->resources.requests &&
           a.spec->overhead == b.spec->overhead)) &&
         IsSettled(a) && IsSettled(b);
}

Requests Requests::Of(const api::Pod& pod, const config::Release& release, ResourceNames& names) {
  const api::PodSpec& spec = *pod.spec;
  const bool is_lone = spec.containers.size() == 1 && spec.init_containers.empty() && spec.overhead.empty() &&
                       spec.resources.requests.empty();
  const Amounts needed = is_lone ? ToAmounts(spec.containers[0].resources.requests, names)
                                 : ToAmounts(api::PodRequests(spec), names);
  const bool omits_sidecars = !release.Has(config::Behaviour::kSidecarsInNodeScore) &&
                              std::ranges::any_of(spec.init_containers, &api::Container::IsSidecar);
  if (!omits_sidecars && IsPlain(pod))
    return {needed, AmountOf(needed, kCpu), AmountOf(needed, kMemory), needed, needed};

  const bool by_totals = release.Has(config::Behaviour::kResizeByPodTotals);
  const api::ResourceList held = api::PodRequests(spec, {.status = &pod.status, .by_totals = by_totals});
  api::ResourceList stand_ins = StandIns();
  if (api::HasPodLevelRequests(spec)) {
    for (const auto& [name, quantity] : held) stand_ins.Erase(name);
  }
  const api::ResourceList non_zero = omits_sidecars
                                         ? NonZeroWithoutSidecars(spec)
                                         : api::PodRequests(spec, {&pod.status, stand_ins, by_totals});
  api::ResourceList scored = api::ContainerRequests(spec, {.defaults = StandIns()});
  api::AddTo(scored, spec.overhead);
  return {ToAmounts(held, names), non_zero.Get(api::kCpu).MilliValue(), non_zero.Get(api::kMemory).Value(),
          needed, ToAmounts(scored, names)};
}

}  // namespace schedlab::cluster
