// A pod that admission does not take. Each plugin is asked again, so that no message need be read.
#include <fmt/format.h>

#include "answers/fixes/causes/lead.h"
#include "api/quota_usage.h"
#include "apiserver/admission/plugins.h"
#include "apiserver/admission/pod_security.h"
#include "apiserver/admission/resource_quota.h"
#include "apiserver/admission/service_account.h"
#include "apiserver/replica_failure.h"

namespace schedlab::fixes {
namespace {

constexpr std::string_view kLabelEnforce = "pod-security.kubernetes.io/enforce";

class RefusalExam {
 public:
  RefusalExam(const Subject& subject, api::Pod pod, const api::Workload* workload)
      : subject_(subject),
        owner_(subject.document),
        store_(subject.cluster().store()),
        pod_(std::move(pod)),
        workload_(workload) {
    pod_.metadata.kind = "Pod";
    pod_.metadata.namespace_name = owner_.namespace_name;
    if (pod_.metadata.name.empty()) pod_.metadata.name = "template";
    written_ = pod_.spec;
    std::ignore = subject.simulation.server().Admit(store_, pod_);
  }

  // In the order of the plugins.
  Lead Examine() && {
    const api::PodSpec& spec = *pod_.spec;
    if (!spec.priority_class_name.empty() && !store_.Find<api::PriorityClass>({}, spec.priority_class_name)) {
      MendName<api::PriorityClass>("priorityClassName", spec.priority_class_name);
    } else if (spec.runtime_class_name && !store_.Find<api::RuntimeClass>({}, *spec.runtime_class_name)) {
      MendName<api::RuntimeClass>("runtimeClassName", *spec.runtime_class_name);
    } else if (apiserver::ValidateServiceAccount(store_, pod_)) {
      MendAccount();
    } else if (!MendLimitsBelowRequests()) {
      if (apiserver::ValidateLimits(store_, pod_)) {
        MendRanges();
      } else if (apiserver::ValidatePodSecurity(store_, subject_.cluster().release(), pod_)) {
        MendSecurity();
      } else {
        MendQuotas();
      }
    }
    for (Remedy& remedy : lead_.remedies) {
      if (remedy.document.stored() && remedy.document.value != owner_.value) LiftFailures(remedy);
    }
    return std::move(lead_);
  }

 private:
  // Once its cause is edited out of the dump, a ReplicaFailure would be believed as one of an unknown cause.
  void LiftFailures(Remedy& remedy) const {
    std::vector<Operation> lifted;
    store_.ForEach<api::Workload>([&](const api::Ref<api::Workload>& workload) {
      if (workload->metadata.namespace_name != owner_.namespace_name || workload->unexplained_refusal ||
          !apiserver::ReplicaFailureOf(*workload).exists())
        return;
      if (const auto document = subject_.documents.Of(workload->metadata); document && document->stored())
        lifted.push_back({Operation::Kind::kSet, document->value, "status.conditions", "[]"});
    });
    remedy.sized = [sized = remedy.sized, lifted](size_t size) {
      Change change = sized(size);
      change.operations.insert(change.operations.end(), lifted.begin(), lifted.end());
      return change;
    };
  }

  void Offer(std::string family, int cost, const Document& document, Change change, std::string risk = {}) {
    if (change.operations.empty()) return;
    std::string key = change.title;
    lead_.remedies.push_back(
        Remedy::Of(std::move(family), std::move(key), cost, document, std::move(change)));
    lead_.remedies.back().risk = std::move(risk);
  }

  // Visits those that the document has, as admission leaves them, each with its field.
  void ForEachContainer(const auto& visit) const {
    for (const bool init : {false, true}) {
      const auto& written = init ? written_->init_containers : written_->containers;
      for (const api::Container& one : init ? pod_.spec->init_containers : pod_.spec->containers) {
        if (std::ranges::count(written, one.name, &api::Container::name) > 0)
          visit(one, fmt::format("{}[name={}]", init ? "initContainers" : "containers", one.name));
      }
    }
  }

