// A node that advertises less than it has: devices whose plugin or driver does not run, or a low limit on
// pods.
#include <fmt/format.h>

#include "answers/fixes/causes/providers.h"
#include "api/names.h"
#include "api/well_known.h"
#include "autoscaler/node_faults.h"
#include "autoscaler/slice_copies.h"
#include "document/text.h"
#include "document/yaml_writer.h"

namespace schedlab::fixes {
namespace {

constexpr int64_t kDefaultMaxPods = 110;

bool AreOfOneMake(const api::Node& a, const api::Node& b) {
  const std::string type = a.metadata.labels.Get(api::kLabelInstanceType);
  if (!type.empty()) return type == b.metadata.labels.Get(api::kLabelInstanceType);
  const std::string_view pool = api::MembershipOf(a).pool;
  return !pool.empty() && pool == api::MembershipOf(b).pool;
}

std::vector<NodeId> SameMake(const cluster::NodeTable& nodes, NodeId node, std::vector<NodeId> among) {
  std::erase_if(among, [&](NodeId other) { return !AreOfOneMake(nodes[node], nodes[other]); });
  return among;
}

void Advertise(const Document& document, const std::string& resource, const std::string& amount,
               std::vector<Operation>& out) {
  const std::vector<const char*> lists =
      document.Is("node") ? std::vector{"status.allocatable", "status.capacity"} : std::vector{"allocatable"};
  for (const char* list : lists) {
    // A node that gives only one of the two has that for both.
    if (document::Nearest(document.value, list).key() == document::StepsOf(list).back())
      out.push_back(
          {Operation::Kind::kSet, document.value, fmt::format("{}[{}]", list, resource), Quoted(amount)});
  }
}

// The pod asks for nvidia.com/gpus, say.
Lead InvestigateMisspelling(const Obstacle& obstacle) {
  const std::string& wanted = obstacle.rule.key;
  const api::Node& node = obstacle.nodes()[obstacle.blocked[0]];
  std::vector<std::string_view> known;
  for (const NodeId one : obstacle.blocked) {
    for (const auto& [name, amount] : obstacle.nodes()[one].allocatable) {
      if (name != wanted && !api::Contains(known, name)) known.emplace_back(name);
    }
  }
  const std::string meant(document::Closest(wanted, known));
  if (meant.empty()) return {};
  const Document& owner = obstacle.patient.document;
  Change change{fmt::format("Change {} to {} in {}", wanted, meant, owner.name)};
  for (const api::Container& one : obstacle.cycle.spec().containers) {
    for (const char* list : {"requests", "limits"}) {
      const document::Value amount = one.origin["resources"][list][wanted];
      if (!amount.exists()) continue;
      const std::string field = fmt::format("containers[name={}].resources.{}", one.name, list);
      change.operations.push_back(owner.Set(fmt::format("{}[{}]", field, meant), Quoted(amount.text())));
      change.operations.push_back(owner.Remove(fmt::format("{}[{}]", field, wanted)));
    }
  }
  Lead lead;
  lead.Add(node.metadata, "status.allocatable",
           fmt::format("No node has {}, but there is {}.", wanted, meant));
  lead.remedies.push_back(Remedy::Of("resource name", wanted, cost::kSlip, owner, std::move(change)));
  return lead;
}

}  // namespace

bool ShowsHardware(const api::Node& node, std::string_view resource) {
  if (node.capacity.Has(resource) || node.allocatable.Has(resource)) return true;
  const std::string_view vendor = resource.substr(0, resource.find('/') + 1);
  // It gives its devices out under another name, as with MIG.
  if (std::ranges::any_of(node.allocatable, [&](const auto& one) { return one.first.starts_with(vendor); }))
    return false;
  const bool is_gpu = resource.ends_with("/gpu");
  const auto tells = [&](const api::StringMap::Entry& label) {
    const auto& [key, value] = label;
    if (value == "false" || value == "0") return false;
    return key.starts_with(resource) ||
           (is_gpu && (document::Has(key, "gpu") || document::Has(key, "accelerator") ||
                       (key != api::kLabelHostname && document::Has(value, "gpu")))) ||
           (resource == api::kNvidiaGpu && document::Has(key, "pci-") && document::Has(key, "10de"));
  };
  return std::ranges::any_of(node.metadata.labels, tells) ||
         std::ranges::count(node.taints, resource, &api::Taint::key) > 0;
}

Lead InvestigateResource(const Obstacle& obstacle) {
  const std::string& resource = obstacle.rule.key;
  if (!api::IsExtendedResource(resource)) return {};
  const cluster::NodeTable& nodes = obstacle.nodes();
  const cluster::ResourceId id = *obstacle.cycle.cluster().pods().resources().Find(resource);
  const auto has = [&](NodeId node) { return obstacle.cycle.cluster().Allocatable(id)[node]; };
  Lack lack{obstacle.blocked, nodes.in_arrival_order(), resource, kDevicePlugins,
            "the device plugin for " + resource};
  std::erase_if(lack.peers, [&](NodeId node) { return has(node) == 0; });
  std::erase_if(lack.nodes, [&](NodeId node) {
    if (has(node) > 0) return nodes[node].capacity.Get(resource).Value() <= has(node);
    const auto is_alike = [&](NodeId peer) { return AreOfOneMake(nodes[node], nodes[peer]); };
    return !ShowsHardware(nodes[node], resource) && std::ranges::none_of(lack.peers, is_alike);
  });
  if (lack.nodes.empty()) return lack.peers.empty() ? InvestigateMisspelling(obstacle) : Lead();

  const NodeId first = lack.nodes[0];
  const api::Node& node = nodes[first];
  std::erase_if(lack.peers, [&](NodeId peer) { return api::Contains(lack.nodes, peer); });
  const std::vector<NodeId> alike = SameMake(nodes, first, lack.peers);
  if (!alike.empty()) lack.peers = alike;
  int64_t amount = node.capacity.Get(resource).Value();
  std::string evidence = fmt::format("though it has a capacity of {}: the others count as unhealthy", amount);
  if (amount == 0 && !alike.empty()) {
    amount = has(alike[0]);
    evidence = fmt::format("though {}, which is of the same make, has {}", nodes.NameOf(alike[0]), amount);
  } else if (amount == 0) {
    amount = api::ParseWholeNumber(node.metadata.labels.Get(resource + ".count"))
                 .value_or(cluster::AmountOf(obstacle.cycle.info().requests.needed, id));
    evidence = node.capacity.Has(resource) ? "though it once did"
                                           : "though its labels or taints say that it has the hardware";
  }
  for (const auto& [document, one] : DocumentsOf(obstacle, lack.nodes))
    Advertise(document, resource, std::to_string(amount), lack.then);
  lack.assumption = fmt::format("the node then advertises {} {}", amount, resource);
  Lead lead;
  lead.Add(node.metadata, "status.allocatable",
           fmt::format("{} advertises {} {}, {}. That is the work of a device plugin.", node.metadata.name,
                       has(first) == 0 ? "no" : std::to_string(has(first)), resource, evidence));
  FollowToProvider(obstacle, lack, lead);
  return lead;
}

Lead InvestigateDevices(const Obstacle& obstacle) {
  const cluster::NodeTable& nodes = obstacle.nodes();
  const store::Store& store = obstacle.cycle.cluster().store();
  std::vector<NodeId> served;
  store.ForEach<api::ResourceSlice>([&](const api::Ref<api::ResourceSlice>& slice) {
    const NodeId node = nodes.Find(slice->node_name);
    if (node != cluster::kNoNode && (served.empty() || served.back() != node)) served.push_back(node);
  });
  std::erase_if(served, [&](NodeId node) { return api::Contains(obstacle.blocked, node); });
  for (const NodeId node : obstacle.blocked) {
    Lack lack{{node}, SameMake(nodes, node, served), "", kDevicePlugins};
    const auto document =
        lack.peers.empty() ? std::nullopt : obstacle.patient.documents.Of(nodes[node].metadata);
    // In a manifest, one node's slices are often all that was written of a pool's.
    if (!document || !document->stored()) continue;
    const autoscaler::Slices slices = autoscaler::SlicesOf(store, nodes.NameOf(lack.peers[0]));
    lack.name = slices[0]->driver;
    lack.role = "the driver " + lack.name;
    lack.assumption = fmt::format("the node then has the devices of {}", nodes.NameOf(lack.peers[0]));
    document::Tree copies;
    autoscaler::CopySlices(slices, nodes.NameOf(node), copies);
    for (const document::Value slice : copies.documents())
      lack.then.push_back(
          {Operation::Kind::kAddAfter, document->value, "", document::YamlStyle().Flow(slice)});
    Lead lead;
    lead.Add(
        nodes[node].metadata, "metadata",
        fmt::format(
            "The driver {} publishes no devices for {}, though it does for {}, which is of the same make.",
            lack.name, nodes.NameOf(node), nodes.NameOf(lack.peers[0])));
    FollowToProvider(obstacle, lack, lead);
    return lead;
  }
  return {};
}

Lead InvestigatePodLimit(const Obstacle& obstacle) {
  const cluster::Cluster& cluster = obstacle.cycle.cluster();
  const NodeId first = obstacle.blocked[0];
  const int64_t limit = cluster.Allocatable(cluster::kPods)[first];
  const auto free_percent = [&](cluster::ResourceId resource) {
    const auto all = static_cast<double>(cluster.Allocatable(resource)[first]);
    return all > 0 ? static_cast<int>(100 * static_cast<double>(cluster.Free(resource)[first]) / all) : 100;
  };
  const int unused = std::min(free_percent(cluster::kCpu), free_percent(cluster::kMemory));
  const auto documents = DocumentsOf(obstacle, obstacle.blocked);
  if (unused < 25 || documents.empty()) return {};
  const auto daemons = std::ranges::count_if(
      cluster.PodsOn(first), [&](PodId pod) { return obstacle.patient.PodOf(pod).BelongsToNode(); });
  const api::Node& node = obstacle.nodes()[first];
  Lead lead;
  lead.Add(node.metadata, "status.allocatable.pods",
           fmt::format("The kubelet of {} allows {}{}, while {}% of its cpu and memory is free.",
                       node.metadata.name, Counted(static_cast<size_t>(limit), "pod"),
                       daemons > 0 ? fmt::format(", of which daemons take {}", daemons) : "", unused));
  const auto sized = [documents, limit, names = NamesOf(obstacle.nodes(), obstacle.blocked)](size_t size) {
    const std::string raised = std::to_string(limit + 1 + static_cast<int64_t>(size));
    Change change{
        fmt::format("Raise the kubelet's maxPods from {} to at least {} on {}", limit, raised, names)};
    for (const auto& [document, id] : documents)
      Advertise(document, std::string(api::kPods), raised, change.operations);
    return change;
  };
  Remedy& raise = lead.remedies.emplace_back(
      Remedy{"maxPods", node.metadata.name, limit < kDefaultMaxPods ? cost::kSetting : cost::kNewNode + 5,
             documents[0].first, sized, obstacle.patient.waiting, /*exclusive=*/true});
  raise.is_outside = documents[0].first.Is("node");
  raise.risk =
      "Each pod needs an address. Where those set the limit, as on EKS, it takes larger nodes or prefix "
      "delegation.";
  return lead;
}

}  // namespace schedlab::fixes
