#include "apiserver/admission/webhook_additions.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"
#include "apiserver/admission/plugins.h"
#include "apiserver/admission/provider_plugins.h"
#include "apiserver/defaults.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using api::Container;
using api::PodSpec;
using api::StringMap;
using Reach = Addition::Reach;

bool IsControllersLabel(std::string_view key) {
  return key.starts_with("batch.kubernetes.io/") ||
         document::IsOneOf(key,
                           "pod-template-hash controller-revision-hash pod-template-generation job-name "
                           "controller-uid statefulset.kubernetes.io/pod-name apps.kubernetes.io/pod-index");
}

// Null if it has none of that name.
template <typename Spec>
auto* ContainerNamed(Spec& spec, std::string_view name) {
  for (auto* list : {&spec.containers, &spec.init_containers}) {
    if (const auto found = std::ranges::find(*list, name, &Container::name); found != list->end())
      return &*found;
  }
  return static_cast<decltype(spec.containers.data())>(nullptr);
}

// Finds in another spec the container of this name. That of a first container is otherwise the first.
struct Counterpart {
  std::string name;
  bool is_first;

  auto* operator()(auto& spec) const {
    auto* named = ContainerNamed(spec, name);
    return named == nullptr && is_first && !spec.containers.empty() ? spec.containers.data() : named;
  }
};

std::string AmountText(std::string_view resource, api::Quantity amount) {
  return api::Mention(resource, api::IsLabelKey) + " " + amount.ToString();
}

// " (cpu 1, memory 1Gi)", or nothing.
std::string RequestsText(const api::ResourceRequirements& resources) {
  std::vector<std::string> amounts;
  for (const auto& [name, amount] : resources.requests) amounts.push_back(AmountText(name, amount));
  return amounts.empty() ? "" : " (" + api::Join(amounts, ", ") + ")";
}

// Either list of a container's resources.
struct ResourceSide {
  std::string_view word;
  api::ResourceList api::ResourceRequirements::* list;
};
constexpr auto kResourceSides = std::to_array<ResourceSide>(
    {{"request", &api::ResourceRequirements::requests}, {"limit", &api::ResourceRequirements::limits}});

bool EveryContainerUses(std::string_view resource) {
  return resource == api::kCpu || resource == api::kMemory || resource == api::kEphemeralStorage;
}

class AdditionFinder {
 public:
  AdditionFinder(const Sample& sample, const store::Store& dump, const Settings& settings)
      : sample_(sample),
        settings_(settings),
        pod_(*sample.pod->spec),
        written_(*sample.maker->pod_template->spec),
        limit_ranger_(sample.pod->metadata.annotations.Get(api::kAnnotationLimitRanger)) {
    SetDefaults(written_);
    plain_ = written_;
    // A plugin that would refuse the pod today has nothing to explain.
    api::Pod draft{.metadata = {.kind = "Pod", .namespace_name = sample.pod->metadata.namespace_name}};
    AdmitLimits(dump, draft.metadata, plain_);
    AdmitNamespaceSelector(dump, settings, draft.metadata, plain_);
    RestrictTolerations(dump, settings, draft.metadata, plain_, /*is_new=*/true);
    plain_.runtime_class_name = pod_.runtime_class_name;
    AdmitRuntimeClass(dump, draft.metadata, plain_);
    AdmitProjectSelector(dump, settings, draft, plain_);
  }

  std::vector<Addition> Find() && {
    const auto is_in_pod = [&](const Container& one) { return ContainerNamed(pod_, one.name) != nullptr; };
    if (!std::ranges::all_of(written_.containers, is_in_pod)) return {};
    FindContainers();
    FindVolumes();
    FindNames();
    FindSecurityContexts();
    // These can be changed in a pod that exists.
    if (!sample_.IsEdited()) {
      for (const Container& one : written_.containers) FindAmounts(one);
      for (const Container& one : written_.init_containers) FindAmounts(one);
      FindTolerations();
      FindNodeSelector();
      FindAffinity();
    }
    FindLabels();
    return std::move(found_);
  }

 private:
  std::string TitleOf(const Container& written) const {
    return &written == written_.containers.data() ? "the first container"
                                                  : "the container " + api::Mention(written.name);
  }

  Counterpart CounterpartOf(const Container& written) const {
    return {written.name, &written == written_.containers.data()};
  }

