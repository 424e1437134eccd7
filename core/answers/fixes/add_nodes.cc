// The remedy of more nodes.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "answers/fixes/causes/lead.h"
#include "answers/fixes/propose.h"
#include "api/names.h"
#include "api/well_known.h"
#include "autoscaler/census.h"
#include "autoscaler/new_nodes.h"
#include "autoscaler/node_faults.h"
#include "document/scalar.h"
#include "document/yaml_writer.h"
#include "plugins/dynamic_resources/explain.h"

namespace schedlab::fixes {
namespace {

using enum Operation::Kind;

Remedy GrowPool(const Patient& patient, const Document& pool) {
  const int64_t count =
      pool.value["count"].is_null() ? 1 : document::ToInteger(pool.value["count"].text()).value_or(0);
  const auto sized = [pool, count](size_t size) {
    return Change{fmt::format("Add {} to {}", Counted(size + 1, "node"), pool.name),
                  {{kSet, pool.value, "count", std::to_string(count + 1 + static_cast<int64_t>(size))}}};
  };
  // Only every so many of the new nodes are in the zone that is short.
  const size_t zones = std::max<size_t>(pool.value["zones"].size(), 1);
  return {"nodes", pool.name, cost::kNewNode, pool, sized, patient.waiting * zones, /*exclusive=*/true};
}

template <typename Map, typename Show>
std::string FlowMap(const Map& map, Show show) {
  std::vector<std::string> members;
  members.reserve(map.size());
  for (const auto& [key, value] : map) members.push_back(Quoted(key) + ": " + Quoted(show(value)));
  return "{" + api::Join(members, ", ") + "}";
}

// A NodePool's members after `count`, for nodes like this new one.
std::string PoolLike(const api::Node& node) {
  api::StringMap labels;
  for (const auto& [key, value] : node.metadata.labels) {
    if (value != node.metadata.name) labels[key] = value;
  }
  labels.Erase(api::kLabelHostname);
  labels.Erase(api::kLabelNodePool);
  if (labels.Get(api::kLabelOs) == "linux") labels.Erase(api::kLabelOs);
  if (labels.Get(api::kLabelArch) == "amd64") labels.Erase(api::kLabelArch);
  std::string members =
      "allocatable: " + FlowMap(node.allocatable, [](const api::Quantity& one) { return one.ToString(); });
  if (!labels.empty()) members += ", labels: " + FlowMap(labels, [](const std::string& one) { return one; });
  std::vector<std::string> taints;
  taints.reserve(node.taints.size());
  for (const api::Taint& taint : node.taints) {
    taints.push_back(fmt::format("{{key: {}, {}effect: {}}}", Quoted(taint.key),
                                 taint.value.empty() ? "" : "value: " + Quoted(taint.value) + ", ",
                                 taint.effect));
  }
  return taints.empty() ? members : members + ", taints: [" + api::Join(taints, ", ") + "]";
}

// Gives the node more of whatever it is too small in, and says so.
std::vector<std::string> Enlarge(const framework::Cycle& cycle, api::Node& node) {
  const cluster::ResourceNames& names = cycle.cluster().pods().resources();
  std::vector<std::string> differences;
  for (const auto [resource, needed] : cycle.info().requests.needed) {
    if (needed <= cluster::ResourceNames::AmountOf(resource, node.allocatable.Get(names[resource]))) continue;
    // Machines come in powers of two.
    const int64_t unit = resource == cluster::kCpu ? 1000 : 1;
    const auto units = static_cast<uint64_t>(((std::min(needed, INT64_MAX / 4) - 1) / unit) + 1);
    const std::string amount = names.Format(resource, static_cast<int64_t>(std::bit_ceil(units)) * unit);
    node.allocatable[names[resource]] = *api::Quantity::Parse(amount);
    differences.push_back(fmt::format("with {} {}", amount, names[resource]));
  }
  return differences;
}

std::string UnusedPoolName(const Patient& patient, const cluster::NodeTable& nodes) {
  const std::vector<Document> pools = patient.documents.pools();
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? "extra" : fmt::format("extra{}", number);
    if (std::ranges::find(pools, "nodepool/" + name, &Document::name) == pools.end() &&
        nodes.Find(name + "-0") == cluster::kNoNode) {
      return name;
    }
  }
}

// A new node would lack it for the same cause as those that have the hardware.
bool NeedsMissingPlugin(const framework::Cycle& cycle) {
  const cluster::ResourceNames& names = cycle.cluster().pods().resources();
  const std::vector<NodeId>& nodes = cycle.nodes().in_arrival_order();
  return std::ranges::any_of(cycle.info().requests.needed, [&](const cluster::Amount& one) {
    return api::IsExtendedResource(names[one.resource]) &&
           std::ranges::none_of(
               nodes, [&](NodeId node) { return cycle.cluster().Allocatable(one.resource)[node] > 0; }) &&
           std::ranges::any_of(
               nodes, [&](NodeId node) { return ShowsHardware(cycle.nodes()[node], names[one.resource]); });
  });
}

// For a node of a cluster: what its operator has to ask the cloud for.
std::string Whereabouts(const api::Node& model, bool with_zone) {
  std::vector<std::string> parts;
  if (const std::string_view pool = api::MembershipOf(model).pool; !pool.empty())
    parts.push_back(fmt::format("pool {}", pool));
  if (const std::string* zone = model.metadata.labels.Find(api::kLabelZone); zone != nullptr && with_zone)
    parts.push_back("zone " + *zone);
  return parts.empty() || !model.metadata.IsFromCluster() ? "" : fmt::format(" ({})", api::Join(parts, ", "));
}

// A step brings along all that a new node has: its devices, its CSI drivers and its static pods.
Remedy CopyByStep(const Patient& patient, const std::string& node, const std::string& model,
                  const Document& document) {
  const auto sized = [node, model, scenario = patient.documents.scenario(),
                      after = document.value](size_t size) {
    const std::string step = fmt::format("{{addNodes: {{like: {}, count: {}}}}}", Quoted(node), size + 1);
    return Change{fmt::format("Add {} like {}", Counted(size + 1, "node"), model),
                  {AddStep(scenario, after, step)}};
  };
  return {"nodes", node, cost::kNewNode, document, sized, patient.waiting, /*exclusive=*/true};
}

}  // namespace

