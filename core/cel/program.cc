#include "cel/program.h"

#include "cel/checker.h"
#include "cel/estimate.h"
#include "cel/evaluator.h"
#include "cel/literals.h"
#include "cel/parser.h"
#include "cel/planner.h"

namespace schedlab::cel {

Program::Program(const Environment& environment, std::string_view expression)
    : tree_(std::make_unique<Tree>()) {
  Tree& tree = *tree_;
  tree.text = tree.arena().Copy(expression);
  Parse(tree, environment.options());
  if (tree.errors.empty()) Check(tree, environment);
  if (tree.errors.empty()) CheckLiterals(tree, environment.options());
  if (!tree.errors.empty()) return;

  type_ = tree.root->type;
  const Estimate estimate = EstimateCost(tree, environment);
  estimated_cost_ = estimate.cost;
  costliest_ = estimate.costliest;
  Plan(tree);
  FindClauses(*tree.root, {});
  if (clauses_.size() == 1) clauses_ = {{tree.root, {}}};
}

Program::~Program() = default;

const std::vector<Error>& Program::errors() const { return tree_->errors; }

void Program::FindClauses(const Node& node, std::vector<const Node*> binds) {
  if (node.form == Form::kAnd) {
    for (const Node* operand : node.operands) FindClauses(*operand, binds);
  } else if (node.form == Form::kBind) {
    binds.push_back(&node);
    FindClauses(*node.operands[1], std::move(binds));
  } else {
    clauses_.push_back({&node, std::move(binds)});
  }
}

Value Program::Evaluate(std::span<const Value> variables, Context& context) const {
  return cel::Evaluate(*tree_->root, {}, {variables, tree_->slots}, context);
}

Span Program::SpanOfClause(size_t index) const { return clauses_[index].node->span; }

Value Program::EvaluateClause(size_t index, std::span<const Value> variables, Context& context) const {
  return EvaluatePart(*clauses_[index].node, clauses_[index].binds, variables, context);
}

const Node& Program::root() const { return *tree_->root; }

uint32_t Program::slot_count() const { return tree_->slots; }

Value Program::EvaluatePart(const Node& part, std::span<const Node* const> binds,
                            std::span<const Value> variables, Context& context) const {
  return cel::Evaluate(part, binds, {variables, tree_->slots}, context);
}

}  // namespace schedlab::cel