  void FindContainers() {
    for (const Container& one : pod_.containers) {
      AddContainer(one, "container",
                   [](PodSpec& spec, const Container& added) { spec.containers.push_back(added); });
    }
    // Their order counts, as a sidecar runs beside the init containers that follow it.
    std::vector<std::string> ahead;
    bool is_last = false;
    for (const Container& one : pod_.init_containers) {
      is_last |= ContainerNamed(written_, one.name) != nullptr;
      AddContainer(one, one.IsSidecar() ? "sidecar" : "init container",
                   [ahead, is_last](PodSpec& spec, const Container& added) {
                     std::vector<Container>& list = spec.init_containers;
                     const auto is_ahead = [&](const Container& other) {
                       return api::Contains(ahead, other.name);
                     };
                     list.insert(is_last ? list.end() : std::ranges::find_if_not(list, is_ahead), added);
                   });
      if (!is_last) ahead.push_back(one.name);
    }
  }

  void AddContainer(const Container& seen, std::string_view role,
                    std::function<void(PodSpec&, const Container&)> insert) {
    if (ContainerNamed(written_, seen.name) != nullptr) return;
    const Container added = WithoutDefaultAmounts(seen);
    found_.push_back(
        {.kind = Addition::Kind::kContainer,
         .name = fmt::format("the {} {}", role, api::Mention(added.name)),
         .detail = RequestsText(added.resources),
         .about = {added.name},
         .suits = [name = added.name](const StringMap&,
                                      const PodSpec& spec) { return ContainerNamed(spec, name) == nullptr; },
         .add = [added, insert = std::move(insert)](StringMap&, PodSpec& spec) { insert(spec, added); }});
  }

  // LimitRanger's annotation tells of its last run, which is the one after the webhooks:
  // "LimitRanger plugin set: cpu, memory request for container proxy; cpu limit for container proxy".
  Container WithoutDefaultAmounts(Container container) const {
    for (const std::string& phrase : api::Split(limit_ranger_, "; ")) {
      const std::vector<std::string> words = api::Split(phrase, " ");
      if (words.empty() || words.back() != container.name) continue;
      for (const auto& [word, list] : kResourceSides) {
        const auto end = std::ranges::find(words, word);
        for (auto at = words.begin(); end != words.end() && at != end; ++at)
          (container.resources.*list).Erase(std::string_view(*at).substr(0, at->find(',')));
      }
    }
    return container;
  }

  // Only those that the scheduler or Pod Security minds. A claim is its StatefulSet's.
  void FindVolumes() {
    for (const api::Volume& volume : pod_.volumes) {
      const auto suits = [name = volume.name](const StringMap&, const PodSpec& spec) {
        return std::ranges::find(spec.volumes, name, &api::Volume::name) == spec.volumes.end();
      };
      if (!suits({}, written_) || volume.source.members.empty() ||
          document::IsOneOf(volume.source.members[0],
                            "persistentVolumeClaim projected secret configMap downwardAPI emptyDir"))
        continue;
      found_.push_back(
          {.name = fmt::format("the {} volume {}", volume.source.members[0], api::Mention(volume.name)),
           .suits = suits,
           .add = [volume](StringMap&, PodSpec& spec) { spec.volumes.push_back(volume); }});
    }
  }

  void FindNames() {
    const auto has_default_scheduler = [](const StringMap&, const PodSpec& spec) {
      return spec.scheduler_name.empty() || spec.scheduler_name == api::kDefaultSchedulerName;
    };
    if (has_default_scheduler({}, written_) && !has_default_scheduler({}, pod_)) {
      const std::string& name = pod_.scheduler_name;
      found_.push_back({.reach = name == config::kGkeScheduler ? Reach::kCluster : Reach::kWebhook,
                        .name = "the scheduler " + api::Mention(name, api::IsLabelKey),
                        .suits = has_default_scheduler,
                        .add = [name](StringMap&, PodSpec& spec) { spec.scheduler_name = name; }});
    }
    if (!written_.runtime_class_name && pod_.runtime_class_name) {
      const std::string& name = *pod_.runtime_class_name;
      found_.push_back(
          {.name = "the RuntimeClass " + api::Mention(name),
           .suits = [](const StringMap&, const PodSpec& spec) { return !spec.runtime_class_name; },
           .add = [name](StringMap&, PodSpec& spec) { spec.runtime_class_name = name; }});
    }
  }

  void FindSecurityContexts() {
    FindSecurityContext("a security context", written_, pod_, [](auto& spec) { return &spec; });
    for (const auto* list : {&written_.containers, &written_.init_containers}) {
      for (const Container& written : *list) {
        const Container* seen = ContainerNamed(pod_, written.name);
        if (seen == nullptr) continue;
        FindSecurityContext("a security context for " + TitleOf(written), written, *seen,
                            CounterpartOf(written));
      }
    }
  }