  template <typename T>
  void MendName(const std::string& field, const std::string& name) {
    std::vector<std::string_view> names;
    store_.ForEach<T>([&](const api::Ref<T>& one) {
      if (one->metadata.namespace_name.empty() || one->metadata.namespace_name == owner_.namespace_name)
        names.emplace_back(one->metadata.name);
    });
    const std::string_view meant = document::Closest(name, names);
    lead_.Add(pod_.metadata, "spec." + field,
              fmt::format("There is no {} {}{}.", T::kKind.name, name,
                          meant.empty() ? "" : fmt::format(", but there is {}", meant)));
    if (!meant.empty())
      Offer(field, cost::kSlip, owner_,
            {fmt::format("Change the {} of {} to {}", field, owner_.name, meant),
             {owner_.Set(field, Quoted(meant))}});
    Offer("no " + field, cost::kGiveUp, owner_,
          {fmt::format("Remove the {} of {}", field, owner_.name), {owner_.Remove(field)}},
          fmt::format("It then runs without what that {} was to give it.", T::kKind.name));
  }

  void MendAccount() {
    const std::string name(pod_.spec->ServiceAccountName());
    MendName<api::ServiceAccount>("serviceAccountName", name);
    Offer("account", cost::kMend, owner_,
          {fmt::format("Create the ServiceAccount {} in {}", name, owner_.namespace_name),
           {{Operation::Kind::kAddAfter, owner_.value, "",
             fmt::format("{{apiVersion: v1, kind: ServiceAccount, metadata: {{name: {}, namespace: {}}}}}",
                         Quoted(name), Quoted(owner_.namespace_name))}}},
          "It has no rights until a role is bound to it.");
  }

  // Most often the limit is a LimitRange's default.
  bool MendLimitsBelowRequests() {
    Change change{fmt::format("Raise the limits of {} to its requests", owner_.name)};
    ForEachContainer([&](const api::Container& one, const std::string& field) {
      for (const auto& [name, limit] : one.resources.limits) {
        const api::Quantity request = one.resources.requests.Get(name);
        if (request <= limit) continue;
        if (change.operations.empty()) {
          lead_.Add(pod_.metadata, "spec.containers",
                    fmt::format("The container {} requests {} {}, and its limit is {}{}.", one.name,
                                request.ToString(), name, limit.ToString(),
                                one.origin["resources"]["limits"][name].exists()
                                    ? ""
                                    : ", by the default of a LimitRange"));
        }
        change.operations.push_back(
            owner_.Set(fmt::format("{}.resources.limits[{}]", field, name), Quoted(request.ToString())));
      }
    });
    Offer("limits", cost::kMend, owner_, std::move(change), "It may then use that much.");
    return !lead_.empty();
  }

  void MendRanges() {
    for (const store::ObjectId id : store_.TableOf<api::LimitRange>().InNamespace(owner_.namespace_name)) {
      const api::LimitRange& range = *store_.Get<api::LimitRange>(id);
      const Document document = subject_.documents.Nearest(range.metadata);
      Change fit{fmt::format("Bring the resources of {} within {}", owner_.name, document.name)};
      Change widen{fmt::format("Widen {} to what {} asks for", document.name, owner_.name)};
      for (size_t i = 0; i < range.limits.size(); ++i) {
        if (range.limits[i].type != "Container") continue;
        ForEachContainer([&](const api::Container& one, const std::string& field) {
          for (const bool is_max : {true, false}) {
            for (const auto& [name, bound] : is_max ? range.limits[i].max : range.limits[i].min) {
              for (const auto& [list, amounts] : {std::pair("requests", &one.resources.requests),
                                                  std::pair("limits", &one.resources.limits)}) {
                const api::Quantity* amount = amounts->Find(name);
                if (amount == nullptr || (is_max ? *amount <= bound : *amount >= bound)) continue;
                fit.operations.push_back(owner_.Set(fmt::format("{}.resources.{}[{}]", field, list, name),
                                                    Quoted(bound.ToString())));
                widen.operations.push_back(
                    {Operation::Kind::kSet, document.value,
                     fmt::format("spec.limits[{}].{}[{}]", i, is_max ? "max" : "min", name),
                     Quoted(amount->ToString())});
              }
            }
          }
        });
      }
      if (fit.operations.empty()) continue;
      lead_.Add(
          range.metadata, "spec.limits",
          fmt::format("{} sets the bounds for each container in {}.", document.name, owner_.namespace_name));
      Offer("fit range", cost::kSetting, owner_, std::move(fit),
            "It gets other resources than it was written for.");
      return Offer("widen range", cost::kIntrusive, document, std::move(widen),
                   "That holds for every pod of the namespace.");
    }
  }

