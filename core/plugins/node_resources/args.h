#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "config/plugin_args.h"

// What the arguments of the plugins that weigh resources are made of.
namespace schedlab::plugins {

struct ResourceSpec {
  std::string name;
  int64_t weight = 1;
};

struct UtilizationShapePoint {
  int32_t utilization = 0;
  int32_t score = 0;
};

struct ScoringStrategy {
  std::string type = "LeastAllocated";  // Or MostAllocated, or RequestedToCapacityRatio.
  std::vector<ResourceSpec> resources = {{"cpu"}, {"memory"}};
  std::optional<std::vector<UtilizationShapePoint>> shape;  // requestedToCapacityRatio.shape
};

// An empty list stands for the default one.
void Decode(document::Field field, std::vector<ResourceSpec>& out);
void Decode(document::Field field, ResourceSpec& out);
void Decode(document::Field field, UtilizationShapePoint& out);
void Decode(document::Field field, ScoringStrategy& out);
void Print(document::Tree& out, std::string_view key, ResourceSpec resource);
void Print(document::Tree& out, std::string_view key, UtilizationShapePoint point);
void Print(document::Tree& out, std::string_view key, const ScoringStrategy& strategy);

// What a valid shape gives for a utilization in percent, as a node's score.
int64_t Interpolate(std::span<const UtilizationShapePoint> shape, int64_t utilization);

void ValidateShape(const std::vector<UtilizationShapePoint>& shape, const api::Path& path,
                   api::FieldErrors& errors);
void ValidateWeights(const ScoringStrategy& strategy, const api::Path& path, api::FieldErrors& errors);
void ValidateStrategy(const ScoringStrategy& strategy, const api::Path& path, api::FieldErrors& errors);

}  // namespace schedlab::plugins