  // It holds while the template's own context stays as it is. `scope_in` finds the place for it in a spec.
  template <typename Scope>
  void FindSecurityContext(const std::string& name, const Scope& written, const Scope& seen,
                           const auto& scope_in) {
    const auto same = [](document::Value a, document::Value b) {
      return a.size() + b.size() == 0 || a.IsWrittenLike(b);
    };
    const document::Value before = api::SecurityContextOf(written);
    const document::Value after = api::SecurityContextOf(seen);
    if (same(before, after) || !after.exists()) return;
    found_.push_back(
        {.kind = Addition::Kind::kSecurityContext,
         .name = name,
         .suits =
             [=](const StringMap&, const PodSpec& spec) {
               return scope_in(spec) != nullptr && same(api::SecurityContextOf(*scope_in(spec)), before);
             },
         .add = [=](StringMap&, PodSpec& spec) { scope_in(spec)->injected_security_context = {after}; }});
  }

  void FindAmounts(const Container& written) {
    const Container* seen = ContainerNamed(pod_, written.name);
    if (seen == nullptr) return;
    const api::ResourceRequirements& plain = ContainerNamed(plain_, written.name)->resources;
    std::vector<std::string> replaced;
    for (const ResourceSide& side : kResourceSides) {
      for (const auto& [resource, amount] : seen->resources.*side.list) {
        const api::Quantity* expected = (plain.*side.list).Find(resource);
        if (expected != nullptr && *expected == amount) continue;
        if ((written.resources.*side.list).Has(resource)) {
          replaced.push_back(resource);
        } else if (limit_ranger_.empty() || !EveryContainerUses(resource)) {
          FillInAmount(written, side, resource, amount);
        }
      }
    }
    if (replaced.empty()) return;
    // There is no telling what other amounts in the template would be turned into.
    found_.push_back(
        {.kind = Addition::Kind::kAmount,
         .reach = Reach::kWorkload,
         .name = "other resources for the container " + api::Mention(written.name),
         .detail = RequestsText(seen->resources),
         .about = std::move(replaced),
         .suits =
             [name = written.name, plain](const StringMap&, const PodSpec& spec) {
               const Container* own = ContainerNamed(spec, name);
               return own != nullptr && own->resources == plain;
             },
         .add = [name = written.name, resources = seen->resources](
                    StringMap&, PodSpec& spec) { ContainerNamed(spec, name)->resources = resources; }});
  }

  void FillInAmount(const Container& written, const ResourceSide& side, const std::string& resource,
                    api::Quantity amount) {
    const Counterpart target = CounterpartOf(written);
    found_.push_back(
        {.kind = Addition::Kind::kAmount,
         .name = fmt::format("a {} of {} for {}", side.word, api::Mention(resource, api::IsLabelKey),
                             TitleOf(written)),
         .detail = " (" + amount.ToString() + ")",
         .about = {resource},
         .suits =
             [=](const StringMap&, const PodSpec& spec) {
               return target(spec) != nullptr && !(target(spec)->resources.*side.list).Has(resource);
             },
         .add = [=](StringMap&, PodSpec& spec) { (target(spec)->resources.*side.list)[resource] = amount; }});
  }

  void FindTolerations() {
    const std::vector<api::Toleration> for_devices = ExtendedResourceTolerations(pod_);
    bool shows_plugin = false;
    for (const api::Toleration& one : pod_.tolerations) {
      // Plugins and the DaemonSet controller add those of a node's conditions.
      if (one.key.starts_with("node.kubernetes.io/") || api::Contains(plain_.tolerations, one) ||
          api::Contains(written_.tolerations, one))
        continue;
      if (api::Contains(for_devices, one)) {
        shows_plugin = true;
        continue;
      }
      found_.push_back(
          {.name = "a toleration of " +
                   (one.key.empty() ? "every taint" : api::Mention(one.key, api::IsLabelKey)) +
                   (one.value.empty() ? "" : "=" + api::Mention(one.value, api::IsLabelValue)) +
                   (one.effect.empty() ? "" : ":" + api::Mention(one.effect, api::IsLikeKeyword)),
           .suits = [one](const StringMap&,
                          const PodSpec& spec) { return !api::Contains(spec.tolerations, one); },
           .add = [one](StringMap&, PodSpec& spec) { spec.tolerations.push_back(one); }});
    }
    if (!shows_plugin || Describe(settings_.provider).extended_resource_toleration) return;
    found_.push_back({.reach = Reach::kCluster,
                      .name = "a toleration for each extended resource",
                      .suits =
                          [](const StringMap&, const PodSpec& spec) {
                            return std::ranges::any_of(
                                ExtendedResourceTolerations(spec),
                                [&](const auto& one) { return !api::Contains(spec.tolerations, one); });
                          },
                      .add = [](StringMap&, PodSpec& spec) { TolerateExtendedResources(spec); }});
  }

