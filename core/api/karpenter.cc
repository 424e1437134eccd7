#include "api/karpenter.h"

#include "api/forms.h"
#include "api/names.h"
#include "document/text.h"

namespace schedlab::api {

using document::Field;

static void Decode(Field field, KarpenterNodePool::Budget& out) {
  document::Value nodes;
  field.Read({{"nodes", nodes}, {"reasons", out.reasons}, "schedule", "duration"});
  out.scheduled = !field["schedule"].value().is_null();
  if (nodes.is_null()) return;
  const auto count = ParseWholeNumber<int32_t>(nodes.text());
  out.nodes = count ? IntOrString{*count} : IntOrString{.text = std::string(nodes.text())};
  if (count ? *count < 0 : !out.nodes.Percentage())
    field["nodes"].Fail("invalid", R"(must be a count or a percentage, such as "2" or "10%")");
}

namespace {

void ReadKarpenterRequirements(Field list, std::vector<Requirement>& out) {
  if (!list.Expect(document::Type::kList)) return;
  for (const document::Value element : list.value()) {
    const Field field = list.At(element);
    Requirement& one = out.emplace_back();
    field.Read({{"key", one.key}, {"operator", one.op}, {"values", one.values}, "minValues"});
    if (one.key.empty()) field.Fail("invalid", "key is required");
    if (document::IsOneOf(one.op, "Gt Lt Gte Lte")) {
      if (one.values.size() != 1 || ParseWholeNumber(one.values[0]).value_or(-1) < 0)
        field.Fail("invalid", "this operator takes one value, a whole number that is not negative");
    } else if (!document::IsOneOf(one.op, "In NotIn Exists DoesNotExist")) {
      field.Fail("invalid", "operator must be In, NotIn, Exists, DoesNotExist, Gt, Lt, Gte or Lte");
    } else if (one.op == "In" && one.values.empty()) {
      field.Fail("invalid", "the operator In needs values");
    }
  }
}

void ReadNodeClaimTemplate(Field field, KarpenterNodePool& out) {
  auto requirements = [&](Field list) { ReadKarpenterRequirements(list, out.requirements); };
  field.Read({"metadata", "spec"});
  field["metadata"].Read({{"labels", out.labels}, "annotations"});
  field["spec"].Read({{"taints", out.taints},
                      {"requirements", requirements},
                      "startupTaints",
                      "nodeClassRef",
                      "expireAfter",
                      "terminationGracePeriod",
                      "kubelet",
                      "resources"});
  const document::Value node_class = field.value()["spec"]["nodeClassRef"];
  if (const std::string_view group = node_class["group"].text(); !group.empty())
    out.labels[std::string(group) + "/" + ToLower(node_class["kind"].text())] = node_class["name"].text();
}

void ReadDisruption(Field field, KarpenterNodePool& out) {
  auto delay = [&](Field one) {
    if (one.value().text() == "Never") return out.consolidate_after.reset();
    Decode(one, out.consolidate_after);
  };
  field.Read({{"consolidationPolicy", out.consolidation_policy},
              {"consolidateAfter", delay},
              {"budgets", out.budgets},
              "expireAfter"});
}

}  // namespace

Ref<KarpenterNodePool> ReadKarpenterNodePool(document::Value pool, Diagnostics& diagnostics) {
  document::Decoding decoding{pool, "NodePool " + Quote(MentionName(pool)), diagnostics};
  const Field field(pool, decoding);
  auto out = std::make_shared<KarpenterNodePool>();
  out->metadata.kind = "NodePool";
  out->metadata.origin = pool;
  DecodeEnvelope(field, out->metadata);
  if (out->metadata.name.empty()) field.Fail("invalid", "metadata.name is required");
  field["spec"].Read(
      {{"limits", out->limits}, {"weight", out->weight}, "template", "disruption", "replicas"});
  out->is_static = !pool["spec"]["replicas"].is_null();
  ReadNodeClaimTemplate(field["spec"]["template"], *out);
  ReadDisruption(field["spec"]["disruption"], *out);
  return decoding.failed ? nullptr : out;
}

}  // namespace schedlab::api
