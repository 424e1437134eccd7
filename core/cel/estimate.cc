#include "cel/estimate.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "cel/cost.h"
#include "cel/library/library.h"
#include "cel/text.h"

namespace schedlab::cel {
namespace {

// Of a value: its characters, bytes or elements.
struct Extent {
  uint64_t least = 0;
  uint64_t most = kUnbounded;

  static Extent Exactly(uint64_t size) { return {size, size}; }
  Extent operator|(Extent other) const { return {std::min(least, other.least), std::max(most, other.most)}; }
  Extent operator+(Extent other) const { return {Plus(least, other.least), Plus(most, other.most)}; }
  Extent operator*(Extent other) const { return {Times(least, other.least), Times(most, other.most)}; }
};

// Of a list or a map that is written out.
struct Contents {
  Kind kind;
  Extent key;
  Extent value;
};

// What is known of a node's value before it runs.
struct Forecast {
  uint64_t cost = 0;
  std::optional<Extent> size;
  std::optional<Contents> contents;
  const Type* declared = nullptr;  // Where it is a part of a variable.

  Extent extent() const { return size.value_or(Extent()); }
};

std::optional<Contents> EitherContents(const Forecast& a, const Forecast& b) {
  if (!a.contents || !b.contents) return std::nullopt;
  return Contents{a.contents->kind, a.contents->key | b.contents->key, a.contents->value | b.contents->value};
}

const Type* DeclaredElement(const Type* type) {
  if (type == nullptr || (type->kind != Kind::kList && type->kind != Kind::kMap)) return nullptr;
  return type->parameters[type->kind == Kind::kMap ? 1 : 0];
}

std::optional<Extent> DeclaredSize(const Type* type) {
  return type != nullptr && type->max_size != kUnbounded ? std::optional(Extent{0, type->max_size})
                                                         : std::nullopt;
}

bool IsScalar(const Type& type) {
  if (type.kind == Kind::kOptional) return IsScalar(*type.parameters[0]);
  return (type.kind >= Kind::kBool && type.kind <= Kind::kDouble) || type.kind == Kind::kDuration ||
         type.kind == Kind::kTimestamp;
}

// The size that follows from where a value comes from, or else from its type.
std::optional<Extent> ImpliedSize(const Node& node, const Type* declared) {
  if (const auto size = DeclaredSize(declared)) return size;
  return IsScalar(*node.type) ? std::optional(Extent::Exactly(1)) : std::nullopt;
}

// One overload of a call, without what its operands cost.
class CallForecast {
 public:
  CallForecast(const Node& call, std::span<const Forecast> operands) : call_(call), operands_(operands) {}

  Forecast For(Cost cost) const {
    const Extent first = operands_.empty() ? Extent() : Size(0);
    const uint64_t read = CostOfReading(first.most);
    const uint64_t read_twice = Scaled(first.most, 2 * kCostOfCharacter);
    switch (cost) {
      case Cost::kFormat:
      case Cost::kParse:
        return {read};
      case Cost::kParseTwice:
        return {read_twice};
      case Cost::kRewrite:
        return {read, first};
      // These products wrap in cel-go too.
      case Cost::kToBytes:
        return {read, Extent{first.least, first.most * 4}};
      case Cost::kQuote:
        return {read, Extent{first.least + 2, (first.most * 2) + 2}};
      case Cost::kFromBytes:
        return {read, Extent{first.least / 4, first.most}};
      case Cost::kAffix:
        return {CostOfReading(Size(1).most)};
      case Cost::kContains:
        return {Times(read, CostOfReading(Size(1).most))};
      case Cost::kMatch:
        return {CostOfSearching(first.most, Size(1).most)};
      case Cost::kFind:
        return {CostOfSearching(first.most, Size(1).most), Extent{0, first.most}};
      case Cost::kValidate:
        return {Scaled(CostOfReading(Size(1).most), 128 * kCostOfPatternCharacter)};
      case Cost::kReplace:
        return {read_twice, Replaced()};
      case Cost::kSplit:
        return {read_twice, Extent{0, static_cast<uint64_t>(Literal(2).value_or(first.most))}};
      case Cost::kJoin:
        return {CostOfReading(Joined().most), Joined()};
      case Cost::kConcatenate:
      case Cost::kAppend: {
        const Extent size = first + Size(1);
        return {cost == Cost::kAppend ? 1 : CostOfReading(size.most), size,
                EitherContents(operands_[0], operands_[1])};
      }
      case Cost::kEquals:
        if (const auto known = CostOfOpaqueEquality()) return {*known};
        [[fallthrough]];
      case Cost::kCompare:
        return {CostOfReading(std::min(first.most, Size(1).most))};
      case Cost::kInList:
        return {Scaled(Size(1).most, 1)};
      case Cost::kScan:
        return {CostOfScan()};
      case Cost::kSets:
      case Cost::kSetsTwice:
        return {Plus(Scaled((first * Size(1)).most, cost == Cost::kSets ? 1 : 2), 1)};
      case Cost::kSlice:
        return NewList(Extent::Exactly(Count(2, first.most) - Count(1, 0)), 1);
      case Cost::kRange:
        return NewList(Extent::Exactly(Count(0, kUnbounded)), 1);
      case Cost::kReverse:
        return NewList(first, 1);
      case Cost::kFlatten:
        return NewList(first, operands_.size() == 1 ? 1 : static_cast<double>(Count(1, kUnbounded)));
      case Cost::kDistinct:
      case Cost::kSort:
      case Cost::kSortText: {
        const Extent keys = operands_.back().extent();
        return NewList(keys * keys, cost == Cost::kSortText ? 2 + kCostOfCharacter : 2);
      }
      // An address has at most 16 bytes.
      case Cost::kContainsIp:
        return {4};
      case Cost::kContainsIpText:
        return {4 + CostOfReading(Size(1).most)};
      case Cost::kContainsCidr:
        return {7};
      case Cost::kContainsCidrText:
        return {7 + CostOfReading(Size(1).most)};
      case Cost::kAuthorize:
        return {kAuthorizationCost};
      case Cost::kDyn:
        return {1, operands_[0].size, operands_[0].contents};
      default:
        return {1};
    }
  }