  void FindNodeSelector() {
    for (const StringMap::Entry& entry : pod_.node_selector) {
      if (plain_.node_selector.Has(entry.first)) continue;
      found_.push_back(
          {.name = "the node selector " + api::Mention(entry.first, api::IsLabelKey),
           .detail = "=" + api::Mention(entry.second, api::IsLabelValue),
           .suits = [entry](const StringMap&,
                            const PodSpec& spec) { return !spec.node_selector.Has(entry.first); },
           .add = [entry](StringMap&, PodSpec& spec) { spec.node_selector[entry.first] = entry.second; }});
    }
  }

  // A rule that the template lacks altogether.
  template <typename T>
  void FindRule(const std::string& name, T PodSpec::* member, const T& seen) {
    if (written_.*member != T() || seen == T()) return;
    found_.push_back(
        {.reach = Reach::kWorkload,
         .name = name,
         .suits = [member](const StringMap&, const PodSpec& spec) { return spec.*member == T(); },
         .add = [member, seen](StringMap&, PodSpec& spec) { spec.*member = seen; }});
  }

  // These are often written for one workload, and name its labels.
  void FindAffinity() {
    if (sample_.maker->metadata.kind != "DaemonSet")
      FindRule("a node affinity", &PodSpec::node_affinity, pod_.node_affinity);
    PodSpec rules = pod_;
    UnmergeLabelKeys(rules);
    FindRule("a pod affinity", &PodSpec::pod_affinity, rules.pod_affinity);
    FindRule("a pod anti-affinity", &PodSpec::pod_anti_affinity, rules.pod_anti_affinity);
    FindRule("spread constraints", &PodSpec::topology_spread_constraints, rules.topology_spread_constraints);
  }

  // Undoes MergeLabelKeys, whose values are those of this pod.
  static void UnmergeLabelKeys(PodSpec& spec) {
    const auto unmerge = [](const std::vector<std::string>& keys,
                            std::optional<api::LabelSelector>& selector) {
      if (!selector) return;
      std::erase_if(selector->match_expressions,
                    [&](const api::Requirement& one) { return api::Contains(keys, one.key); });
    };
    const auto unmerge_term = [&](api::PodAffinityTerm& term) {
      unmerge(term.match_label_keys, term.label_selector);
      unmerge(term.mismatch_label_keys, term.label_selector);
    };
    for (api::PodAffinity* affinity : {&spec.pod_affinity, &spec.pod_anti_affinity}) {
      for (api::PodAffinityTerm& term : affinity->required) unmerge_term(term);
      for (api::WeightedPodAffinityTerm& weighted : affinity->preferred) unmerge_term(weighted.term);
    }
    for (api::TopologySpreadConstraint& one : spec.topology_spread_constraints)
      unmerge(one.match_label_keys, one.label_selector);
  }

  // Anyone can label a pod later, so a label counts only if all the template's pods have it. Its zone and
  // region come from its node.
  void FindLabels() {
    const StringMap& written = sample_.maker->pod_template->metadata.labels;
    for (const StringMap::Entry& label : sample_.pod->metadata.labels) {
      const auto has_it = [&](const api::Pod* pod) {
        const std::string* value = pod->metadata.labels.Find(label.first);
        return value != nullptr && *value == label.second;
      };
      if (written.Has(label.first) || IsControllersLabel(label.first) || label.first == api::kLabelZone ||
          label.first == api::kLabelRegion || !std::ranges::all_of(sample_.siblings, has_it))
        continue;
      const bool is_copied =
          std::ranges::find(written, label.second, &StringMap::Entry::second) != written.end();
      found_.push_back(
          {.kind = Addition::Kind::kLabel,
           .reach = is_copied ? Reach::kWorkload : Reach::kWebhook,
           .name = "the label " + api::Mention(label.first, api::IsLabelKey),
           .detail = "=" + api::Mention(label.second, api::IsLabelValue),
           .about = {label.first},
           .suits = [label](const StringMap& labels, const PodSpec&) { return !labels.Has(label.first); },
           .add = [label](StringMap& labels, PodSpec&) { labels[label.first] = label.second; }});
    }
  }

  const Sample& sample_;
  const Settings& settings_;
  const PodSpec& pod_;
  PodSpec written_;  // The template, with a pod's defaults.
  PodSpec plain_;    // The same after the plugins of Kubernetes and of the provider.
  std::string limit_ranger_;
  std::vector<Addition> found_;
};

}  // namespace

std::vector<Addition> FindAdditions(const Sample& sample, const store::Store& dump,
                                    const Settings& settings) {
  if (sample.maker->pod_template->spec->containers.empty()) return {};
  return AdditionFinder(sample, dump, settings).Find();
}

StringMap LabelsAtCreation(const Sample& sample) {
  StringMap labels = sample.maker->pod_template->metadata.labels;
  for (const auto& [key, value] : sample.pod->metadata.labels) {
    if (IsControllersLabel(key)) labels[key] = value;
  }
  return labels;
}

}  // namespace schedlab::apiserver
