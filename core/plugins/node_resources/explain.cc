#include <functional>

#include "api/pod_requests.h"
#include "plugins/node_resources/node_resources.h"

namespace schedlab::plugins {
namespace {

using api::Quantity;
using cluster::ResourceId;
using cluster::ResourceNames;

constexpr size_t kMostSharers = 64;
constexpr int64_t kDeepestCut = 10;  // A request is not cut to less than one part in so many.

const api::Injection& InjectionOf(const api::Pod& pod) {
  static const api::Injection kNothing;
  return pod.injection ? *pod.injection : kNothing;
}

// Lowers one request of a pod by capping what each of the containers in its document may ask for.
class Capper {
 public:
  Capper(const Complaint& complaint, ResourceId resource)
      : document_(complaint.document),
        spec_(complaint.cycle.pod().spec),
        injected_(InjectionOf(complaint.cycle.pod()).containers),
        resource_(resource),
        names_(complaint.cycle.cluster().pods().resources()) {}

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
        change.operations.push_back(
            document_.Set(fmt::format("{}.{}[{}]", field, list, name), names_.Format(resource_, cap)));
      };
      set("requests");
      // These cannot be overcommitted.
      if (resource_ >= cluster::kFirstScalarResource) set("limits");
    };
    lower(spec_->resources, "resources");
    for (const api::Container& one : spec_->containers) {
      if (IsWritten(one)) lower(one.resources, fmt::format("containers[name={}].resources", one.name));
    }
    for (const api::Container& one : spec_->init_containers) {
      if (IsWritten(one)) lower(one.resources, fmt::format("initContainers[name={}].resources", one.name));
    }
    return change;
  }

 private:
  bool IsWritten(const api::Container& container) const { return !api::Contains(injected_, container.name); }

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
    for (auto* list : {&spec.containers, &spec.init_containers}) {
      for (api::Container& one : *list) {
        if (IsWritten(one)) lower(one.resources);
      }
    }
    return AmountIn(api::PodRequests(spec));
  }

  Document document_;
  api::Ref<api::PodSpec> spec_;
  std::vector<std::string> injected_;
  ResourceId resource_;
  ResourceNames names_;
};

