#include "cel/evaluator.h"

#include <fmt/format.h>

#include "cel/comparison.h"
#include "cel/cost.h"
#include "cel/sorted_map.h"

namespace schedlab::cel {
namespace {

// The parser's limits keep a tree below this. Bound values that use one another can add up to more.
constexpr int kMaxEvaluationDepth = 2000;
constexpr size_t kMaxArguments = 4;

bool IsLink(const Node& node) {
  return node.form == Form::kSelect || node.form == Form::kIndex || node.form == Form::kHas;
}

class Evaluator {
 public:
  Evaluator(Scope scope, Context& context)
      : context_(context), slots_(context.arena().Room<Slot>(scope.slots)) {
    for (size_t i = 0; i < scope.variables.size(); ++i) slots_[i] = {scope.variables[i]};
  }

  void Bind(const Node& bind) { slots_[bind.slot] = {.pending = bind.operands[0]}; }

  // A name, with all the selections that follow it, costs one more than those do.
  Value Visit(const Node& node) {
    if (node.form == Form::kName || node.form == Form::kSelect || node.form == Form::kIndex)
      context_.Charge(1);
    return VisitFree(node);
  }

 private:
  struct Slot {
    Value value;
    const Node* pending = nullptr;  // What gives the value, until that is first needed.
  };

  // How far a chain of selections has come. From its first optional on, what is missing is no error.
  struct Reached {
    std::optional<Value> value;
    bool is_optional = false;
  };

  Value VisitFree(const Node& node) {
    if (node.form == Form::kConstant) return node.constant;
    if (++depth_ > kMaxEvaluationDepth) {
      context_.Cancel("operation cancelled: the expression nests deeper than schedlab allows");
    }
    Value value = context_.Work(1) ? Compute(node) : Value();
    --depth_;
    if (context_.is_cancelled()) value = context_.cancellation();
    return Placed(value, node);
  }

  static Value Placed(Value value, const Node& node) {
    if (value.is_error() && !value.failure().span) value.failure().span = node.span;
    return value;
  }

  Value Compute(const Node& node) {
    switch (node.form) {
      case Form::kName: {
        Slot& slot = slots_[node.slot];
        if (slot.pending != nullptr) slot = {Visit(*slot.pending)};
        return slot.value;
      }
      case Form::kSelect:
      case Form::kIndex:
      case Form::kHas: {
        const auto [value, is_optional] = Follow(node);
        if (value && value->is_error()) return *value;
        if (node.form == Form::kHas) return Value::Bool(value.has_value());
        return !value ? Value::Optional(nullptr) : is_optional ? context_.Some(*value) : *value;
      }
      case Form::kAnd:
      case Form::kOr:
        return Logical(node);
      case Form::kConditional: {
        const Value condition = Visit(*node.operands[0]);
        if (condition.kind() != Kind::kBool) return NotBool(condition, *node.operands[0]);
        return VisitFree(*node.operands[condition.boolean() ? 1 : 2]);
      }
      case Form::kNotFalse:
        context_.Charge(1);
        return Value::Bool(!Visit(*node.operands[0]).Is(false));
      case Form::kList:
        return MakeList(node);
      case Form::kMap:
        return MakeMap(node);
      case Form::kBind:
        Bind(node);
        return Visit(*node.operands[1]);
      case Form::kLoop:
        return Loop(node);
      case Form::kFallback: {
        const Value first = Visit(*node.operands[0]);
        if (first.kind() != Kind::kOptional) return first;
        if (first.optional() == nullptr) return Visit(*node.operands[1]);
        return node.name == "or" ? first : *first.optional();
      }
      case Form::kInConstants: {
        const Value wanted = Visit(*node.operands[0]);
        if (wanted.is_error() || !RequireHashable(wanted, context_)) return wanted;
        return Value::Bool(IsAmong(wanted, node.operands[1]->constant.list(), context_));
      }
      default:
        return Apply(node);
    }
  }

  Value NotBool(Value value, const Node& node) {
    if (value.is_error()) return value;
    return Placed(context_.Fail(fmt::format("no such overload: expected bool, found {}", value.type_name())),
                  node);
  }

  // An operand that decides the matter hides the errors of the others, on either side of it.
  Value Logical(const Node& node) {
    const bool decisive = node.form == Form::kOr;
    Value result = Value::Bool(!decisive);
    for (const Node* operand : node.operands) {
      const Value value = Visit(*operand);
      if (value.Is(decisive) || !context_.Work(1)) return value;
      if (value.kind() != Kind::kBool && !result.is_error()) result = NotBool(value, *operand);
    }
    return result;
  }

  Reached Follow(const Node& link) {
    const Node& operand = *link.operands[0];
    Reached from;
    if (IsLink(operand) && operand.form != Form::kHas) {
      ++depth_;
      from = Follow(operand);
      --depth_;
    } else if (const Value start = VisitFree(operand); start.kind() != Kind::kOptional) {
      from = {start};
    } else {
      from = {start.optional() != nullptr ? std::optional(*start.optional()) : std::nullopt, true};
    }
    if (!from.value || from.value->is_error()) return from;

    const Value key = link.form == Form::kIndex ? VisitFree(*link.operands[1]) : Value::String(link.name);
    Reached to{key.is_error() ? key : Element(*from.value, key, link), from.is_optional || link.is_optional};
    if (to.value || !to.is_optional) context_.Charge(1);
    if (!to.value && !to.is_optional && link.form != Form::kHas) {
      if (from.value->kind() == Kind::kMap) to.value = from.value->map().Otherwise();
      if (to.value) return to;
      const char* problem = from.value->kind() == Kind::kList ? "index out of bounds" : "no such key";
      to.value = context_.Fail(fmt::format("{}: {}", problem, ShowBare(key, context_)));
    }
    if (to.value) Placed(*to.value, link);
    return to;
  }

