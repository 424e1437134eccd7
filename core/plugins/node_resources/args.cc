#include "plugins/node_resources/args.h"

#include <fmt/format.h>

namespace schedlab::plugins {

void Decode(document::Field field, std::vector<ResourceSpec>& out) {
  document::Decode(field, out);
  if (out.empty()) out = ScoringStrategy().resources;
}

void Decode(document::Field field, ResourceSpec& out) {
  field.Read({{"name", out.name}, {"weight", out.weight}});
  if (out.weight == 0) out.weight = 1;
}

void Decode(document::Field field, UtilizationShapePoint& out) {
  field.Read({{"utilization", out.utilization}, {"score", out.score}});
}

void Decode(document::Field field, ScoringStrategy& out) {
  out.type.clear();  // Only a strategy that is left out altogether has a default type.
  auto ratio = [&](document::Field parameters) { parameters.Read({{"shape", out.shape.emplace()}}); };
  field.Read({{"type", out.type}, {"resources", out.resources}, {"requestedToCapacityRatio", ratio}});
}

void Print(document::Tree& out, std::string_view key, ResourceSpec resource) {
  config::PrintMap(out, key, {{"name", resource.name}, {"weight", resource.weight}});
}

void Print(document::Tree& out, std::string_view key, UtilizationShapePoint point) {
  config::PrintMap(out, key, {{"utilization", point.utilization}, {"score", point.score}});
}

void Print(document::Tree& out, std::string_view key, const ScoringStrategy& strategy) {
  out.Open(key, document::Type::kMap);
  config::Print(out, "type", strategy.type);
  config::Print(out, "resources", strategy.resources);
  if (auto shape = strategy.shape) config::PrintMap(out, "requestedToCapacityRatio", {{"shape", *shape}});
  out.Close();
}

void ValidateShape(const std::vector<UtilizationShapePoint>& shape, const api::Path& path,
                   api::FieldErrors& errors) {
  if (shape.empty()) errors.Required(path, "at least one point must be specified");
  for (size_t i = 1; i < shape.size(); ++i) {
    if (shape[i - 1].utilization < shape[i].utilization) continue;
    errors.Invalid(path.Index(i).Child("utilization"), shape[i].utilization,
                   "values must be sorted in increasing order");
    break;
  }
  for (size_t i = 0; i < shape.size(); ++i) {
    config::ValidateRange(shape[i].utilization, 100, path.Index(i).Child("utilization"), errors);
    config::ValidateRange(shape[i].score, 10, path.Index(i).Child("score"), errors);
  }
}

void ValidateWeights(const ScoringStrategy& strategy, const api::Path& path, api::FieldErrors& errors) {
  for (size_t i = 0; i < strategy.resources.size(); ++i) {
    const ResourceSpec& resource = strategy.resources[i];
    if (resource.weight > 0 && resource.weight <= 100) continue;
    errors.Invalid(path.Child("resources").Index(i).Child("weight"), resource.weight,
                   fmt::format("resource weight of {} not in valid range (0, 100]", resource.name));
  }
}

void ValidateStrategy(const ScoringStrategy& strategy, const api::Path& path, api::FieldErrors& errors) {
  const std::vector<std::string_view> types = {"LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"};
  if (!api::Contains(types, strategy.type)) errors.NotSupported(path.Child("type"), strategy.type, types);
  ValidateWeights(strategy, path, errors);
  if (strategy.shape) {
    ValidateShape(*strategy.shape, path.Child("shape"), errors);
  } else if (strategy.type == "RequestedToCapacityRatio") {
    errors.Required(path.Child("requestedToCapacityRatio"),
                    "type RequestedToCapacityRatio needs a shape; kube-scheduler crashes without one");
  }
}

}  // namespace schedlab::plugins
