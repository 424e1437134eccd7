#include "document/outline.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "document/text.h"

namespace schedlab::document {
namespace {

// Structs, or lists of them, that scheduling does not read.
constexpr auto kUnread = std::to_array<std::string_view>(
    {"dnsConfig", "env", "envFrom", "hostAliases", "imagePullSecrets", "lifecycle", "livenessProbe",
     "readinessProbe", "securityContext", "startupProbe", "volumeMounts"});
// None of those has any of these.
constexpr auto kBuriable = std::to_array<std::string_view>(
    {"affinity", "hostNetwork", "initContainers", "limits", "nodeName", "nodeSelector", "ports",
     "priorityClassName", "requests", "resources", "runtimeClassName", "schedulerName", "tolerations",
     "topologySpreadConstraints", "volumes"});

// More candidates than this are no help.
constexpr size_t kMostHomes = 3;

// A place in an object: its type among the fields that are read, its type in Kubernetes, and its path.
struct Level {
  std::string_view type;
  std::string_view kubernetes;
  std::string path;
};

// Calls `visit` with each field that both tables have there, or with an unnamed one for a list's elements.
void ForEachBelow(const Schemas& read, const Level& level,
                  const std::function<void(const Schema::Field&, Level)>& visit) {
  if (level.type.starts_with("[]")) {
    visit({.often_misplaced = true}, {level.type.substr(2), level.kubernetes.substr(2), level.path + "[]"});
  } else if (const Schema* schema = read.StructIn(level.type)) {
    const Schema* real = KubernetesSchemas().Find(level.kubernetes);  // Null for a map.
    for (const Schema::Field& field : schema->fields) {
      const Schema::Field* theirs = real != nullptr ? real->Find(field.name) : &field;
      const std::string path = level.path + (level.path.empty() ? "" : ".") + std::string(field.name);
      if (theirs != nullptr) visit(field, {field.type, theirs->type, path});
    }
  }
}

// The shallowest maps at or below `top` that have the key. Of two fields of one struct's type, such as
// containers and initContainers, it looks in the first.
std::vector<std::string> FindHomes(const Schemas& read, const Level& top, std::string_view key) {
  std::vector<std::string> found;
  for (std::vector<Level> row = {top}; found.empty() && !row.empty();) {
    for (const Level& level : std::exchange(row, {})) {
      std::set<std::string_view> seen;
      ForEachBelow(read, level, [&](const Schema::Field& field, const Level& below) {
        if (!field.often_misplaced) return;
        if (field.name == key && !key.empty()) found.push_back(level.path);
        if (Has(below.kubernetes, "{}") || seen.insert(below.kubernetes).second) row.push_back(below);
      });
    }
  }
  return found;
}

}  // namespace

std::string HomeOf(const Schemas& read, Value object, Value member) {
  const std::string_view kind = object["kind"].text();
  std::vector<Level> levels = {{kind, KubernetesTypeOf(kind), ""}};
  if (levels[0].kubernetes.empty()) return {};
  const std::string path = PathTo(object, member);
  const std::vector<std::string_view> steps = StepsOf(path);
  // Down to the member's parent, or as far as the fields are read.
  for (size_t i = 0; i + 1 < steps.size() && levels.size() > i; ++i) {
    const Level above = levels[i];
    ForEachBelow(read, above, [&](const Schema::Field& field, Level below) {
      if (field.name.empty()) below.path = fmt::format("{}[{}]", above.path, steps[i]);
      if (field.name.empty() || field.name == steps[i]) levels.push_back(std::move(below));
    });
  }
  std::vector<std::string> homes;
  for (; homes.empty() && !levels.empty(); levels.pop_back())
    homes = FindHomes(read, levels.back(), member.key());
  return homes.size() > kMostHomes ? "" : fmt::to_string(fmt::join(homes, " or "));
}

std::vector<Value> BuriedIn(Value member) {
  std::vector<Value> buried;
  if (member.size() == 0 || std::ranges::find(kUnread, member.key()) == kUnread.end()) return buried;
  const auto search = [&](Value map) {
    for (const Value child : map) {
      if (std::ranges::find(kBuriable, child.key()) != kBuriable.end()) buried.push_back(child);
    }
  };
  if (member.type() == Type::kMap) {
    search(member);
  } else {
    for (const Value element : member) search(element);
  }
  return buried;
}

std::vector<Value> NonStringsIn(Value member) {
  std::vector<Value> found;
  if (member.type() != Type::kList) return found;
  const bool env = member.key() == "env";
  if (!env && member.key() != "args" && member.key() != "command") return found;
  for (const Value element : member) {
    const Value scalar = env ? element["value"] : element;
    if (scalar.type() == Type::kBool || scalar.type() == Type::kNumber) found.push_back(scalar);
  }
  return found;
}

}  // namespace schedlab::document