 private:
  Extent Size(size_t index) const { return operands_[index].extent(); }
  const Type& TypeAt(size_t index) const { return *call_.operands[index]->type; }
  Extent ElementSize() const {
    return DeclaredSize(DeclaredElement(operands_[0].declared)).value_or(Extent());
  }

  std::optional<int64_t> Literal(size_t index) const {
    if (index >= operands_.size() || call_.operands[index]->constant.kind() != Kind::kInt)
      return std::nullopt;
    return call_.operands[index]->constant.integer();
  }
  uint64_t Count(size_t index, uint64_t otherwise) const {
    return Literal(index) ? std::max<int64_t>(*Literal(index), 0) : otherwise;
  }

  static Forecast NewList(Extent size, double factor) {
    return {Plus(Scaled(size.most, factor), kListCost + 1), size};
  }

  std::optional<uint64_t> CostOfOpaqueEquality() const {
    if (TypeAt(0).kind != Kind::kOpaque || TypeAt(0).name != TypeAt(1).name) return std::nullopt;
    if (TypeAt(0).name == kUrlType.name && operands_[1].size) return CostOfReading(Size(1).most);
    return TypeAt(0).name == kFormatType.name ? 7 : 1;
  }

  uint64_t CostOfScan() const {
    const Type* element = TypeAt(0).parameters[0];
    if (element == nullptr) return CostOfReading(Size(0).most);
    const bool is_text = element->kind == Kind::kString || element->kind == Kind::kBytes;
    return Times(Size(0).most, 1 + (is_text ? CostOfReading(ElementSize().most) : 0));
  }

  Extent Joined() const {
    const Extent list = Size(0);
    const Extent parts = TypeAt(0).parameters[0] != nullptr ? list * ElementSize() : Extent::Exactly(0);
    if (operands_.size() == 1) return parts;
    return parts +
           (Size(1) * Extent{std::max<uint64_t>(list.least, 1) - 1, std::max<uint64_t>(list.most, 1) - 1});
  }

  Extent Replaced() const {
    const auto bound = [](uint64_t text, uint64_t old, uint64_t replacement, bool stays) {
      if (old == 0) return Plus(Times(Plus(text, 1), replacement), text);
      return stays ? text
                   : Times(Scaled(1, static_cast<double>(text) / static_cast<double>(old)), replacement);
    };
    return {bound(Size(0).least, Size(1).most, Size(2).least, Size(1).most <= Size(2).least),
            bound(Size(0).most, Size(1).least, Size(2).most, Size(2).most <= Size(1).least)};
  }

  const Node& call_;
  std::span<const Forecast> operands_;
};

class Estimator {
 public:
  Estimator(const Tree& tree, const Environment& environment) : slots_(tree.slots) {
    for (size_t i = 0; i < environment.variables().size(); ++i)
      slots_[i].declared = environment.variables()[i].type;
  }

  Estimate Run(const Node& root) {
    const uint64_t cost = Visit(root).cost;
    return {cost, costliest_.value_or(root.span)};
  }

 private:
  Forecast Visit(const Node& node) {
    Forecast forecast = Predict(node);
    if (!forecast.size) forecast.size = ImpliedSize(node, forecast.declared);
    if (forecast.cost > kDefaultCostLimit && !costliest_) costliest_ = node.span;
    return forecast;
  }

  Forecast Predict(const Node& node) {
    if (node.form == Form::kConstant) return Constant(node.constant);
    if (node.form == Form::kName) return Name(node, slots_[node.slot]);
    if (node.form == Form::kBind) return Bind(node);
    if (node.form == Form::kLoop) return Loop(node);

    std::vector<Forecast> operands;
    uint64_t cost = 0;
    for (const Node* operand : node.operands) cost = Plus(cost, operands.emplace_back(Visit(*operand)).cost);
    if (node.form == Form::kConditional) {
      return {Plus(operands[0].cost, std::max(operands[1].cost, operands[2].cost)),
              operands[1].extent() | operands[2].extent(), EitherContents(operands[1], operands[2])};
    }
    Forecast own;
    if (node.form == Form::kSelect) own = Select(node, operands[0].declared);
    if (node.form == Form::kList || node.form == Form::kMap)
      own = Aggregate(node.form == Form::kMap, operands);
    if (node.form == Form::kCall || node.form == Form::kIndex) own = Apply(node, operands);
    if (node.form == Form::kNotFalse) own.cost = 1;
    own.cost = Plus(own.cost, cost);
    return own;
  }

