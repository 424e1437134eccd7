#include "controllers/arrivals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "api/names.h"
#include "api/trace.h"
#include "api/type_meta.h"

namespace schedlab::controllers {
namespace {

framework::Random StreamOf(size_t place, uint32_t seed, std::string_view purpose) {
  return framework::Random(api::StableHash(fmt::format("{} {} {}", seed, place, purpose)));
}

// The API server wants a limit equal to the request for what cannot be overcommitted.
void SetRequest(api::Container& container, const std::string& resource, int64_t amount) {
  if (amount == api::Trace::kUnset) return;
  api::ResourceRequirements& resources = container.resources;
  const bool needs_limit = api::IsExtendedResource(resource) || api::IsHugePageResource(resource);
  resources.requests.Erase(resource);
  if (needs_limit) resources.limits.Erase(resource);
  if (amount == 0) return;
  using Format = api::Quantity::Format;
  resources.requests[resource] =
      resource == api::kCpu
          ? api::Quantity::Milli(amount)
          : api::Quantity::Units(amount,
                                 api::IsMeasuredInBytes(resource) ? Format::kBinarySI : Format::kDecimalSI);
  if (needs_limit) resources.limits[resource] = resources.requests[resource];
}

}  // namespace

Arrivals::Arrivals(api::Ref<api::Load> load, uint32_t seed, size_t place)
    : load_(std::move(load)), gaps_(StreamOf(place, seed, "gaps")), sizes_(StreamOf(place, seed, "sizes")) {
  double total = 0;
  for (const double weight : load_->daily) day_.push_back(total += weight);
  for (double& part : day_) part /= total;
  Advance();
}

double Arrivals::TimeOf(double even_seconds) const {
  if (day_.empty()) return even_seconds;
  const double days = std::floor(even_seconds / api::kSecondsOfDay);
  const double share = (even_seconds / api::kSecondsOfDay) - days;
  const size_t part = std::ranges::upper_bound(day_, share) - day_.begin();
  const double before = part > 0 ? day_[part - 1] : 0;
  const double parts = static_cast<double>(part) + ((share - before) / (day_[part] - before));
  return (days + (parts / static_cast<double>(day_.size()))) * api::kSecondsOfDay;
}

void Arrivals::Advance() {
  const api::Load& load = *load_;
  const api::Trace* trace = load.trace.get();
  const api::Trace::Row* row =
      trace != nullptr && count_ < trace->rows.size() ? &trace->rows[count_] : nullptr;
  double time = 0;
  if (trace == nullptr) time = TimeOf(even_seconds_ -= std::log(gaps_.Fraction()) / load.rate);
  if (row != nullptr) time = static_cast<double>(row->arrival);
  ended_ = (trace != nullptr && row == nullptr) || !(time < static_cast<double>(load.length));
  if (ended_) return;

  const auto draw = [&](const api::Spread& spread) {
    const double first = sizes_.Fraction();
    return spread.Draw(first, sizes_.Fraction());
  };
  next_.time = load.start + static_cast<int64_t>(time);
  next_.number = static_cast<int64_t>(++count_);
  next_.duration = load.duration ? draw(*load.duration) : 0;
  next_.pods = load.gang_size ? static_cast<int32_t>(draw(*load.gang_size)) : 1;
  next_.size.amounts.clear();
  for (const auto& [resource, spread] : load.requests) next_.size.amounts.push_back(draw(spread));
  if (row == nullptr) return;
  next_.number = row->line;
  if (row->duration > 0) next_.duration = row->duration;
  if (row->gang_size > 0) next_.pods = row->gang_size;
  next_.size.traits = row->traits;
  for (size_t i = 0; i < load.mapping->requests.size(); ++i)
    next_.size.amounts.push_back(trace->amounts[row->first_amount + i]);
}

api::Pod DraftLoadPod(const api::Load& load, const PodSize& size, std::string_view default_namespace) {
  const api::Pod& model = *load.pod_template;
  auto spec = std::make_shared<api::PodSpec>(*model.spec);
  api::Pod pod{.spec = spec, .node_name = model.node_name, .is_of_load = true};
  api::ObjectMeta& metadata = pod.metadata = {.kind = "Pod", .origin = model.metadata.origin};
  metadata.name = load.metadata.name;
  metadata.namespace_name = default_namespace;
  for (const api::ObjectMeta* named : {&model.metadata, &load.metadata}) {
    if (!named->namespace_name.empty()) metadata.namespace_name = named->namespace_name;
  }
  metadata.labels = model.metadata.labels;
  metadata.labels[api::kLabelLoad] = load.metadata.name;
  metadata.annotations = model.metadata.annotations;
  metadata.owner_references = {{std::string(api::kOwnApiVersion), "Load", load.metadata.name, "", true}};

  auto amount = size.amounts.begin();
  for (const auto& [resource, spread] : load.requests) SetRequest(spec->containers[0], resource, *amount++);
  if (!load.trace) return pod;
  for (const auto& [resource, column] : load.mapping->requests)
    SetRequest(spec->containers[0], resource, *amount++);
  const api::Trace::Traits& traits = load.trace->traits[size.traits];
  for (const auto& [key, value] : traits.labels) metadata.labels[key] = value;
  if (!traits.priority_class_name.empty()) spec->priority_class_name = traits.priority_class_name;
  return pod;
}

}  // namespace schedlab::controllers
