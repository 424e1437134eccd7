#include "apiserver/admission/service_account.h"

#include <fmt/format.h>

#include <map>

#include "api/forms.h"
#include "apiserver/admission/plugins.h"

namespace schedlab::apiserver {
namespace {

template <typename T>
bool DumpLists(const store::Store& store) {
  for (store::ObjectId id = 0; id < store.TableOf<T>().id_limit(); ++id) {
    if (store.Get<T>(id)->metadata.IsFromCluster()) return true;
  }
  return false;
}

// Whether the store has all the accounts of the namespace: a dump lists them, or shows that it is new.
bool KnowsAccountsOf(const store::Store& store, std::string_view namespace_name) {
  const auto is_dumped = [&](store::ObjectId id) {
    return store.Get<api::ServiceAccount>(id)->metadata.IsFromCluster();
  };
  if (std::ranges::any_of(store.TableOf<api::ServiceAccount>().InNamespace(namespace_name), is_dumped))
    return true;
  const auto home = store.Find<api::Namespace>({}, namespace_name);
  return (!home || !home->metadata.IsFromCluster()) && DumpLists<api::Namespace>(store) &&
         DumpLists<api::ServiceAccount>(store);
}

// Empty for `default`, and for one that the store has.
std::string_view AbsentAccount(const store::Store& store, std::string_view namespace_name,
                               const api::PodSpec& spec) {
  const std::string_view name = spec.ServiceAccountName();
  return name == "default" || store.Find<api::ServiceAccount>(namespace_name, name) ? "" : name;
}

// Not so if it makes no pod, or the cluster has been running it with that account.
bool BringsAccount(const api::Workload& workload) {
  if (!workload.first_version && workload.metadata.IsFromCluster()) return false;
  const api::Workload& original = workload.first_version ? *workload.first_version : workload;
  return workload.replicas > 0 && !workload.IsCustom() &&
         (!original.metadata.IsFromCluster() || original.pod_template->spec->ServiceAccountName() !=
                                                    workload.pod_template->spec->ServiceAccountName());
}

Diagnostic DoubtAccount(const api::ObjectMeta& object, std::string_view account) {
  const std::string_view above = object.kind == "Pod"       ? ""
                                 : object.kind == "CronJob" ? "spec.jobTemplate.spec.template."
                                                            : "spec.template.";
  return object.Doubt(
      Sway::kWorse, "unknown-service-account",
      fmt::format(
          "its pods are refused unless the ServiceAccount {} exists, and the dump does not list the accounts "
          "of namespace {}; add the output of `kubectl get serviceaccounts -A -o json`",
          api::Mention(account), api::Mention(object.namespace_name)),
      fmt::format("{}spec.serviceAccountName", above));
}

}  // namespace

Verdict ValidateServiceAccount(const store::Store& store, const api::Pod& pod) {
  const std::string& home = pod.metadata.namespace_name;
  if (store.TableOf<api::ServiceAccount>().id_limit() == 0 || store::IsPreexisting(pod)) return std::nullopt;
  const std::string_view absent = AbsentAccount(store, home, *pod.spec);
  if (absent.empty() || !KnowsAccountsOf(store, home)) return std::nullopt;
  return ForbiddenUnnamed(
      pod.metadata, "spec.serviceAccountName",
      fmt::format(R"(error looking up service account {0}/{1}: serviceaccount "{1}" not found)", home,
                  api::Mention(absent)));
}

Diagnostics DoubtServiceAccounts(const store::Store& store, store::PodId end_of_dumped) {
  if (!DumpLists<api::Node>(store)) return {};
  // By namespace and account.
  std::map<std::string_view, std::multimap<std::string_view, const api::ObjectMeta*>> users;
  const auto consider = [&](const api::ObjectMeta& user, const api::PodSpec& spec) {
    if (user.Controller() != nullptr) return;
    const std::string_view absent = AbsentAccount(store, user.namespace_name, spec);
    if (!absent.empty() && !KnowsAccountsOf(store, user.namespace_name))
      users[user.namespace_name].emplace(absent, &user);
  };
  store.ForEach<api::Workload>([&](const api::Ref<api::Workload>& workload) {
    if (BringsAccount(*workload)) consider(workload->metadata, *workload->pod_template->spec);
  });
  for (store::PodId id = end_of_dumped; id < store.TableOf<api::Pod>().id_limit(); ++id) {
    if (!store.TableOf<api::Pod>().Exists(id)) continue;
    if (const api::Pod& pod = *store.Get<api::Pod>(id); !store::IsPreexisting(pod))
      consider(pod.metadata, *pod.spec);
  }
  if (users.empty()) return {};
  store.ForEach<api::Pod>([&](const api::Ref<api::Pod>& pod) {
    const auto found = users.find(pod->metadata.namespace_name);
    if (found != users.end() && store::IsPreexisting(*pod))
      found->second.erase(pod->spec->ServiceAccountName());
  });
  Diagnostics doubts;
  for (const auto& [home, by_account] : users) {
    for (const auto& [account, user] : by_account) doubts.push_back(DoubtAccount(*user, account));
  }
  return doubts;
}

}  // namespace schedlab::apiserver