// The requests at which one more replica fits on some node, the highest first. Those that are there shrink
// too.
std::set<int64_t, std::greater<>> Thresholds(const Complaint& complaint, ResourceId resource) {
  const cluster::Cluster& cluster = complaint.cycle.cluster();
  std::set<int64_t, std::greater<>> thresholds;
  for (const cluster::NodeId node : complaint.nodes) {
    int64_t room = FreeOn(complaint.cycle, node, resource);
    size_t sharers = 0;
    for (const cluster::PodId other : cluster.PodsOn(node)) {
      if (!complaint.IsSibling(other)) continue;
      room += cluster::AmountOf(cluster.pods()[other].requests.held, resource);
      ++sharers;
    }
    for (size_t more = 1; more <= std::min(complaint.waiting, kMostSharers); ++more)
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

void LowerRequest(Complaint& complaint) {
  const cluster::Cluster& cluster = complaint.cycle.cluster();
  const ResourceId resource = *cluster.pods().resources().Find(complaint.finding.key);
  const int64_t needed = cluster::AmountOf(complaint.cycle.info().requests.needed, resource);
  int64_t largest = 0;
  for (const NodeId node : cluster.nodes().in_arrival_order())
    largest = std::max(largest, cluster.Allocatable(resource)[node]);
  const Capper capper(complaint, resource);
  const std::string family = "request " + complaint.finding.key;
  if (const int64_t meant = MeantAmount(resource, needed); meant > 0 && needed > largest)
    complaint.Offer(family, "unit", cost::kSlip, complaint.document, capper(meant)).exclusive = true;

  const int64_t least = std::max<int64_t>(std::min(needed, largest) / kDeepestCut, 1);
  std::vector<int64_t> totals;
  for (const int64_t total : Thresholds(complaint, resource)) {
    if (total < needed && total >= least) totals.push_back(total);
  }
  // In a rollout the replicas on other nodes must fit again too, which may take less still.
  while (!totals.empty() && totals.back() / 10 * 9 >= least) totals.push_back(totals.back() / 10 * 9);
  while (!totals.empty() && capper.CapFor(totals.back()) == 0) totals.pop_back();
  if (totals.empty()) return;
  // From a trim to an outright loss.
  const auto loss =
      static_cast<int>(30 * static_cast<double>(needed - totals[0]) / static_cast<double>(needed));
  complaint.remedies.push_back({family, std::to_string(totals[0]), cost::kAdjust + loss, complaint.document,
                                [capper, totals](size_t size) { return capper(capper.CapFor(totals[size])); },
                                totals.size(), /*exclusive=*/true});
  complaint.remedies.back().risk =
      resource == cluster::kCpu ? "It gets less cpu when its node is busy."
      : resource == cluster::kMemory
          ? "If it uses more than that, it is among the first to be evicted or killed."
          : "It gets less than it was written for.";
}

// Finds the container that asks for the most, and says how the pod's request comes about if that is not
// plain.
std::string FieldOfRequest(const api::Pod& pod, const std::string& resource, std::string& note) {
  std::string owner = "spec";
  api::Quantity most = pod.spec->resources.requests.Get(resource);
  std::vector<std::string> shares;
  const auto add = [&](const std::vector<api::Container>& containers, std::string_view list, bool init) {
    size_t written = 0;  // How many so far the document has.
    for (const api::Container& one : containers) {
      const bool injected = api::Contains(InjectionOf(pod).containers, one.name);
      written += injected ? 0 : 1;
      const api::Quantity request = one.resources.requests.Get(resource);
      if (request.IsZero()) continue;
      const std::string_view role = !init ? "" : one.IsSidecar() ? "sidecar " : "init container ";
      shares.push_back(
          fmt::format("{} for {}{}{}", request.ToString(), injected ? "injected " : "", role, one.name));
      if (request <= most || injected) continue;
      most = request;
      owner = fmt::format("spec.{}[{}]", list, written - 1);
    }
  };
  if (most.IsZero()) {
    add(pod.spec->containers, "containers", false);
    add(pod.spec->init_containers, "initContainers", true);
  }
  if (const api::Quantity* overhead = pod.spec->overhead.Find(resource))
    shares.push_back(overhead->ToString() + " of overhead");
  const document::Value written = document::Nearest(pod.metadata.origin, owner)["resources"];
  const bool from_limit = !written["requests"][resource].exists() && written["limits"][resource].exists();
  const bool is_injected = !InjectionOf(pod).containers.empty() && (shares.size() > 1 || most.IsZero());
  if (api::Contains(InjectionOf(pod).resources, resource)) {
    note = fmt::format("Its {} request is not as written, but as a webhook sets it: {}.", resource,
                       Listed(shares, 5));
  } else if (from_limit && !is_injected) {
    note = fmt::format("No {} request is written, so the limit counts as the request.", resource);
  } else if (!written["requests"][resource].exists() && !most.IsZero() && !is_injected && !pod.is_of_load) {
    note = fmt::format("No {} request is written: it comes from a LimitRange.", resource);
  } else if (is_injected || shares.size() > 1) {
    note = fmt::format("Its {} request comes from {}.", resource, Listed(shares, 5));
  }
  return fmt::format("{}.resources.{}[{}]", owner, from_limit ? "limits" : "requests", resource);
}

// With the pod on the node.
int PercentRequested(const Cycle& cycle, NodeId node, ResourceId resource) {
  const auto allocatable = static_cast<double>(cycle.cluster().Allocatable(resource)[node]);
  const double requested = static_cast<double>(cycle.cluster().Requested(resource)[node]) +
                           static_cast<double>(cluster::AmountOf(cycle.info().requests.needed, resource));
  return allocatable > 0 ? static_cast<int>(std::min(100 * requested / allocatable, 999.0)) : 0;
}

}  // namespace

void ExplainShortage(Inquiry& inquiry) {
  const Cycle& cycle = inquiry.cycle;
  const bool of_pods = inquiry.ground == Ground::kPodCount;
  if (!of_pods && inquiry.ground != Ground::kResource) return;
  const auto resource = static_cast<ResourceId>(inquiry.subject);
  const std::string& name = cycle.cluster().pods().resources()[resource];
  if (of_pods)
    inquiry.written_at = document::Nearest(inquiry.object().metadata.origin, "status.allocatable.pods");
  Finding* finding = inquiry.Add(inquiry.ground, name, 0, inquiry.detail,
                                 of_pods ? 0 : -FreeOn(cycle, inquiry.node, resource));
  if (finding == nullptr) return;
  finding->title = finding->message;
  finding->new_node = Finding::NewNode::kPasses;
  if (of_pods) {
    finding->Locate(inquiry.object().metadata, "status.allocatable.pods");
  } else {
    finding->Locate(cycle.pod().metadata, FieldOfRequest(cycle.pod(), name, finding->note));
    finding->fixes = LowerRequest;
  }
}

Merit CompareFullness(const Contest& contest) {
  const auto fullness = [&](NodeId node) {
    return std::pair(PercentRequested(contest.cycle, node, cluster::kCpu),
                     PercentRequested(contest.cycle, node, cluster::kMemory));
  };
  const auto [cpu, memory] = fullness(contest.winner);
  const auto [other_cpu, other_memory] = fullness(contest.runner_up);
  Merit merit{.figures = fmt::format("cpu {}% and memory {}% requested, against {}% and {}%", cpu, memory,
                                     other_cpu, other_memory)};
  if (const int fuller = cpu + memory - other_cpu - other_memory; fuller != 0)
    merit.because = fuller < 0 ? "it has more room left" : "it is fuller, which this profile prefers";
  return merit;
}

}  // namespace schedlab::plugins
