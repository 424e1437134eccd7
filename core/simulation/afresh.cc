#include "simulation/afresh.h"

#include <fmt/format.h>

#include <cmath>

#include "autoscaler/census.h"
#include "autoscaler/read_pools.h"
#include "autoscaler/snapshot.h"
#include "controllers/nodes.h"
#include "document/parse.h"
#include "simulation/input.h"

namespace schedlab::simulation {
namespace {

// Nothing for an object that only ties a pod to its node.
std::optional<api::Object> Loosened(const api::Object& object) {
  if (std::holds_alternative<api::Ref<api::VolumeAttachment>>(object)) return std::nullopt;
  if (const auto* claim = std::get_if<api::Ref<api::ResourceClaim>>(&object);
      claim != nullptr && !(*claim)->status.reserved_for.empty())
    return std::make_shared<const api::ResourceClaim>(api::ResourceClaim{(*claim)->metadata, (*claim)->spec});
  const auto* held = std::get_if<api::Ref<api::Pod>>(&object);
  if (held == nullptr) return object;
  // One without a phase names its node because its author wants it there.
  const api::Pod& pod = **held;
  if (pod.status.phase.empty() || pod.IsFinished() || pod.BelongsToNode() || pod.metadata.deletion_timestamp)
    return object;
  auto loose = std::make_shared<api::Pod>(pod);
  loose->node_name.clear();
  loose->status = {.claims = pod.status.claims};
  return api::Ref<api::Pod>(std::move(loose));
}

void SetScoring(const std::string& strategy, config::Configuration& configuration) {
  Diagnostics none;
  const auto arguments =
      document::Parse({}, fmt::format(R"({{"scoringStrategy": {{"type": "{}"}}}})", strategy), none);
  document::Decoding decoding{.root = *arguments->documents().begin(), .diagnostics = none};
  for (config::Profile& profile : configuration.profiles)
    profile.args.Read({decoding.root, decoding}, "NodeResourcesFit");
}

int32_t Scaled(int64_t count, double ratio) {
  return static_cast<int32_t>(
      std::min<double>(std::ceil(static_cast<double>(count) * ratio), api::kMaxPoolSize));
}

}  // namespace

double SizeRatio(const api::Node& old, const api::ResourceList& allocatable) {
  double ratio = 0;
  for (const std::string_view resource : {api::kCpu, api::kMemory}) {
    const api::Quantity* size = allocatable.Find(resource);
    ratio =
        std::max(ratio, size == nullptr ? 1
                                        : static_cast<double>(old.allocatable.Get(resource).MilliValue()) /
                                              static_cast<double>(size->MilliValue()));
  }
  return ratio;
}

void PrepareAfresh(Input& input) {
  std::exchange(input.admitted.objects, {}).ForEach([&](const api::Object& object) {
    if (std::optional<api::Object> loose = Loosened(object)) input.admitted.objects.Add(*std::move(loose));
  });
  if (input.configuration && !input.afresh->scoring.empty())
    SetScoring(input.afresh->scoring, *input.configuration);
  autoscaler::Pools& pools = input.pools;
  std::vector<int32_t> sizes(pools.all().size());
  for (const auto& node : input.admitted.objects.All<api::Node>()) {
    if (const size_t pool = pools.IndexOf(*node); pool != autoscaler::Pools::kNone) ++sizes[pool];
  }
  for (size_t pool = 0; pool < sizes.size(); ++pool) {
    if (!pools[pool].is_managed()) pools[pool].bounds = {0, sizes[pool]};
  }
}

void ResizePools(const Afresh& afresh, const controllers::Context& context) {
  const autoscaler::Census census(context.pools, context.cluster.nodes());
  for (const auto& [name, size] : afresh.sizes) {
    const size_t index = context.pools.IndexOf(name);
    autoscaler::Pool& pool = context.pools[index];
    std::vector<api::Ref<api::Node>> old;
    for (const cluster::NodeId node : census[index].nodes) old.push_back(context.cluster.nodes().RefTo(node));
    pool.models.clear();
    autoscaler::FindModels(old, context.pools);
    pool.shape = std::make_shared<api::NodePool>(api::NodePool{.allocatable = size.allocatable});
    pool.price = size.price;
    const double ratio = SizeRatio(*old[0], size.allocatable);
    pool.bounds = {Scaled(pool.bounds->min, ratio), Scaled(pool.bounds->max, ratio)};
    const auto count = std::max(Scaled(std::ssize(old), ratio), static_cast<int32_t>(pool.models.size()));
    pool.bounds->max = std::max(pool.bounds->max, count);
    if (const apiserver::Verdict refusal = controllers::AddNodes(context, {name}, count, pool.origin()))
      context.Report({.code = "invalid", .message = refusal->message});
    for (const cluster::NodeId node : census[index].nodes) context.DeleteNode(node);
  }
}

}  // namespace schedlab::simulation
