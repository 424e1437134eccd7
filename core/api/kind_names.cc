#include "api/kind_names.h"

#include <array>
#include <string>
#include <utility>

#include "api/names.h"

namespace schedlab::api {
namespace {

constexpr auto kShortNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"cj", "CronJob"},
    {"deploy", "Deployment"},
    {"ds", "DaemonSet"},
    {"limits", "LimitRange"},
    {"no", "Node"},
    {"ns", "Namespace"},
    {"pc", "PriorityClass"},
    {"pdb", "PodDisruptionBudget"},
    {"po", "Pod"},
    {"pv", "PersistentVolume"},
    {"pvc", "PersistentVolumeClaim"},
    {"rc", "ReplicationController"},
    {"rs", "ReplicaSet"},
    {"sc", "StorageClass"},
    {"sts", "StatefulSet"},
    {"svc", "Service"},
});

std::string Plural(const std::string& noun) {
  if (noun.ends_with('y')) return noun.substr(0, noun.size() - 1) + "ies";
  return noun + (noun.ends_with('s') ? "es" : "s");
}

}  // namespace

const Kind* KindCalled(std::string_view word) {
  const std::string given = ToLower(word.substr(0, word.find('.')));
  for (const auto& [short_name, kind] : kShortNames) {
    if (given == short_name) return FindKind(kind);
  }
  for (const std::string_view kind : KindNames()) {
    const std::string singular = ToLower(kind);
    if (given == singular || given == Plural(singular)) return FindKind(kind);
  }
  return nullptr;
}

}  // namespace schedlab::api
