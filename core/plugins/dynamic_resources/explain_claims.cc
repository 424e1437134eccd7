#include "plugins/dynamic_resources/explain_claims.h"

#include "plugins/dynamic_resources/explain.h"
#include "plugins/dynamic_resources/explain_fixes.h"
#include "plugins/dynamic_resources/explain_words.h"
#include "plugins/explaining.h"

namespace schedlab::plugins::dra {
namespace {

std::string DidYouMean(std::string_view meant) {
  return meant.empty() ? "" : fmt::format(" (did you mean {}?)", meant);
}

// The names of the objects of one kind in a namespace, and a namespace that has one called `wanted`.
struct Namesakes {
  std::string_view home;
  std::string_view wanted;
  std::vector<std::string_view> names;
  std::string_view elsewhere;

  void Add(const api::ObjectMeta& object) {
    if (object.namespace_name == home) {
      names.emplace_back(object.name);
    } else if (object.name == wanted) {
      elsewhere = object.namespace_name;
    }
  }
};

// For an entry whose claim or template does not exist.
void DescribeMissing(const store::Store& store, const api::Pod& pod, size_t index, Finding& finding) {
  const api::PodResourceClaim& entry = pod.spec->resource_claims[index];
  const bool of_template = !entry.resource_claim_name;
  const std::string& name = of_template ? *entry.resource_claim_template_name : *entry.resource_claim_name;
  Namesakes claims{pod.metadata.namespace_name, name};
  Namesakes templates = claims;
  store.ForEach<api::ResourceClaim>([&](const auto& one) { claims.Add(one->metadata); });
  store.ForEach<api::ResourceClaimTemplate>([&](const auto& one) { templates.Add(one->metadata); });
  const Namesakes& own = of_template ? templates : claims;
  const auto kind_of = [](bool is_template) {
    return is_template ? "ResourceClaimTemplate" : "ResourceClaim";
  };
  const auto field_of = [index](bool is_template) {
    return fmt::format("resourceClaims[{}].resourceClaim{}Name", index, is_template ? "Template" : "");
  };
  const bool is_other_kind = api::Contains((of_template ? claims : templates).names, name);
  const std::string meant(is_other_kind ? name : document::Closest(name, own.names));
  finding.Locate(pod.metadata, "spec." + field_of(of_template));
  finding.predicate.one = fmt::format("its {} {} does not exist", kind_of(of_template), name);
  if (is_other_kind) {
    finding.predicate.one += fmt::format(" (that is the name of a {})", kind_of(!of_template));
  } else if (!own.elsewhere.empty()) {
    finding.predicate.one +=
        fmt::format(" in the namespace {} (there is one in {})", own.home, own.elsewhere);
  } else {
    finding.predicate.one += DidYouMean(meant);
  }
  if (meant.empty()) return;
  finding.fixes = [meant, was = field_of(of_template), now = field_of(of_template != is_other_kind),
                   kind = kind_of(of_template != is_other_kind)](Complaint& complaint) {
    const Document& owner = complaint.document;
    Change change{fmt::format("Let {} use the {} {}", owner.name, kind, meant),
                  {owner.Set(now, Quoted(meant))}};
    if (was != now) change.operations.push_back(owner.Remove(was));
    complaint.Offer("resource claim", cost::kSlip, std::move(change));
  };
}

void DescribeMissingClass(const cluster::Cluster& cluster, const api::Pod& pod, const Obstacle& obstacle,
                          Finding& finding) {
  const Demand demand({obstacle.claim->spec}, cluster.devices());
  const Slot& slot =
      demand.slots[demand.requests[obstacle.request].first_slot + obstacle.subrequest.value_or(0)];
  const std::string& name = slot.spec->device_class_name;
  std::vector<std::string_view> names;
  cluster.store().ForEach<api::DeviceClass>([&](const auto& one) { names.emplace_back(one->metadata.name); });
  finding.title = "Device class";
  finding.predicate.one =
      fmt::format("request {} of its {} names the DeviceClass {}, which does not exist{}", slot.name,
                  ClaimPhrase(pod, obstacle.claim.get()), name, DidYouMean(document::Closest(name, names)));
  finding.lack = "no DeviceClass " + name;
  finding.origin = slot.spec->origin["deviceClassName"];
  finding.field = fmt::format("spec.devices.requests[{}]", obstacle.request);
  finding.note = names.empty()
                     ? "The input has no DeviceClass at all."
                     : fmt::format("The input has the {} {}.", names.size() == 1 ? "class" : "classes",
                                   Listed({names.begin(), names.end()}, 8));
  finding.fixes = [claim = obstacle.claim, demand, index = slot.index](Complaint& complaint) {
    MendMissingClass(complaint, *claim, demand, demand.slots[index]);
  };
}

}  // namespace

Finding DescribeObstacle(const cluster::Cluster& cluster, const api::Pod& pod, const Obstacle& obstacle) {
  using enum Obstacle::Kind;
  const api::PodResourceClaim& entry = pod.spec->resource_claims[obstacle.entry];
  const std::string name = pod.ClaimName(entry) != nullptr ? *pod.ClaimName(entry) : "";
  Finding finding{.ground = Ground::kClaim, .key = entry.name, .title = "Resource claim"};
  finding.Locate(pod.metadata, fmt::format("spec.resourceClaims[{}]", obstacle.entry));
  std::string& problem = finding.predicate.one;
  if (obstacle.kind == kNoClass) {
    DescribeMissingClass(cluster, pod, obstacle, finding);
  } else if (obstacle.kind == kMissing && !entry.resource_claim_name) {
    problem = fmt::format("the ResourceClaim {} that was made for it does not exist", name);
  } else if (obstacle.kind == kMissing ||
             (obstacle.kind == kNotMade && entry.resource_claim_template_name &&
              !cluster.store().Find<api::ResourceClaimTemplate>(pod.metadata.namespace_name,
                                                                *entry.resource_claim_template_name))) {
    DescribeMissing(cluster.store(), pod, obstacle.entry, finding);
  } else if (obstacle.kind == kNotMade) {
    problem = fmt::format("its claim {} has not been made from its template", entry.name);
  } else if (obstacle.kind == kBeingDeleted) {
    problem = fmt::format("its ResourceClaim {} is being deleted", name);
  } else if (obstacle.kind == kOfAnotherPod) {
    problem = fmt::format("the ResourceClaim {} in its status was made for another pod", name);
  } else if (obstacle.kind == kBeingAllocated) {
    problem = fmt::format("its claim {} is being allocated for {}, which is not yet bound", name,
                          UsersOf(*obstacle.claim));
  } else {
    problem = fmt::format(
        "request {} of its {} has {}", obstacle.claim->spec->requests[obstacle.request].name,
        ClaimPhrase(pod, obstacle.claim.get()),
        obstacle.kind == kEmptyRequest ? "neither exactly nor firstAvailable"
                                       : "a firstAvailable, and the feature gate DRAPrioritizedList is off");
  }
  return finding;
}

std::string DescribeAllocation(const Cycle& cycle, const api::ResourceClaim& claim, NodeId node) {
  const api::AllocationResult& allocation = *claim.status.allocation;
  const auto& selector = allocation.node_selector;
  std::string text =
      fmt::format("claim {} already has {}", claim.metadata.name,
                  Listed(TextsOf(allocation.results, &api::DeviceRequestAllocationResult::device)));
  if (!selector || cycle.nodes().Matching(*selector).Has(node))
    return text + ", which a driver has failed to bind";
  std::vector<std::string> nodes;
  cycle.nodes().Matching(*selector).ForEach([&](NodeId one) { nodes.push_back(cycle.nodes().NameOf(one)); });
  text += nodes.empty()       ? ", for a node with " + DescribeTerms(*selector) + ", and there is none"
          : nodes.size() == 1 ? " on " + nodes[0]
                              : ", within reach of " + Listed(nodes);
  const std::string users = UsersOf(claim);
  return users.empty() ? text : text + ", in use by " + users;
}

void ExplainAllocation(Inquiry& inquiry, const PodClaim& claim) {
  const std::string& name = claim.object->metadata.name;
  Finding* finding = inquiry.Add(Ground::kDevicesElsewhere, name, 0,
                                 DescribeAllocation(inquiry.cycle, *claim.object, inquiry.node));
  if (finding == nullptr) return;
  finding->title = "Allocated claim";
  finding->lack = "no access to the devices that claim " + name + " already has";
  finding->predicate = Predicate::Of("has", "have", finding->lack);
  finding->Locate(inquiry.cycle.pod().metadata, fmt::format("spec.resourceClaims[{}]", claim.entry));
  if (inquiry.cycle.spec().resource_claims[claim.entry].resource_claim_name &&
      !claim.object->status.reserved_for.empty())
    finding->note =
        "Pods that name one claim share its devices. With a ResourceClaimTemplate, each gets its own.";
}

}  // namespace schedlab::plugins::dra