  std::optional<Value> Element(Value from, Value key, const Node& link) {
    if (!IsIndexKind(key.kind()))
      return context_.Fail(fmt::format("invalid qualifier type: {}", key.type_name()));
    if (from.kind() == Kind::kMap) {
      const Type& type = *link.operands[0]->type;
      const bool is_field = link.form != Form::kIndex && link.slot < type.fields.size();
      return is_field ? from.map().FindField(type, link.slot, context_) : from.map().Find(key, context_);
    }
    if (from.kind() != Kind::kList) return std::nullopt;
    if (const auto index = ExactlyAs(Kind::kInt, key)) {
      return index->natural() < from.list().size() ? std::optional(from.list()[index->natural()])
                                                   : std::nullopt;
    }
    return context_.Fail(key.kind() == Kind::kDouble || key.kind() == Kind::kUint
                             ? fmt::format("unsupported index value {} in list", Show(key, context_))
                             : fmt::format("unsupported index type '{}' in list", key.type_name()));
  }

  // Of a list or a map. Nothing if it is optional and absent.
  std::optional<Value> VisitElement(const Node& node) {
    const Value value = Visit(node);
    if (!node.may_be_absent || value.is_error()) return value;
    if (value.kind() != Kind::kOptional) {
      return context_.Fail("cannot initialize optional element from non-optional value " +
                           Show(value, context_));
    }
    return value.optional() != nullptr ? std::optional(*value.optional()) : std::nullopt;
  }

  Value MakeList(const Node& node) {
    if (!context_.Charge(kListCost) || !context_.HasRoomFor(node.operands.size(), sizeof(Value))) return {};
    auto* elements = context_.arena().Room<Value>(node.operands.size());
    size_t size = 0;
    for (const Node* operand : node.operands) {
      const auto element = VisitElement(*operand);
      if (element && element->is_error()) return *element;
      if (element) elements[size++] = *element;
    }
    return Value::List({elements, size});
  }

  Value MakeMap(const Node& node) {
    if (!context_.Charge(kMapCost) || !context_.HasRoomFor(node.operands.size(), sizeof(Value))) return {};
    auto* map = context_.arena().Make<SortedMap>();
    for (size_t i = 0; i < node.operands.size(); i += 2) {
      const Value key = Visit(*node.operands[i]);
      const auto value = key.is_error() ? key : VisitElement(*node.operands[i + 1]);
      if (value && value->is_error()) return *value;
      value ? map->Set(key, *value, context_) : map->Erase(key, context_);
    }
    return Value::Of(map);
  }

  Value Loop(const Node& node) {
    const Value range = Visit(*node.operands[kLoopRange]);
    const bool is_map = range.kind() == Kind::kMap;
    if (range.is_error()) return range;
    if (!is_map && range.kind() != Kind::kList) {
      return context_.Fail(fmt::format("got '{}', expected iterable type", range.type_name()));
    }
    Slot* const slots = slots_ + node.slot;
    slots[0] = {Visit(*node.operands[kLoopStart])};
    int64_t index = 0;
    for (const Value element : is_map ? range.map().Keys(context_) : range.list()) {
      if (node.second_name.empty()) {
        slots[1] = {element};
      } else {
        slots[1] = {is_map ? element : Value::Int(index++)};
        slots[2] = {is_map ? range.map().Find(element, context_).value_or(Value()) : element};
      }
      if (Visit(*node.operands[kLoopCondition]).Is(false) || context_.is_cancelled()) break;
      slots[0] = {Visit(*node.operands[kLoopStep])};
    }
    return Visit(*node.operands[kLoopResult]);
  }

  Value Apply(const Node& node) {
    const size_t count = node.operands.size();
    std::array<Value, kMaxArguments> few;
    Value* const arguments = count <= few.size() ? few.data() : context_.arena().Room<Value>(count);
    for (size_t i = 0; i < count; ++i) {
      arguments[i] = Visit(*node.operands[i]);
      if (arguments[i].is_error()) return context_.Charge(1) ? arguments[i] : Value();
      if (arguments[i].kind() == Kind::kString || arguments[i].kind() == Kind::kBytes) {
        context_.Work(arguments[i].text().size() / 8);
      }
    }
    Call call{context_, {arguments, count}, node.name, 0, node.regex.get()};
    for (const Overload* overload : node.overloads) {
      if (!overload->Accepts(call.arguments)) continue;
      const Function& function = *overload->function;
      const bool is_priced = node.overloads.size() == 1 || function.cost >= Cost::kAuthorize;
      if (!context_.Charge(is_priced ? CostOf(function.cost, call) : 1) || !context_.HasRoomFor(0)) return {};
      call.variant = overload->variant;
      return function.run(call);
    }
    context_.Charge(1);
    return call.Mismatch();
  }

  Context& context_;
  Slot* slots_;
  int depth_ = 0;
};

}  // namespace

Value Evaluate(const Node& node, std::span<const Node* const> binds, Scope scope, Context& context) {
  Evaluator evaluator(scope, context);
  for (const Node* bind : binds) evaluator.Bind(*bind);
  return evaluator.Visit(node);
}

}  // namespace schedlab::cel
