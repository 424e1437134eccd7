// The remedy of asking for less.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "answers/fixes/remedy.h"
#include "api/pod_requests.h"

namespace schedlab::fixes {
namespace {

using api::Quantity;
using cluster::ResourceId;
using cluster::ResourceNames;

constexpr size_t kMostSharers = 64;
constexpr int64_t kDeepestCut = 10;  // A request is not cut to less than one part in so many.

// Lowers one request of a pod by capping what each of its containers may ask for.
class Capper {
 public:
  Capper(const Patient& patient, ResourceId resource, const ResourceNames& names)
      : document_(patient.document), spec_(patient.pod().spec), resource_(resource), names_(names) {}

  // The highest round cap under which the pod asks for at most `total`. 0 if there is none.
  int64_t CapFor(int64_t total) const {
    int64_t low = 0;
    for (int64_t high = total; low < high;) {
      const int64_t middle = high - ((high - low) / 2);
      if (TotalUnder(middle) <= total) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    const bool bytes = resource_ == cluster::kMemory || resource_ == cluster::kEphemeralStorage;
    const int64_t unit = bytes ? 1 << 20 : resource_ == cluster::kCpu && low > 100 ? 10 : 1;
    return low - (low % unit);
  }

  Change operator()(int64_t cap) const {
    const std::string& name = names_[resource_];
    Change change{fmt::format("Lower the {} request of {} from {} to {}", name, document_.name,
                              names_.Format(resource_, TotalUnder(INT64_MAX)),
                              names_.Format(resource_, TotalUnder(cap)))};
    const auto lower = [&](const api::ResourceRequirements& resources, const std::string& field) {
      if (AmountIn(resources.requests) <= cap &&
          (resources.requests.Has(name) || AmountIn(resources.limits) <= cap))
        return;
      const auto set = [&](std::string_view list) {
        change.operations.push_back({Operation::Kind::kSet, document_.value,
                                     document_.InSpec(fmt::format("{}.{}[{}]", field, list, name)),
                                     names_.Format(resource_, cap)});
      };
      set("requests");
      // These cannot be overcommitted.
      if (resource_ >= cluster::kFirstScalarResource) set("limits");
    };
    lower(spec_->resources, "resources");
    for (const api::Container& one : spec_->containers)
      lower(one.resources, fmt::format("containers[name={}].resources", one.name));
    for (const api::Container& one : spec_->init_containers)
      lower(one.resources, fmt::format("initContainers[name={}].resources", one.name));
    return change;
  }

 private:
  int64_t AmountIn(const api::ResourceList& list) const {
    return ResourceNames::AmountOf(resource_, list.Get(names_[resource_]));
  }

  int64_t TotalUnder(int64_t cap) const {
    api::PodSpec spec = *spec_;
    const auto lower = [&](api::ResourceRequirements& resources) {
      if (AmountIn(resources.requests) > cap)
        resources.requests[names_[resource_]] =
            resource_ == cluster::kCpu ? Quantity::Milli(cap) : Quantity::Units(cap);
    };
    lower(spec.resources);
    for (api::Container& one : spec.containers) lower(one.resources);
    for (api::Container& one : spec.init_containers) lower(one.resources);
    return AmountIn(api::PodRequests(spec));
  }

  Document document_;
  api::Ref<api::PodSpec> spec_;
  ResourceId resource_;
  ResourceNames names_;
};

// The requests at which one more replica fits on some node, the highest first. Those that are there shrink
// too.
std::set<int64_t, std::greater<>> Thresholds(const Patient& patient, const Complaint& complaint,
                                             ResourceId resource) {
  const cluster::Cluster& cluster = complaint.cycle.cluster();
  std::set<int64_t, std::greater<>> thresholds;
  for (const cluster::NodeId node : complaint.nodes) {
    int64_t room = explain::FreeOn(complaint.cycle, node, resource);
    size_t sharers = 0;
    for (const cluster::PodId other : cluster.PodsOn(node)) {
      if (!patient.IsSibling(other)) continue;
      room += cluster::AmountOf(cluster.pods()[other].requests.held, resource);
      ++sharers;
    }
    for (size_t more = 1; more <= std::min(patient.waiting, kMostSharers); ++more)
      thresholds.insert(room / static_cast<int64_t>(sharers + more));
  }
  return thresholds;
}

// Such as `cpu: 500` for 500m, or 512Gi for 512Mi. 0 if the amount is no such slip.
int64_t MeantAmount(ResourceId resource, int64_t amount) {
  constexpr int64_t kGibibyte = 1 << 30;
  if (resource == cluster::kCpu && amount >= 100'000 && amount % 1000 == 0) return amount / 1000;
  return resource == cluster::kMemory && amount >= 128 * kGibibyte && amount % kGibibyte == 0 ? amount / 1024
                                                                                              : 0;
}

}  // namespace

void LowerRequest(const Patient& patient, const Complaint& complaint, Remedies& out) {
  if (complaint.rule.kind != explain::Rule::Kind::kResource) return;
  const cluster::Cluster& cluster = complaint.cycle.cluster();
  const ResourceId resource = *cluster.pods().resources().Find(complaint.rule.key);
  const int64_t needed = cluster::AmountOf(complaint.cycle.info().requests.needed, resource);
  const int64_t largest = std::ranges::max(cluster.Allocatable(resource));
  const Capper capper(patient, resource, cluster.pods().resources());
  const std::string family = "request " + complaint.rule.key;
  if (const int64_t meant = MeantAmount(resource, needed); meant > 0 && needed > largest)
    out.push_back(Remedy::Of(family, "unit", cost::kSlip, patient.document, capper(meant)));

  const int64_t least = std::max<int64_t>(std::min(needed, largest) / kDeepestCut, 1);
  std::vector<int64_t> totals;
  for (const int64_t total : Thresholds(patient, complaint, resource)) {
    if (total < needed && total >= least) totals.push_back(total);
  }
  // In a rollout the replicas on other nodes must fit again too, which may take less still.
  while (!totals.empty() && totals.back() / 10 * 9 >= least) totals.push_back(totals.back() / 10 * 9);
  while (!totals.empty() && capper.CapFor(totals.back()) == 0) totals.pop_back();
  if (totals.empty()) return;
  // From a trim to an outright loss.
  const auto loss =
      static_cast<int>(30 * static_cast<double>(needed - totals[0]) / static_cast<double>(needed));
  out.push_back({family, std::to_string(totals[0]), cost::kSetting + loss, patient.document,
                 [capper, totals](size_t size) { return capper(capper.CapFor(totals[size])); },
                 totals.size()});
}

}  // namespace schedlab::fixes
