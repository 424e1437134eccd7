#include "plugins/stand_in/column_plan.h"

#include <map>

#include "api/well_known.h"
#include "cel/syntax.h"

namespace schedlab::plugins {
namespace {

// Each takes a kilobyte in each profile.
constexpr size_t kMostSteps = 512;

struct LaneFunction {
  std::string_view name;
  LaneOperation operation;
  bool is_swapped = false;
};

constexpr auto kLaneFunctions = std::to_array<LaneFunction>({
    {"_+_", LaneOperation::kAdd},
    {"_-_", LaneOperation::kSubtract},
    {"_*_", LaneOperation::kMultiply},
    {"_/_", LaneOperation::kDivide},
    {"_%_", LaneOperation::kModulo},
    {"-_", LaneOperation::kNegate},
    {"abs", LaneOperation::kAbs},
    {"min", LaneOperation::kMin},
    {"max", LaneOperation::kMax},
    {"int", LaneOperation::kCopy},
    {"double", LaneOperation::kCopy},
    {"_<_", LaneOperation::kLess},
    {"_>_", LaneOperation::kLess, true},
    {"_<=_", LaneOperation::kAtMost},
    {"_>=_", LaneOperation::kAtMost, true},
    {"_==_", LaneOperation::kEqual},
    {"_!=_", LaneOperation::kUnequal},
    {"!_", LaneOperation::kNot},
});

bool IsNumeric(const cel::Node* node) {
  const cel::Kind kind = node->type->kind;
  return kind == cel::Kind::kInt || kind == cel::Kind::kDouble || kind == cel::Kind::kBool;
}

bool FitsInLane(const cel::Node* node) { return IsNumeric(node) || node->type->kind == cel::Kind::kString; }

std::optional<NodeField> FieldOfNode(const cel::Node& node) {
  const bool is_one = node.form == cel::Form::kSelect && !node.is_optional &&
                      node.operands[0]->form == cel::Form::kName && node.operands[0]->slot == kNodeSlot;
  return is_one ? std::optional(static_cast<NodeField>(node.slot)) : std::nullopt;
}

class ColumnPlanner {
 public:
  explicit ColumnPlanner(const Expression& expression) : expression_(expression) {}

  std::vector<ColumnStep> Plan() && {
    const cel::Node& root = expression_.root();
    const size_t last = StepFor(root);
    if (steps_.size() > kMostSteps) return {{ColumnStep::Source::kOfBoth, {&root}}};
    if (last + 1 != steps_.size()) Operation(root, LaneOperation::kCopy, {last});
    return std::move(steps_);
  }

 private:
  size_t Add(ColumnStep step) {
    steps_.push_back(std::move(step));
    return steps_.size() - 1;
  }

  size_t Operation(const cel::Node& node, LaneOperation operation, std::array<size_t, 3> operands) {
    return Add({ColumnStep::Source::kOperation, {&node}, operation, operands});
  }

  size_t StepFor(const cel::Node& node) {
    if (steps_.size() > kMostSteps) return 0;
    const FieldsRead reads = expression_.ReadsOf(node);
    if (reads.of_node == 0) return Add({ColumnStep::Source::kOfPod, {&node, binds_}});
    if (const auto column = ColumnFor(node)) return *column;
    if (reads.of_pod == 0 && !reads.has_pods_on_node())
      return Add({ColumnStep::Source::kOfNode, {&node, binds_}});
    const std::optional<size_t> step = FitsInLane(&node) ? TakeApart(node) : std::nullopt;
    return step ? *step : Add({ColumnStep::Source::kOfBoth, {&node, binds_}});
  }

  // node.free.cpu, node.free["cpu"] or size(node.pods).
  std::optional<size_t> ColumnFor(const cel::Node& node) {
    if (node.operands.empty() || node.is_optional) return std::nullopt;
    std::optional<NodeField> field = FieldOfNode(*node.operands[0]);
    std::string_view resource = node.name;
    if (field == NodeField::kPods) {
      if (node.form != cel::Form::kCall || node.name != "size") return std::nullopt;
      field = NodeField::kRequested;
      resource = api::kPods;
    } else if (field < NodeField::kAllocatable) {
      return std::nullopt;
    } else if (node.form == cel::Form::kIndex && node.operands[1]->constant.kind() == cel::Kind::kString) {
      resource = node.operands[1]->constant.text();
    } else if (node.form != cel::Form::kSelect) {
      return std::nullopt;
    }
    const auto [known, is_new] = columns_.try_emplace({*field, resource}, steps_.size());
    if (is_new)
      Add({.source = ColumnStep::Source::kColumn,
           .part = {&node},
           .column = *field,
           .resource = std::string(resource)});
    return known->second;
  }

  std::optional<size_t> TakeApart(const cel::Node& node) {
    if (node.form == cel::Form::kName) return BoundTo(node.slot);
    if (node.form == cel::Form::kBind) {
      binds_.push_back(&node);
      const size_t body = StepFor(*node.operands[1]);
      binds_.pop_back();
      return body;
    }
    if (!std::ranges::all_of(node.operands, FitsInLane)) return std::nullopt;
    if (node.form == cel::Form::kConditional)
      return Operation(node, LaneOperation::kChoose,
                       {StepFor(*node.operands[0]), StepFor(*node.operands[1]), StepFor(*node.operands[2])});
    if (node.form == cel::Form::kAnd || node.form == cel::Form::kOr) {
      size_t step = StepFor(*node.operands[0]);
      for (const cel::Node* operand : std::span(node.operands).subspan(1))
        step = Operation(node, node.form == cel::Form::kAnd ? LaneOperation::kAnd : LaneOperation::kOr,
                         {step, StepFor(*operand)});
      return step;
    }
    const std::span functions(kLaneFunctions);
    const auto function = std::ranges::find(functions, node.name, &LaneFunction::name);
    if (node.form != cel::Form::kCall || function == functions.end()) return std::nullopt;
    const bool takes_strings =
        function->operation == LaneOperation::kEqual || function->operation == LaneOperation::kUnequal;
    if (!takes_strings && !std::ranges::all_of(node.operands, IsNumeric)) return std::nullopt;
    const size_t first = StepFor(*node.operands[0]);
    const size_t second = node.operands.size() > 1 ? StepFor(*node.operands[1]) : first;
    return Operation(node, function->operation,
                     {function->is_swapped ? second : first, function->is_swapped ? first : second});
  }

  size_t BoundTo(uint32_t slot) {
    if (const auto known = bound_.find(slot); known != bound_.end()) return known->second;
    const size_t step = StepFor(*(*std::ranges::find(binds_, slot, &cel::Node::slot))->operands[0]);
    return bound_[slot] = step;
  }

  const Expression& expression_;
  std::vector<ColumnStep> steps_;
  std::vector<const cel::Node*> binds_;
  std::map<uint32_t, size_t> bound_;  // By slot.
  std::map<std::pair<NodeField, std::string_view>, size_t> columns_;
};

}  // namespace

std::vector<ColumnStep> PlanColumns(const Expression& expression) { return ColumnPlanner(expression).Plan(); }

}  // namespace schedlab::plugins
