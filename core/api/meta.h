#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/flat_map.h"
#include "api/kind.h"
#include "api/time.h"
#include "document/diagnostic.h"

namespace schedlab::api {

// Objects do not change once made, so runs and forks share them.
template <typename T>
using Ref = std::shared_ptr<const T>;

// Where a struct was written, for the fields that few runs read. It does not count when structs are compared.
struct Origin {
  document::Value value;

  document::Value operator[](std::string_view key) const { return value[key]; }
  bool operator==(const Origin& /*other*/) const { return true; }
};

struct OwnerReference {
  std::string api_version;
  std::string kind;
  std::string name;
  std::string uid;
  bool controller = false;
  auto operator<=>(const OwnerReference&) const = default;
};

struct ObjectMeta {
  std::string_view kind;
  document::Value origin;  // The whole object as it was written. Absent for one that a run made.

  std::string name;
  std::string generate_name;
  std::string namespace_name;
  std::string uid;
  StringMap labels;
  StringMap annotations;
  std::vector<OwnerReference> owner_references;
  std::optional<Time> creation_timestamp;
  std::optional<Time> deletion_timestamp;
  document::Value
      last_applied;  // By `kubectl apply`. Absent for an object from a cluster, or that a run made.

  // Whether an API server has admitted it already, as it has all of a dump.
  bool IsFromCluster() const { return !uid.empty(); }
  // namespace/name, or the name alone.
  std::string Key() const;
  // deployment/web in default
  std::string Title() const;
  const OwnerReference* Controller() const;
  // Compares uids where both sides have one, and otherwise kind and name.
  bool IsControlledBy(const ObjectMeta& owner) const;
  // A diagnostic at the place where `field` was written, or the nearest one above it.
  Diagnostic Diagnose(Severity severity, std::string code, std::string message, std::string field = {}) const;
  // A warning that its outcome hangs on something unknown. It must have its namespace.
  Diagnostic Doubt(Sway sway, std::string code, std::string message, std::string field = {}) const;
};

void Decode(document::Field field, ObjectMeta& out);
// For a whole object that has a spec and a status, which the caller reads.
void DecodeEnvelope(document::Field object, ObjectMeta& out);

}  // namespace schedlab::api
