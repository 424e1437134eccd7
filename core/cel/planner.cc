#include "cel/planner.h"

#include <fmt/format.h>

#include <algorithm>

#include "cel/evaluator.h"

namespace schedlab::cel {
namespace {

bool IsConstant(const Node* node) { return node->form == Form::kConstant; }

void MakeConstant(Node& node, Value value, Tree& tree) {
  if (value.is_error()) return tree.Report(node, std::string(value.failure().message));
  node.form = Form::kConstant;
  node.constant = value;
  node.operands.clear();
}

void FoldIfConstant(Node& node, Tree& tree) {
  if (std::ranges::all_of(node.operands, IsConstant))
    MakeConstant(node, Evaluate(node, {}, {}, tree.constants), tree);
}

void PlanCall(Node& call, Tree& tree) {
  const Function& function = *call.overloads[0]->function;
  if (function.dispatch == Dispatch::kConversion) {
    return FoldIfConstant(call, tree);
  }
  if (call.name == "or" || call.name == "orValue") call.form = Form::kFallback;
  if (call.operands.size() < 2 || !IsConstant(call.operands[1])) return;

  const Value second = call.operands[1]->constant;
  if (function.dispatch == Dispatch::kPattern && second.kind() == Kind::kString) {
    call.regex = std::make_unique<const Regex>(second.text());
    if (!call.regex->error().empty()) {
      tree.Report(*call.operands[1], call.regex->error());
    } else if (!tree.constants.Work(call.regex->size() * kStepsToCompile)) {
      tree.Report(*call.operands[1], "the patterns are larger than schedlab allows");
    }
  } else if (function.cost == Cost::kInList && call.overloads.size() == 1 && second.kind() == Kind::kList) {
    if (second.list().empty()) return MakeConstant(call, Value::Bool(false), tree);
    if (std::ranges::all_of(second.list(), IsIndexKind, &Value::kind)) call.form = Form::kInConstants;
  }
}

void PlanUnder(Node& node, Tree& tree) {
  for (Node* operand : node.operands) PlanUnder(*operand, tree);
  if (!tree.errors.empty()) return;
  if (node.form == Form::kCall) {
    PlanCall(node, tree);
  } else if (node.form == Form::kList || node.form == Form::kMap) {
    FoldIfConstant(node, tree);
  } else if (node.form == Form::kName && node.type->kind == Kind::kType) {
    // cel-go takes a variable that holds a type for the name of one.
    tree.Report(node, fmt::format("reference to undefined type: {}", node.name));
  } else if (node.form == Form::kIndex && IsConstant(node.operands[1])) {
    if (const Value index = node.operands[1]->constant; !IsIndexKind(index.kind())) {
      tree.Report(*node.operands[1], fmt::format("invalid qualifier type: {}", index.type_name()));
    }
  }
}

}  // namespace

void Plan(Tree& tree) { PlanUnder(*tree.root, tree); }

}  // namespace schedlab::cel
