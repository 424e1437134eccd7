#include "lab/demand.h"

#include <map>

#include "api/trace.h"
#include "api/well_known.h"
#include "controllers/arrivals.h"

namespace schedlab::lab {
namespace {

constexpr size_t kSampled = 100;

using Asked = std::map<std::string, int64_t, std::less<>>;

int64_t DevicesClaimed(const api::Pod& pod, const store::Store& store) {
  int64_t count = 0;
  for (const api::PodResourceClaim& claim : pod.spec->resource_claims) {
    const auto model = store.Find<api::ResourceClaimTemplate>(
        pod.metadata.namespace_name, claim.resource_claim_template_name.value_or(""));
    if (!model) continue;
    for (const api::DeviceRequest& request : model->spec->requests) {
      if (request.exactly || !request.first_available.empty())
        count += std::clamp<int64_t>(
            request.exactly ? request.exactly->count : request.first_available[0].count, 1, INT32_MAX);
    }
  }
  return count;
}

Asked AskedBy(api::Pod pod, const simulation::Simulation& simulation) {
  const cluster::Cluster& cluster = simulation.cluster();
  // For its defaults. A refusal is reported when such a pod arrives.
  std::ignore = simulation.server().Admit(cluster.store(), pod);
  cluster::ResourceNames names;
  Asked asked;
  for (const auto [resource, amount] : cluster::Requests::Of(pod, cluster.release(), names).needed) {
    const bool is_device =
        !cluster.devices().empty() && cluster.devices().ClassSupplying(names[resource]) != nullptr;
    asked[is_device ? std::string(kDevices) : names[resource]] += amount;
  }
  if (const int64_t devices = DevicesClaimed(pod, cluster.store()); devices > 0)
    asked[std::string(kDevices)] += devices;
  return asked;
}

// A trace is sampled from end to end.
void Sample(size_t place, const simulation::Simulation& simulation, std::map<Asked, double>& shapes) {
  const api::Ref<api::Load>& load = simulation.input().loads[place];
  const size_t stride = load->trace ? (load->trace->rows.size() / kSampled) + 1 : 1;
  std::map<controllers::PodSize, double> sizes;
  double pods = 0;
  controllers::Arrivals arrivals(load, simulation.input().seed, place);
  for (size_t i = 0; i < kSampled * stride && arrivals.next() != nullptr; ++i, arrivals.Advance()) {
    if (i % stride != 0) continue;
    sizes[arrivals.next()->size] += arrivals.next()->pods;
    pods += arrivals.next()->pods;
  }
  const double all = load->ExpectedPods(api::kMaxLoadSeconds);
  for (const auto& [size, count] : sizes)
    shapes[AskedBy(controllers::DraftLoadPod(*load, size, simulation.input().default_namespace),
                   simulation)] += all * count / pods;
}

}  // namespace

Demand Demand::Of(const simulation::Simulation& simulation) {
  std::map<Asked, double> shapes;
  for (size_t place = 0; place < simulation.input().loads.size(); ++place) Sample(place, simulation, shapes);
  Asked others;
  for (const auto& [asked, pods] : shapes) others.insert(asked.begin(), asked.end());
  // So that a rare request has its figures under every seed.
  for (const api::Ref<api::Load>& load : simulation.input().loads) {
    for (const auto& [name, spread] : load->requests) others[name];
    if (!load->mapping) continue;
    for (const auto& [name, column] : load->mapping->requests) others[name];
  }
  Demand demand{{std::string(api::kCpu), std::string(api::kMemory)}};
  for (const auto& [name, amount] : others) {
    if (!api::Contains(demand.resources, name)) demand.resources.push_back(name);
  }
  demand.largest.resize(demand.resources.size());
  for (const auto& [asked, pods] : shapes) {
    Shape& shape = demand.shapes.emplace_back(Shape{{}, pods});
    for (size_t i = 0; i < demand.resources.size(); ++i) {
      const auto found = asked.find(demand.resources[i]);
      shape.amounts.push_back(found != asked.end() ? found->second : 0);
      demand.largest[i] = std::max(demand.largest[i], shape.amounts.back());
    }
  }
  return demand;
}

}  // namespace schedlab::lab
