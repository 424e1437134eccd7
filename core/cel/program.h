#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "cel/context.h"
#include "cel/environment.h"
#include "cel/error.h"

// The Common Expression Language, as Kubernetes has it. See docs/cel.md.
//
//   const Environment environment({{"node", &kNodeType}});
//   const Program program(environment, "node.name.startsWith('gpu-')");
//   Context context;
//   const Value result = program.Evaluate(std::array{Value::Of(&node)}, context);
namespace schedlab::cel {

struct Node;
struct Tree;

// An expression, compiled once. Evaluating it changes nothing in it.
class Program {
 public:
  Program(const Environment& environment, std::string_view expression);
  ~Program();

  // In the order of their places. With any, it cannot be evaluated.
  const std::vector<Error>& errors() const;
  // Of the result. Null if the type check was not passed. Otherwise an error is that of a constant part,
  // such as int("x"), which Kubernetes meets only after it has looked at the type.
  const Type* type() const { return type_; }

  // The worst case, as the API server works it out.
  uint64_t estimated_cost() const { return estimated_cost_; }
  // The first part that is over kDefaultCostLimit by itself; otherwise the whole.
  Span costliest() const { return costliest_; }

  // `variables` are in the environment's order. The result may be an error, and then has its span.
  Value Evaluate(std::span<const Value> variables, Context& context) const;

  // The operands of the outermost &&, also inside a cel.bind. Without an && there is one.
  size_t clause_count() const { return clauses_.size(); }
  Span SpanOfClause(size_t index) const;
  Value EvaluateClause(size_t index, std::span<const Value> variables, Context& context) const;

  // For a host that evaluates some parts in a way of its own. `binds` are those that the part lies in.
  const Node& root() const;
  uint32_t slot_count() const;
  Value EvaluatePart(const Node& part, std::span<const Node* const> binds, std::span<const Value> variables,
                     Context& context) const;

 private:
  struct Clause {
    const Node* node;
    std::vector<const Node*> binds;
  };

  void FindClauses(const Node& node, std::vector<const Node*> binds);

  std::unique_ptr<Tree> tree_;
  const Type* type_ = nullptr;
  uint64_t estimated_cost_ = kUnbounded;
  Span costliest_;
  std::vector<Clause> clauses_;
};

}  // namespace schedlab::cel