  void MendSecurity() {
    const auto home = store_.Find<api::Namespace>({}, owner_.namespace_name);
    const std::string level = home->metadata.labels.Get(kLabelEnforce);
    lead_.Add(
        home->metadata, "metadata.labels",
        fmt::format("The namespace {} enforces the Pod Security Standard {}.", owner_.namespace_name, level));
    if (level != "baseline") {
      Change change{fmt::format("Give {} the securityContext that the standard asks for", owner_.name),
                    {owner_.Set("securityContext.runAsNonRoot", "true"),
                     owner_.Set("securityContext.seccompProfile.type", "RuntimeDefault")}};
      ForEachContainer([&](const api::Container&, const std::string& field) {
        change.operations.push_back(owner_.Set(field + ".securityContext.allowPrivilegeEscalation", "false"));
        change.operations.push_back(owner_.Set(field + ".securityContext.capabilities.drop", "[ALL]"));
      });
      Offer("security", cost::kMend, owner_, std::move(change),
            "Its image must be able to run without root and without capabilities.");
    }
    const Document document = subject_.documents.Nearest(home->metadata);
    const std::vector<std::string> levels = level == "baseline"
                                                ? std::vector<std::string>{"privileged"}
                                                : std::vector<std::string>{"baseline", "privileged"};
    const auto sized = [document, levels](size_t size) {
      return Change{fmt::format("Let {} enforce only {}", document.name, levels[size]),
                    {{Operation::Kind::kSet, document.value,
                      fmt::format("metadata.labels[{}]", kLabelEnforce), levels[size]}}};
    };
    lead_.remedies.push_back({"standard", "", cost::kEvict, document, sized, levels.size()});
    lead_.remedies.back().risk = "Every pod of the namespace may then do what the stricter standard forbade.";
  }

  void MendQuotas() {
    const bool is_incomplete = apiserver::ValidateQuotaConstraints(store_, pod_).has_value();
    for (const store::ObjectId id : store_.quotas().In(owner_.namespace_name)) {
      const api::ResourceQuota& quota = *store_.Get<api::ResourceQuota>(id);
      if (is_incomplete) {
        if (api::IsInScope(pod_, quota)) SpecifyResources(quota);
      } else {
        api::ResourceList each = api::QuotaUsage(pod_, quota);
        for (const api::PersistentVolumeClaim& claim :
             workload_ != nullptr ? workload_->claim_templates : std::vector<api::PersistentVolumeClaim>())
          api::AddTo(each, api::QuotaUsage(claim, quota));
        RaiseQuota(quota, store_.quotas().Used(id), each);
      }
      if (!lead_.empty()) return;
    }
  }

