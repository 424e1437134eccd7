#include "plugins/stand_in/column_evaluator.h"

#include <cmath>

#include "cel/syntax.h"
#include "cluster/vectorized.h"

namespace schedlab::plugins {
namespace {

using Source = ColumnStep::Source;

std::span<const int64_t> ColumnOf(const cluster::Cluster& cluster, NodeField field,
                                  cluster::ResourceId resource) {
  if (field == NodeField::kAllocatable) return cluster.Allocatable(resource);
  if (field == NodeField::kRequested) return cluster.Requested(resource);
  return field == NodeField::kFree ? cluster.Free(resource) : cluster.NonZeroRequested(resource);
}

// Adding to the bits of 1.5 * 2^52 converts without the instruction that AVX2 lacks.
SCHEDLAB_VECTORIZED void GatherColumn(const int64_t* __restrict column,
                                      std::span<const cluster::NodeId> nodes, Lanes& __restrict out) {
  constexpr double kOffset = 0x1.8p52;
  constexpr uint64_t kHalfRange = uint64_t{1} << 51;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const auto amount = static_cast<uint64_t>(column[nodes[i]]);
    const double exact = std::bit_cast<double>(amount + std::bit_cast<uint64_t>(kOffset)) - kOffset;
    out[i] = ((amount + kHalfRange) >> 52) == 0 ? exact : NAN;
  }
}

}  // namespace

ColumnEvaluator::ColumnEvaluator(const Expression& expression)
    : expression_(&expression), steps_(PlanColumns(expression)), registers_(steps_.size()) {}

const Lanes& ColumnEvaluator::Evaluate(const Scene& scene, uint64_t likeness,
                                       std::span<const cluster::NodeId> nodes) {
  if (likeness != likeness_) TakePod(scene);
  likeness_ = likeness;
  for (size_t i = 0; i < steps_.size(); ++i) {
    const ColumnStep& step = steps_[i];
    if (step.source == Source::kOperation) {
      const auto [a, b, c] = step.operands;
      ApplyToLanes(step.operation, step.part.node->type->kind == cel::Kind::kInt, registers_[a].lanes,
                   registers_[b].lanes, registers_[c].lanes, nodes.size(), registers_[i].lanes);
    } else if (step.source != Source::kOfPod) {
      Fill(step, scene, nodes, registers_[i]);
    }
  }
  return registers_.back().lanes;
}

void ColumnEvaluator::TakePod(const Scene& scene) {
  // Each pod may bring strings of its own.
  const bool is_fresh =
      likeness_ == 0 || strings_.size() > steps_.size() * (scene.handle.cluster.nodes().id_limit() + 1024);
  if (is_fresh) strings_.clear();
  for (size_t i = 0; i < steps_.size(); ++i) {
    if (is_fresh) registers_[i].by_node.clear();
    if (steps_[i].source != Source::kOfPod ||
        (!is_fresh && steps_[i].part.node->form == cel::Form::kConstant))
      continue;
    const double value = ValueOf(steps_[i], scene);
    if (is_fresh || std::bit_cast<uint64_t>(value) != std::bit_cast<uint64_t>(registers_[i].lanes[0]))
      registers_[i].lanes.fill(value);
  }
}

double ColumnEvaluator::ValueOf(const ColumnStep& step, const Scene& scene) {
  cel::Context context;
  const cel::Value value = expression_->Evaluate(step.part, scene, context);
  if (value.kind() != step.part.node->type->kind) return NAN;
  if (value.kind() == cel::Kind::kDouble) return value.real();
  if (value.kind() == cel::Kind::kString) {
    const auto known = strings_.find(value.text());
    return (known != strings_.end() ? known : strings_.emplace(value.text(), strings_.size()).first)->second;
  }
  const auto number = static_cast<double>(value.integer());
  return std::abs(number) < kLargestExact ? number : NAN;
}

void ColumnEvaluator::Fill(const ColumnStep& step, const Scene& scene, std::span<const cluster::NodeId> nodes,
                           Register& out) {
  const cluster::Cluster& cluster = scene.handle.cluster;
  if (step.source == Source::kColumn) {
    // The cluster has a column only once a pod asks for the resource. Until then only the Node counts.
    const cluster::ResourceNames& names = cluster.pods().resources();
    if (!out.resource || *out.resource >= names.size() || names[*out.resource] != step.resource)
      out.resource = names.Find(step.resource);
    if (out.resource)
      return cluster::Vectorized<GatherColumn>(ColumnOf(cluster, step.column, *out.resource).data(), nodes,
                                               out.lanes);
  }
  if (step.source == Source::kOfBoth) {
    for (size_t i = 0; i < nodes.size(); ++i) out.lanes[i] = ValueOf(step, scene.On(nodes[i]));
    return;
  }
  out.by_node.resize(cluster.nodes().id_limit());
  for (size_t i = 0; i < nodes.size(); ++i) {
    Known& known = out.by_node[nodes[i]];
    if (const api::Ref<api::Node>& node = cluster.nodes().RefTo(nodes[i]); known.node != node)
      known = {node, ValueOf(step, scene.On(nodes[i]))};
    out.lanes[i] = known.value;
  }
}

}  // namespace schedlab::plugins
