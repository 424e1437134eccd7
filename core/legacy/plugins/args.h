#pragma once

#include <string>
#include <vector>

#include "plugins/node_resources/args.h"

// The arguments that a Policy fills in.
namespace schedlab::plugins {

struct NodeLabelArgs : config::Args {
  std::vector<std::string> present_labels;
  std::vector<std::string> absent_labels;
  std::vector<std::string> present_labels_preference;
  std::vector<std::string> absent_labels_preference;

  std::vector<config::Argument> Members() override {
    return {{"presentLabels", present_labels},
            {"absentLabels", absent_labels},
            {"presentLabelsPreference", present_labels_preference},
            {"absentLabelsPreference", absent_labels_preference}};
  }
  void ValidateIfEnabled(const api::Path& path, api::FieldErrors& errors) const override;
};

struct ServiceAffinityArgs : config::Args {
  std::vector<std::string> affinity_labels;
  std::vector<std::string> anti_affinity_labels_preference;

  std::vector<config::Argument> Members() override {
    return {{"affinityLabels", affinity_labels},
            {"antiAffinityLabelsPreference", anti_affinity_labels_preference}};
  }
};

struct RequestedToCapacityRatioArgs : config::Args {
  ScoringStrategy strategy{.type = "RequestedToCapacityRatio", .shape = std::vector<UtilizationShapePoint>()};

  std::vector<config::Argument> Members() override {
    return {{"shape", *strategy.shape}, {"resources", strategy.resources}};
  }
  void ValidateIfEnabled(const api::Path& path, api::FieldErrors& errors) const override;
};

}  // namespace schedlab::plugins
