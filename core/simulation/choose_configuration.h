#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "document/tree.h"
#include "simulation/input.h"

namespace schedlab::simulation {

// The ConfigMap that the user points at.
struct ConfigMapReference {
  std::string text;  // [NAMESPACE/]NAME. Empty if there is none.
  Position position;
};

// Of several documents of a kind that a run has only one of, the last counts. The others get a warning.
document::Value Last(const std::vector<document::Value>& documents, Diagnostics& diagnostics);

// Finds the scheduler's configuration or Policy among the manifests, and sets input.configuration unless it
// is refused. A Policy also sets input.legacy.
void ChooseConfiguration(const ConfigMapReference& wanted, std::string_view default_namespace, Input& input);

}  // namespace schedlab::simulation