  static Forecast Constant(Value value) {
    if (value.kind() == Kind::kType) return {1};  // It is written as a name.
    if (value.kind() == Kind::kString) return {0, Extent::Exactly(CountCharacters(value.text()))};
    return {0, Extent::Exactly(value.kind() == Kind::kBytes ? value.text().size() : 1)};
  }

  static Forecast Name(const Node& node, const Forecast& held) {
    const auto implied = ImpliedSize(node, held.declared);
    return {1, implied ? implied : held.size, held.contents, held.declared};
  }

  // Kubernetes follows a dot into a map only where its values are of any type, as a device's attributes are.
  static Forecast Select(const Node& node, const Type* from) {
    if (node.is_optional) return {1};
    const Kind kind = node.operands[0]->type->kind;
    Forecast forecast{kind == Kind::kMap || kind == Kind::kObject ? 1U : 0U};
    if (from != nullptr && node.slot < from->fields.size()) forecast.declared = from->fields[node.slot].type;
    if (const Type* value = DeclaredElement(from); value != nullptr && value->kind == Kind::kAny) {
      forecast.declared = value;
    }
    return forecast;
  }

  static Forecast Aggregate(bool is_map, std::span<const Forecast> operands) {
    const Extent none{operands.empty() ? 0 : kUnbounded, 0};
    Contents contents{is_map ? Kind::kMap : Kind::kList, is_map ? none : Extent::Exactly(1), none};
    for (size_t i = 0; i < operands.size(); ++i) {
      Extent& extent = is_map && i % 2 == 0 ? contents.key : contents.value;
      extent = extent | operands[i].extent();
    }
    return {is_map ? kMapCost : kListCost, Extent::Exactly(operands.size() / (is_map ? 2 : 1)), contents};
  }

  static Forecast Apply(const Node& node, std::span<const Forecast> operands) {
    Forecast all;
    for (const Overload* overload : node.overloads) {
      const Forecast one = CallForecast(node, operands).For(overload->function->cost);
      all.cost = std::max(all.cost, one.cost);
      if (one.size) all.size = *one.size | all.size.value_or(*one.size);
      if (one.contents) all.contents = one.contents;
      if (overload->function->cost == Cost::kElement) {
        all.declared = DeclaredElement(operands[0].declared);
        if (operands[0].contents) all.size = operands[0].contents->value;
      }
      if (!all.size) all.size = ImpliedSize(node, all.declared);
    }
    return all;
  }

  // cel-go charges for the empty list that it loops over. A body that is only the name has forgotten its
  // size.
  Forecast Bind(const Node& node) {
    const Forecast value = slots_[node.slot] = Visit(*node.operands[0]);
    const Node& body = *node.operands[1];
    Forecast forecast = Visit(body);
    if (body.form == Form::kName && body.slot == node.slot) forecast = {1, ImpliedSize(body, value.declared)};
    return {Plus(Plus(value.cost, kListCost), forecast.cost), forecast.size, forecast.contents};
  }

  Forecast Loop(const Node& node) {
    const Forecast range = Visit(*node.operands[kLoopRange]);
    const Forecast start = slots_[node.slot] = Visit(*node.operands[kLoopStart]);
    Forecast key;
    Forecast value{.declared = DeclaredElement(range.declared)};
    if (range.declared != nullptr && range.declared->kind == Kind::kMap)
      key.declared = range.declared->parameters[0];
    if (range.contents) key.size = range.contents->key;
    if (range.contents) value.size = range.contents->value;
    const Kind kind = range.contents ? range.contents->kind : node.operands[kLoopRange]->type->kind;
    slots_[node.slot + 1] = kind == Kind::kList && node.second_name.empty() ? value : key;
    slots_[node.slot + 2] = value;

    const uint64_t condition = Visit(*node.operands[kLoopCondition]).cost;
    const Forecast step = Visit(*node.operands[kLoopStep]);
    const uint64_t once = Plus(Plus(range.cost, start.cost), Visit(*node.operands[kLoopResult]).cost);
    const uint64_t cost = Plus(once, Times(range.extent().most, Plus(condition, step.cost)));
    return start.contents ? Forecast{cost, range.extent(), step.contents} : Forecast{cost, start.size};
  }

  std::vector<Forecast> slots_;
  std::optional<Span> costliest_;
};

}  // namespace

Estimate EstimateCost(const Tree& tree, const Environment& environment) {
  return Estimator(tree, environment).Run(*tree.root);
}

}  // namespace schedlab::cel
