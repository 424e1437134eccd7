#include "plugins/stand_in/expression.h"

#include <fmt/format.h>

#include <cmath>

#include "cel/syntax.h"
#include "document/scalar_range.h"
#include "document/text.h"

namespace schedlab::plugins {
namespace {

constexpr size_t kMostInputsShown = 24;
constexpr auto kWhatItGives = std::to_array<std::string_view>(
    {"true or false", "an int", "an int or a double", "a number, a duration or a timestamp", "a string"});

bool IsSelection(const cel::Node& node) {
  return node.form == cel::Form::kSelect || node.form == cel::Form::kIndex;
}

const cel::Node* StartOfSelections(const cel::Node* node) {
  return IsSelection(*node) ? StartOfSelections(node->operands[0]) : node;
}

// On one line.
std::string Flattened(std::string_view text) {
  std::string line;
  for (const char c : text) {
    const bool is_space = c == ' ' || c == '\n' || c == '\t' || c == '\r';
    if (!is_space || (!line.empty() && line.back() != ' ')) line += is_space ? ' ' : c;
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

std::string ShowInput(const cel::Node& node, cel::Value value, cel::Context& context) {
  if (value.is_error()) return fmt::format("error: {}", value.failure().message);
  if (value.kind() == cel::Kind::kList && node.type->kind == cel::Kind::kList &&
      node.type->parameters[0]->kind == cel::Kind::kObject)
    return fmt::format("{} pod{}", value.list().size(), value.list().size() == 1 ? "" : "s");
  return cel::Show(value, context);
}

}  // namespace

std::shared_ptr<const Expression> Expression::Read(document::Field field, Gives gives, bool with_node) {
  const document::Value value = field.value();
  if (value.type() != document::Type::kBool && value.type() != document::Type::kNumber &&
      !field.Expect(document::Type::kString))
    return nullptr;
  auto expression = std::make_shared<const Expression>(value, gives, with_node);
  const cel::Program& program = expression->program_;
  // A message quotes a part of the text, which might be a secret that was put here by mistake.
  const bool may_quote = value.text().find_first_of(".(") != document::kNone;
  for (const cel::Error& error : program.errors()) {
    field.FailAt(error.span.begin, error.span.end, "invalid-expression",
                 may_quote ? error.message : "expected an expression, such as pod.priority > 0");
    if (!may_quote) break;
  }
  if (!program.errors().empty()) return nullptr;
  if (IsDynamic(*program.type()) || expression->Accepts(program.type()->kind)) return expression;
  field.FailAt(0, value.text().size(), "invalid-expression",
               fmt::format("must give {}, but gives {}", kWhatItGives.at(static_cast<size_t>(gives)),
                           ToShortString(*program.type())));
  return nullptr;
}

Expression::Expression(document::Value origin, Gives gives, bool with_node)
    : origin_(origin),
      gives_(gives),
      variable_count_(with_node ? 2 : 1),
      program_(RuleEnvironment(with_node), origin.text()) {
  if (!program_.errors().empty()) return;
  slots_.resize(program_.slot_count());
  slots_[kPodSlot] = {.of_pod = UINT32_MAX};
  if (with_node) slots_[kNodeSlot] = {.of_node = UINT32_MAX};
  std::vector<const cel::Node*> binds;
  Survey(root(), binds);
}

bool Expression::Survey(const cel::Node& node, std::vector<const cel::Node*>& binds) {
  if (node.form == cel::Form::kName)
    return node.slot < variable_count_ || std::ranges::count(binds, node.slot, &cel::Node::slot) > 0;
  const size_t earlier = inputs_.size();
  if (node.form == cel::Form::kBind) {
    const bool is_fixed = Survey(*node.operands[0], binds);
    slots_[node.slot] = ReadsOf(*node.operands[0]);
    if (is_fixed && !node.name.starts_with('@')) inputs_.push_back({&node, binds});
    if (is_fixed) binds.push_back(&node);
    const bool is_body_fixed = Survey(*node.operands[1], binds);
    if (is_fixed) binds.pop_back();
    return is_body_fixed;
  }
  bool is_fixed = true;
  for (const cel::Node* operand : node.operands) is_fixed &= Survey(*operand, binds);
  const cel::Node& start = *StartOfSelections(&node);
  if (is_fixed && IsSelection(node) && start.form == cel::Form::kName && start.slot < variable_count_) {
    // It takes the place of what it selects from.
    const auto shorter = std::ranges::find(inputs_.begin() + static_cast<ptrdiff_t>(earlier), inputs_.end(),
                                           node.operands[0], &Part::node);
    (shorter != inputs_.end() ? *shorter : inputs_.emplace_back()) = {&node, binds};
  }
  return is_fixed;
}

FieldsRead Expression::ReadsOf(const cel::Node& node) const {
  if (node.form == cel::Form::kName) return slots_[node.slot];
  FieldsRead reads;
  for (const cel::Node* operand : node.operands) reads.Add(ReadsOf(*operand));
  const bool is_field = node.form == cel::Form::kSelect && node.operands[0]->form == cel::Form::kName &&
                        node.operands[0]->slot < variable_count_;
  return is_field ? FieldsRead{reads.of_pod & (1U << node.slot), reads.of_node & (1U << node.slot)} : reads;
}

bool Expression::Accepts(cel::Kind kind) const {
  if (gives_ == Gives::kBool || gives_ == Gives::kString)
    return kind == (gives_ == Gives::kBool ? cel::Kind::kBool : cel::Kind::kString);
  return kind == cel::Kind::kInt || (gives_ != Gives::kInt && kind == cel::Kind::kDouble) ||
         (gives_ == Gives::kOrder && (kind == cel::Kind::kDuration || kind == cel::Kind::kTimestamp));
}

std::string Expression::Fault(std::string_view message, cel::Span span) const {
  const Position place = document::RangeInScalar(origin_, span.begin, span.end).start;
  return fmt::format("the expression at {}:{}:{} fails: {}", place.file, place.line, place.column, message);
}

cel::Value Expression::Evaluate(const Part& part, const Scene& scene, cel::Context& context) const {
  const std::array variables = scene.Variables(context);
  return program_.EvaluatePart(*part.node, part.binds, std::span(variables).first(variable_count_), context);
}

Expression::Outcome Expression::Evaluate(const Scene& scene) const {
  cel::Context context;
  const cel::Value value = Evaluate({&root()}, scene, context);
  if (value.is_error())
    return {.error = Fault(value.failure().message, value.failure().span.value_or(root().span))};
  const bool is_double = value.kind() == cel::Kind::kDouble;
  if (!Accepts(value.kind()) || (is_double && !(std::abs(value.real()) < 0x1p63)))
    return {.error = Fault(fmt::format("it gives {}", cel::Show(value, context)), root().span)};
  if (value.kind() == cel::Kind::kString) return {.text = std::string(value.text())};
  if (is_double) return {static_cast<int64_t>(value.real()), value.real()};
  return {value.integer(),
          static_cast<double>(value.integer()) / (value.kind() == cel::Kind::kDuration ? 1e9 : 1)};
}

ExpressionValue Expression::Show(const Scene& scene) const {
  const auto show = [&](const Part& part) {
    cel::Context context;
    return ShowInput(*part.node, Evaluate(part, scene, context), context);
  };
  ExpressionValue shown{
      .expression = Flattened(origin_.text()), .value = show({&root()}), .position = origin_.position()};
  for (const auto& [node, binds] : inputs_) {
    const bool is_bind = node->form == cel::Form::kBind;
    std::string name = Flattened(is_bind ? node->name : node->span.Of(origin_.text()));
    if (shown.inputs.size() < kMostInputsShown &&
        std::ranges::count(shown.inputs, name, &ExpressionInput::name) == 0)
      shown.inputs.push_back({std::move(name), show({is_bind ? node->operands[0] : node, binds})});
  }
  return shown;
}

}  // namespace schedlab::plugins
