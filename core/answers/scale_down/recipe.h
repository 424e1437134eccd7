#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "answers/census.h"
#include "answers/fixes/documents.h"
#include "answers/scale_down.h"

namespace schedlab::scale_down {

// Writes down how to make a fix's changes: as edits of what the user wrote, as commands for what came from a
// cluster, and as one more file for what the input has no text of.
class Recipe {
 public:
  Recipe(const simulation::Simulation& simulation, const fixes::Documents& documents, ScaleDownFix& fix)
      : simulation_(simulation), documents_(documents), fix_(fix) {}

  void SetFlag(const std::string& name, const std::string& value);
  void SetBounds(const autoscaler::Pool& pool, api::PoolBounds bounds);
  void UnannotateNode(const api::Node& node, std::string_view key);
  // An empty value removes it.
  void AnnotatePods(const answers::Owner& owner, const std::vector<cluster::PodId>& pods,
                    std::string_view key, const std::string& value);
  void SetBudget(const api::PodDisruptionBudget& budget, std::string_view field, int64_t value);
  // Unless it is empty, or has been said.
  void Warn(const std::string& warning);

  void Finish();

 private:
  // An empty value removes the field.
  void Edit(document::Value object, const std::string& path, const std::string& value);

  const simulation::Simulation& simulation_;
  const fixes::Documents& documents_;
  ScaleDownFix& fix_;
  std::map<std::string, editing::EditedText> texts_;
};

}  // namespace schedlab::scale_down
