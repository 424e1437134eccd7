#include "cel/macros.h"

#include <fmt/format.h>

#include "document/text.h"

namespace schedlab::cel {
namespace {

// optMap evaluates its receiver twice, so a chain of them doubles the tree with each.
constexpr size_t kMaxNodes = 50'000;

class Expansion {
 public:
  Expansion(Node& call, Tree& tree) : call_(call), tree_(tree), operands_(call.operands) {}

  Node* Expand(const Options& options) {
    if (!call_.is_method) return call_.name == "has" && operands_.size() == 1 ? Has() : &call_;
    if (Is("all exists exists_one", 2)) return Quantifier(1);
    if (Is("all exists exists_one existsOne", 3)) return Quantifier(2);
    if (Is("map", 2) || Is("map", 3)) return Transform(1);
    if (Is("filter", 2)) {
      operands_.push_back(Copy(operands_[1]));
      return Transform(1);
    }
    for (const size_t count : {3, 4}) {
      if (Is("transformList transformMap transformMapEntry", count)) return Transform(2);
    }
    if (Is("optMap optFlatMap", 2)) return OptionalMap();
    if (Is("bind", 3) && operands_[0]->form == Form::kName && operands_[0]->name == "cel") {
      return Bind(Variable(1), operands_[2], operands_[3]);
    }
    return Is("sortBy", 2) && options.list_functions ? SortBy() : &call_;
  }

 private:
  bool Is(std::string_view names, size_t arguments) const {
    return operands_.size() == arguments + 1 && document::IsOneOf(call_.name, names);
  }

  Node* Make(Form form, std::string_view name, std::vector<Node*> operands = {}) {
    return &tree_.nodes.emplace_back(Node{
        .form = form, .span = call_.span, .at = call_.at, .name = name, .operands = std::move(operands)});
  }

  Node* Constant(Value value) {
    Node* node = Make(Form::kConstant, {});
    node->constant = value;
    return node;
  }

  Node* Method(std::string_view name, std::vector<Node*> operands) {
    Node* node = Make(Form::kCall, name, std::move(operands));
    node->is_method = true;
    return node;
  }

  Node* Copy(const Node* node) {
    Node* copy = &tree_.nodes.emplace_back(Node{node->form, node->is_method, node->is_optional,
                                                node->may_be_absent, node->span, node->at, node->height,
                                                node->name, node->second_name, node->constant});
    for (const Node* operand : node->operands) copy->operands.push_back(Copy(operand));
    return copy;
  }

  Node* Accumulator() { return Make(Form::kName, kAccumulator); }
  Node* Bind(std::string_view name, Node* value, Node* body) {
    return Make(Form::kBind, name, {value, body});
  }
  Node* Either(Node* condition, Node* first, Node* second) {
    return Make(Form::kConditional, "_?_:_", {condition, first, second});
  }

  std::string_view Variable(size_t index) {
    const Node& node = *operands_[index];
    if (tree_.errors.empty() && node.form != Form::kName)
      tree_.Report(node, "argument must be a simple name");
    return node.name;
  }

  Node* Loop(size_t variables, Node* start, Node* condition, Node* step, Node* result) {
    Node* loop = Make(Form::kLoop, Variable(1), {operands_[0], start, condition, step, result});
    if (variables == 2) loop->second_name = Variable(2);
    if (!tree_.errors.empty()) return loop;
    if (loop->name == loop->second_name) {
      tree_.Report(*operands_[2], fmt::format("duplicate variable name: {}", loop->name));
    } else if (loop->name == "__result__" || loop->second_name == "__result__") {
      tree_.Report(*operands_[1], "iteration variable overwrites accumulator variable");
    }
    return loop;
  }

  Node* Has() {
    Node* selection = operands_[0];
    if (selection->form != Form::kSelect || selection->is_optional) {
      tree_.Report(*selection, "invalid argument to has() macro");
      return &call_;
    }
    return Make(Form::kHas, selection->name, selection->operands);
  }

  Node* Quantifier(size_t variables) {
    Node* test = operands_.back();
    if (call_.name == "all") {
      return Loop(variables, Constant(Value::Bool(true)), Make(Form::kNotFalse, {}, {Accumulator()}),
                  Make(Form::kAnd, "_&&_", {Accumulator(), test}), Accumulator());
    }
    if (call_.name == "exists") {
      return Loop(variables, Constant(Value::Bool(false)),
                  Make(Form::kNotFalse, {}, {Make(Form::kCall, "!_", {Accumulator()})}),
                  Make(Form::kOr, "_||_", {Accumulator(), test}), Accumulator());
    }
    const auto with_one = [&](std::string_view name) {
      return Make(Form::kCall, name, {Accumulator(), Constant(Value::Int(1))});
    };
    return Loop(variables, Constant(Value::Int(0)), Constant(Value::Bool(true)),
                Either(test, with_one("_+_"), Accumulator()), with_one("_==_"));
  }

  // After the variables comes a filter, if there is one, and then what each element becomes.
  Node* Transform(size_t variables) {
    const bool makes_map = call_.name.starts_with("transformMap");
    Node* step = Make(Form::kCall, makes_map ? "cel.@mapInsert" : "_+_", {Accumulator()});
    if (call_.name == "transformMap") step->operands.push_back(Make(Form::kName, Variable(1)));
    step->operands.push_back(makes_map ? operands_.back() : Make(Form::kList, {}, {operands_.back()}));
    if (operands_.size() == variables + 3) step = Either(operands_[variables + 1], step, Accumulator());
    return Loop(variables, Make(makes_map ? Form::kMap : Form::kList, {}), Constant(Value::Bool(true)), step,
                Accumulator());
  }

  Node* OptionalMap() {
    Node* mapped = Bind(Variable(1), Method("value", {Copy(operands_[0])}), operands_[2]);
    if (tree_.nodes.size() > kMaxNodes) tree_.Report(call_, "the macros expand to more than schedlab allows");
    return Either(Method("hasValue", {operands_[0]}),
                  call_.name == "optMap" ? Make(Form::kCall, "optional.of", {mapped}) : mapped,
                  Make(Form::kCall, "optional.none"));
  }

  Node* SortBy() {
    constexpr std::string_view kUnsorted = "@unsorted";
    Node* list = std::exchange(operands_[0], Make(Form::kName, kUnsorted));
    if (list->form == Form::kConstant || list->form == Form::kMap) {
      tree_.Report(
          *list,
          "sortBy can only be applied to a list, identifier, comprehension, call or select expression");
      return &call_;
    }
    return Bind(kUnsorted, list,
                Method("@sortByAssociatedKeys", {Make(Form::kName, kUnsorted), Transform(1)}));
  }

  Node& call_;
  Tree& tree_;
  std::vector<Node*> operands_;
};

}  // namespace

Node* ExpandMacro(Node& call, Tree& tree, const Options& options) {
  return Expansion(call, tree).Expand(options);
}

}  // namespace schedlab::cel