  // With the other of the two where there is one, and else with a small amount.
  void SpecifyResources(const api::ResourceQuota& quota) {
    std::vector<std::string> names;
    Change change;
    for (const auto& entry : quota.hard) {
      const std::string resource = entry.first.substr(entry.first.find('.') + 1);
      if (resource != api::kCpu && resource != api::kMemory) continue;
      const bool is_limit = entry.first.starts_with("limits.");
      ForEachContainer([&](const api::Container& one, const std::string& field) {
        if ((is_limit ? one.resources.limits : one.resources.requests).Has(resource)) return;
        const api::Quantity* request = one.resources.requests.Find(resource);
        change.operations.push_back(
            owner_.Set(fmt::format("{}.resources.{}[{}]", field, is_limit ? "limits" : "requests", resource),
                       request != nullptr      ? Quoted(request->ToString())
                       : resource == api::kCpu ? "100m"
                                               : "128Mi"));
        if (!api::Contains(names, entry.first)) names.push_back(entry.first);
      });
    }
    if (names.empty()) return;
    lead_.Add(quota.metadata, "spec.hard",
              fmt::format("resourcequota/{} limits {}, which each container must then state.",
                          quota.metadata.name, Listed(names, 4)));
    change.title = fmt::format("State {} in each container of {}", Listed(names, 4), owner_.name);
    Offer("specify", cost::kMend, owner_, std::move(change),
          "The amounts are a guess: put in what it needs.");
  }

  void RaiseQuota(const api::ResourceQuota& quota, const api::ResourceList& used,
                  const api::ResourceList& each) {
    const auto total = [used, each](const std::string& name, size_t pods) {
      api::Quantity sum = used.Get(name);
      for (size_t i = 0; i < pods; ++i) sum += each.Get(name);
      return sum;
    };
    const auto exceeded = std::ranges::find_if(
        each, [&](const auto& one) { return total(one.first, 1) > quota.hard.Get(one.first); });
    if (exceeded == each.end()) return;
    const std::string& name = exceeded->first;
    const Document document = subject_.documents.Nearest(quota.metadata);
    lead_.Add(quota.metadata, fmt::format("spec.hard[{}]", name),
              fmt::format("{} allows {} of {}. Of that {} is used, and each pod takes {}.", document.name,
                          quota.hard.Get(name).ToString(), name, used.Get(name).ToString(),
                          exceeded->second.ToString()));
    const auto sized = [document, total, each, hard = quota.hard](size_t size) {
      Change change;
      std::vector<std::string> raised;
      for (const auto& [resource, amount] : each) {
        const api::Quantity needed = total(resource, size + 1);
        if (needed <= hard.Get(resource)) continue;
        raised.push_back(fmt::format("{} to {}", resource, needed.ToString()));
        change.operations.push_back({Operation::Kind::kSet, document.value,
                                     fmt::format("spec.hard[{}]", resource), Quoted(needed.ToString())});
      }
      change.title = fmt::format("Raise {} in {}", Listed(raised, 4), document.name);
      return change;
    };
    constexpr size_t kMostPods = 1000;
    lead_.remedies.push_back({"quota", document.name, cost::kRoom, document, sized,
                              std::min(subject_.waiting + 1, kMostPods), /*exclusive=*/false});
    lead_.remedies.back().risk = "The namespace may then take that much of the cluster.";
    if (!owner_.Is("deployment") || workload_->strategy.type != "RollingUpdate") return;
    Offer("rollout", cost::kAdjust, owner_,
          {fmt::format("Let {} roll out without a surge (maxSurge: 0, maxUnavailable: 1)", owner_.name),
           {{Operation::Kind::kSet, owner_.value, "spec.strategy.rollingUpdate.maxSurge", "0"},
            {Operation::Kind::kSet, owner_.value, "spec.strategy.rollingUpdate.maxUnavailable", "1"}}},
          "One pod fewer serves during each rollout.");
  }

  const Subject& subject_;
  const Document& owner_;
  const store::Store& store_;
  api::Pod pod_;
  const api::Workload* workload_;
  api::Ref<api::PodSpec> written_;
  Lead lead_;
};

}  // namespace

Lead InvestigateRefusal(const Subject& subject, const api::Pod& written, const api::Workload* workload) {
  return RefusalExam(subject, written, workload).Examine();
}

}  // namespace schedlab::fixes
