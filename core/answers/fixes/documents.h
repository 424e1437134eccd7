#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/manifest.h"
#include "document/source.h"
#include "framework/remedy.h"
#include "simulation/input.h"

namespace schedlab::fixes {

using framework::Document;

// Finds the text behind objects, by their names. So it also serves for the objects of an edited run.
class Documents {
 public:
  // `input` must outlive it.
  explicit Documents(const simulation::Input& input);

  // The last that was applied, from a file or by an `apply` step. For a node of a pool, that is the pool.
  std::optional<Document> Of(const api::ObjectMeta& object) const;
  // The same, also for one whose name was generated. If there is none, it has the name and no value.
  Document Nearest(const api::ObjectMeta& object) const;
  std::vector<Document> pools() const;
  // The one in force. Absent if there is none.
  document::Value scenario() const;
  // Nothing for the default one, a Policy, or one in a ConfigMap.
  std::optional<Document> configuration() const;
  const document::Source* SourceOf(document::Value value) const;

 private:
  const simulation::Input& input_;
  std::vector<const api::DecodedObject*> objects_;  // In the order in which they are applied.
  std::vector<api::Manifest> applied_;
  std::vector<const api::Manifest*> latest_first_;
};

}  // namespace schedlab::fixes
