#include "api/node_pool.h"

#include <fmt/format.h>

#include "api/field_error.h"
#include "api/forms.h"
#include "api/meta.h"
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

struct NodePool {
  ObjectMeta metadata;
  int32_t count = 1;
  std::vector<std::string> zones;
  ResourceList allocatable;
  StringMap labels;
  std::vector<Taint> taints;
};

void Decode(Field field, NodePool& out) {
  field.Read({"apiVersion",
              "kind",
              {"metadata", out.metadata},
              {"count", out.count},
              {"zones", out.zones},
              {"allocatable", out.allocatable},
              {"labels", out.labels},
              {"taints", out.taints}});
  if (out.metadata.name.empty()) field["metadata"].Fail("invalid", "metadata.name is required");
  if (field["allocatable"].value().size() == 0) {
    field["allocatable"].Fail("invalid", "allocatable is required, such as {cpu: 4, memory: 16Gi}");
  }
  if (out.count < 0) field["count"].Fail("invalid", "must not be negative");
  if (out.count > kMaxPoolSize)
    field["count"].Fail("input-limit", fmt::format("must be at most {}", kMaxPoolSize));
  if (!out.metadata.labels.empty()) {
    field["metadata"]["labels"].Fail("invalid", "labels for the nodes go in `labels`, beside `count`");
  }
}

void AddNode(const NodePool& pool, Value written, int32_t index, Tree& out) {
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
    const int64_t count = document::ToInteger(value["count"].text()).value_or(0);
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

std::shared_ptr<const Tree> ExpandNodePool(Value pool, Diagnostics& diagnostics) {
  document::Decoding decoding{pool, "NodePool " + Quote(MentionName(pool)), diagnostics, true};
  NodePool decoded;
  Decode({pool, decoding}, decoded);
  if (decoding.failed) return nullptr;
  auto nodes = std::make_shared<Tree>();
  for (int32_t i = 0; i < decoded.count; ++i) AddNode(decoded, pool, i, *nodes);
  return nodes;
}

std::shared_ptr<const Tree> GrowNodePool(Value pool, int32_t first, int32_t count, const std::string& zone) {
  Diagnostics none;
  document::Decoding decoding{.root = pool, .diagnostics = none};
  NodePool decoded;
  Decode({pool, decoding}, decoded);
  if (!zone.empty()) decoded.zones = {zone};
  auto nodes = std::make_shared<Tree>();
  for (int32_t i = 0; i < count; ++i) AddNode(decoded, pool, first + i, *nodes);
  return nodes;
}

}  // namespace schedlab::api
