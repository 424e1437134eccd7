#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/manifest.h"
#include "api/meta.h"
#include "document/source.h"
#include "simulation/input.h"

namespace schedlab::fixes {

// An object as the user wrote it.
struct Document {
  document::Value value;
  std::string name;  // As kubectl has it: deployment/web.
  std::string namespace_name;

  // Whether it came from a cluster.
  bool stored() const { return !value["metadata"]["uid"].text().empty(); }
  bool Is(std::string_view kind) const { return name.starts_with(std::string(kind) + "/"); }
  // The path of a field of the pod's spec, in a pod or a workload.
  std::string InSpec(std::string_view field) const;
};

// Finds the text behind objects, by their names. So it also serves for the objects of an edited run.
class Documents {
 public:
  // `input` must outlive it.
  Documents(const simulation::Input& input, std::string default_namespace);

  // The last that was applied, from a file or by an `apply` step. For a node of a pool, that is the pool.
  std::optional<Document> Of(const api::ObjectMeta& object) const;
  std::vector<Document> pools() const;
  // The one in force. Absent if there is none.
  document::Value scenario() const;
  const document::Source* SourceOf(document::Value value) const;

 private:
  const simulation::Input& input_;
  std::string default_namespace_;
  std::vector<const api::DecodedObject*> objects_;  // In the order in which they are applied.
  std::vector<api::Manifest> applied_;
  std::vector<const api::Manifest*> latest_first_;
};

}  // namespace schedlab::fixes
