#include "api/node_pool.h"

#include <fmt/format.h>

#include "api/field_error.h"
#include "api/forms.h"
#include "api/meta.h"
#include "api/names.h"
#include "api/resources.h"
#include "api/taint.h"
#include "api/well_known.h"
#include "document/scalar.h"

namespace schedlab::api {
namespace {

using document::Field;
using document::Tree;
using document::Type;
using document::Value;

constexpr int64_t kMaxMadeNodes = 200'000;
constexpr int64_t kMaxCopiedBytes = int64_t{1} << 30;

constexpr double kMaxPrice = 1e9;
constexpr int64_t kMaxBootSeconds = 24 * 3600;

// Of several, the first counts.
constexpr auto kPoolLabels = std::to_array<std::string_view>(
    {kLabelNodePool, kLabelKarpenterPool, "eks.amazonaws.com/nodegroup", "alpha.eksctl.io/nodegroup-name",
     "cloud.google.com/gke-nodepool", "kubernetes.azure.com/agentpool", "agentpool",
     "hypershift.openshift.io/nodePool", "machine.openshift.io/cluster-api-machineset"});
// NAMESPACE/MACHINESET-SUFFIX
constexpr std::string_view kAnnotationMachine = "machine.openshift.io/machine";
constexpr size_t kMachineSuffix = 6;

void ReadBounds(Field field, std::optional<PoolBounds>& out) {
  PoolBounds& bounds = out.emplace();
  field.Read({{"min", bounds.min}, {"max", bounds.max}});
  if (field.value().type() != Type::kMap) return;
  if (field["max"].value().is_null()) {
    field.Fail("invalid", "max is required, as in {min: 0, max: 10}");
  } else if (bounds.max > kMaxPoolSize) {
    field["max"].Fail("input-limit", fmt::format("must be at most {}", kMaxPoolSize));
  } else if (bounds.min < 0 || bounds.min > bounds.max) {
    field.Fail("invalid", "min must be between 0 and max");
  }
}

void ReadPrice(Field field, std::optional<double>& out) {
  out = ParseDecimal(field.value().text());
  if (!out || *out < 0 || *out > kMaxPrice)
    field.Fail("invalid",
               "must be the price of one node for one hour, such as 0.384: with a point, and no currency");
}

void Decode(Field field, NodePool& out) {
  auto bounds = [&](Field one) { ReadBounds(one, out.autoscaling); };
  auto price = [&](Field one) { ReadPrice(one, out.price); };
  field.Read({"apiVersion",
              "kind",
              {"metadata", out.metadata},
              {"count", out.count},
              {"zones", out.zones},
              {"allocatable", out.allocatable},
              {"labels", out.labels},
              {"taints", out.taints},
              {"autoscaling", bounds},
              {"price", price},
              {"bootTime", out.boot_time}});
  if (out.autoscaling && field["count"].value().is_null()) out.count = std::max(1, out.autoscaling->min);
  if (out.boot_time &&
      (out.boot_time->nanoseconds < 0 || *out.boot_time > Duration::Seconds(kMaxBootSeconds)))
    field["bootTime"].Fail("invalid", "must be between 0s and 24h");
  if (out.metadata.name.empty()) field["metadata"].Fail("invalid", "metadata.name is required");
  if (field["allocatable"].value().size() == 0 && !out.has_settings()) {
    field["allocatable"].Fail("invalid", "allocatable is required, such as {cpu: 4, memory: 16Gi}");
  }
  if (out.count < 0) field["count"].Fail("invalid", "must not be negative");
  if (out.count > kMaxPoolSize)
    field["count"].Fail("input-limit", fmt::format("must be at most {}", kMaxPoolSize));
  if (!out.metadata.labels.empty()) {
    field["metadata"]["labels"].Fail("invalid", "labels for the nodes go in `labels`, beside `count`");
  }
}

void AddNode(const NodePool& pool, int32_t index, const std::string& zone, Tree& out) {
  const Value written = pool.metadata.origin;
  // What the pool implies takes the position of the pool itself.
  const auto add = [&](std::string_view key, std::string_view text) { out.AddLike(key, text, written); };
  const auto open = [&](std::string_view key, Value part = {}) {
    out.OpenLike(key, part.is_null() ? written : part);
  };
  const std::string name = fmt::format("{}-{}", pool.metadata.name, index);
  StringMap labels = {{std::string(kLabelHostname), name},
                      {std::string(kLabelOs), "linux"},
                      {std::string(kLabelArch), "amd64"}};
  labels[kLabelNodePool] = pool.metadata.name;
  if (!pool.zones.empty()) labels[kLabelZone] = pool.zones[index % pool.zones.size()];
  if (!zone.empty()) labels[kLabelZone] = zone;

  open({});
  add("apiVersion", "v1");
  add("kind", "Node");
  open("metadata", written["metadata"]);
  out.AddLike("name", name, written["metadata"]["name"]);
  open("labels", written["labels"]);
  for (const auto& [key, value] : labels) {
    if (!pool.labels.Has(key)) add(key, value);
  }
  for (const Value label : written["labels"]) out.Copy(label.key(), label);
  out.Close();
  out.Close();

  open("spec");
  if (!pool.taints.empty()) out.Copy("taints", written["taints"]);
  out.Close();

  open("status");
  for (const std::string_view list : {"capacity", "allocatable"}) {
    open(list, written["allocatable"]);
    for (const Value amount : written["allocatable"]) out.Copy(amount.key(), amount);
    if (!pool.allocatable.Has(kPods)) add(kPods, "110");
    out.Close();
  }
  out.Close();
  out.Close();
}

void AddPools(Value value, Made& made) {
  if (value.type() == Type::kList) {
    for (const Value element : value) AddPools(element, made);
  } else if (value["kind"].text() == "NodePool" || value["allocatable"].exists()) {
    const int64_t count = std::max(document::ToInteger(value["count"].text()).value_or(0),
                                   document::ToInteger(value["autoscaling"]["min"].text()).value_or(0));
    if (count <= 0 || count > kMaxPoolSize) return;  // It is one node, or is refused by itself.
    made.nodes += count;
    made.bytes += count * WeightOf(value);
  } else if (value.exists()) {
    for (const std::string_view key : {"items", "steps", "apply"}) AddPools(value[key], made);
  }
}

}  // namespace

std::string Made::WhyTooMuch() const {
  if (nodes > kMaxMadeNodes)
    return fmt::format("pools and steps would make more than {} nodes", kMaxMadeNodes);
  if (bytes <= kMaxCopiedBytes) return {};
  return fmt::format("the copies of labels, taints and annotations would take more than {} MiB",
                     kMaxCopiedBytes >> 20);
}

int64_t WeightOf(Value value) {
  constexpr int64_t kOverhead = 64;
  int64_t weight = kOverhead + std::ssize(value.key()) + std::ssize(value.text());
  for (const Value child : value) weight += WeightOf(child);
  return weight;
}

Made SumPools(Value objects) {
  Made made;
  AddPools(objects, made);
  return made;
}

Membership MembershipOf(const Node& node) {
  for (const std::string_view key : kPoolLabels) {
    if (const std::string* pool = node.metadata.labels.Find(key); pool != nullptr && !pool->empty())
      return {*pool, key};
  }
  const std::string* annotated = node.metadata.annotations.Find(kAnnotationMachine);
  if (annotated == nullptr) return {};
  // A control plane's machines are numbered, and belong to no MachineSet.
  const std::string_view machine = std::string_view(*annotated).substr(annotated->find('/') + 1);
  const size_t dash = machine.rfind('-');
  if (dash == 0 || dash == std::string_view::npos || ParseWholeNumber<uint8_t>(machine.substr(dash + 1)) ||
      machine.size() - dash > kMachineSuffix)
    return {};
  return {machine.substr(0, dash), kAnnotationMachine};
}

bool IsPoolLabel(std::string_view key) { return Contains(kPoolLabels, key); }

Ref<NodePool> ReadNodePool(Value pool, Diagnostics& diagnostics) {
  document::Decoding decoding{pool, "NodePool " + Quote(MentionName(pool)), diagnostics, true};
  auto decoded = std::make_shared<NodePool>();
  decoded->metadata.kind = "NodePool";
  decoded->metadata.origin = pool;
  Decode({pool, decoding}, *decoded);
  return decoding.failed ? nullptr : decoded;
}

std::shared_ptr<const Tree> GrowNodePool(const NodePool& pool, int32_t first, int32_t count,
                                         const std::string& zone) {
  auto nodes = std::make_shared<Tree>();
  for (int32_t i = 0; i < count; ++i) AddNode(pool, first + i, zone, *nodes);
  return nodes;
}

}  // namespace schedlab::api