void AddNodes(const Patient& patient, const framework::Cycle& cycle, NodeId like, const NodeWish& wish,
              Remedies& out) {
  const api::Node& original = cycle.nodes()[like];
  const auto document = patient.documents.Of(original.metadata);
  if (!document || patient.document.Is("daemonset") ||
      !autoscaler::LastingFaults(cycle.nodes(), original).empty() || NeedsMissingPlugin(cycle))
    return;
  const std::string zone = wish.in_new_zone      ? "new-zone"
                           : wish.labels.empty() ? ""
                                                 : wish.labels.begin()->second;
  const autoscaler::NewNode order{.zone = zone, .model = cycle.nodes().RefTo(like)};
  const autoscaler::NodeTemplate fresh =
      autoscaler::TemplateOf(cycle.cluster(), patient.simulation.pools(), order);
  if (!fresh.node) return;
  api::Node node = *fresh.node;
  if (node.allocatable.empty()) node.allocatable = original.allocatable;
  for (const auto& [key, value] : wish.labels) node.metadata.labels[key] = value;
  std::vector<std::string> differences = Enlarge(cycle, node);
  const bool is_larger = !differences.empty();
  if (!zone.empty()) differences.push_back(wish.in_new_zone ? "in a new zone" : "in " + zone);
  autoscaler::Slices slices = plugins::MayUseDevices(cycle)
                                  ? autoscaler::SlicesOf(cycle.cluster().store(), original.metadata.name)
                                  : autoscaler::Slices();
  const std::string model = original.metadata.name + Whereabouts(original, zone.empty()) +
                            (!differences.empty() ? ", but " + Listed(differences)
                             : slices.empty()     ? ""
                                                  : ", with the same devices");
  const bool brings_more =
      document->Is("nodepool")
          ? !slices.empty()
          : document->stored() ||
                autoscaler::Blueprint(cycle.cluster(), patient.simulation.pools(), order).brings_more();
  if (differences.empty() && brings_more && !patient.for_drain) {
    out.push_back(CopyByStep(patient, original.metadata.name, model, *document));
    return;
  }
  if (differences.empty() && document->Is("nodepool")) {
    out.push_back(GrowPool(patient, *document));
    return;
  }
  // The remedy may outlive the run that the slices were read in.
  const auto kept = std::make_shared<document::Tree>();
  for (api::Ref<api::ResourceSlice>& slice : slices) {
    api::ResourceSlice head{.driver = slice->driver, .pool = slice->pool};
    head.node_name = slice->node_name;
    head.metadata.origin = kept->Copy({}, slice->metadata.origin);
    slice = std::make_shared<const api::ResourceSlice>(std::move(head));
  }
  const auto sized = [model, after = document->value, name = UnusedPoolName(patient, cycle.nodes()),
                      members = PoolLike(node), slices, kept](size_t size) {
    Change change{
        fmt::format("Add {} like {}", Counted(size + 1, "node"), model),
        {{kAddAfter, after, "",
          fmt::format("{{apiVersion: schedlab/v1, kind: NodePool, metadata: {{name: {}}}, count: {}, {}}}",
                      name, size + 1, members)}}};
    document::Tree copies;
    for (size_t i = 0; i <= size; ++i) autoscaler::CopySlices(slices, fmt::format("{}-{}", name, i), copies);
    for (const document::Value slice : copies.documents())
      change.operations.push_back(
          {kAddAfter, after, "", document::YamlStyle().Flow(slice), /*block_levels=*/3});
    return change;
  };
  out.push_back({"nodes", model, cost::kNewNode + (is_larger || wish.in_new_zone ? 10 : 0), *document, sized,
                 patient.waiting, /*exclusive=*/true});
}

void RaiseMaximums(const Patient& patient, Remedies& out) {
  const autoscaler::Pools& pools = patient.simulation.pools();
  const autoscaler::Census census(pools, patient.simulation.cluster().nodes());
  for (size_t i = 0; i < pools.all().size(); ++i) {
    const autoscaler::Pool& pool = pools[i];
    // An edited run's documents are not the user's.
    if (patient.edited || !pool.is_autoscaled() || !pool.bounds_origin.exists() ||
        census[i].target() < pool.bounds->max)
      continue;
    const Document document{pool.bounds_origin, "nodepool/" + pool.name};
    const auto sized = [document, size_now = census[i].target()](size_t size) {
      const std::string max = std::to_string(size_now + 1 + static_cast<int64_t>(size));
      return Change{fmt::format("Raise the maximum of {} to {}", document.name, max),
                    {{kSet, document.value, "autoscaling.max", max}}};
    };
    out.push_back({"nodes", "maximum of " + pool.name, cost::kRoom, document, sized, patient.waiting,
                   /*exclusive=*/true});
  }
}

void GrowEmptyPools(const Patient& patient, Remedies& out) {
  for (const Document& pool : patient.documents.pools()) {
    if (pool.value["count"].text() == "0") out.push_back(GrowPool(patient, pool));
  }
}

}  // namespace schedlab::fixes
