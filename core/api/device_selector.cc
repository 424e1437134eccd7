#include "api/device_selector.h"

#include <fmt/format.h>

#include "api/device_variable.h"
#include "api/names.h"
#include "cel/program.h"
#include "document/scalar_range.h"

namespace schedlab::api {
namespace {

SelectorMatch AsMatch(cel::Value result, cel::Span whole) {
  if (result.kind() == cel::Kind::kBool) return {.matches = result.boolean()};
  if (!result.is_error()) {
    return {.error = cel::Error{
                fmt::format("CEL result of type {} could not be converted to bool", result.type_name()),
                whole, whole.begin}};
  }
  const cel::Span span = result.failure().span.value_or(whole);
  return {.error = cel::Error{std::string(result.failure().message), span, span.begin}};
}

}  // namespace

Position DeviceSelector::PositionOf(size_t offset) const {
  return document::RangeInScalar(origin, offset, offset).start;
}

void Decode(document::Field field, DeviceSelector& out) {
  out.has_cel = false;
  auto cel = [&](document::Field inner) {
    out.has_cel = true;
    out.origin = inner.value()["expression"];
    inner.Read({{"expression", out.expression}});
  };
  field.Read({{"cel", cel}});
}

CompiledSelector::CompiledSelector(std::string_view expression, SelectorDialect dialect)
    : expression_(expression),
      program_(std::make_unique<const cel::Program>(DeviceEnvironment(dialect), expression)),
      errors_(program_->errors()),
      estimated_cost_(program_->estimated_cost()),
      costliest_(program_->costliest()) {
  const cel::Span whole{0, static_cast<uint32_t>(expression.size())};
  if (const cel::Type* type = program_->type(); type == nullptr) {
    std::vector<std::string> described;
    described.reserve(errors_.size());
    for (const cel::Error& error : errors_) described.push_back(Describe(error, expression));
    refusal_ = "compilation failed: " + Join(described, "\n");
  } else if (type->kind != cel::Kind::kBool && type->kind != cel::Kind::kAny) {
    refusal_ = "must evaluate to bool or the unknown type, not " + ToString(*type);
    errors_ = {{refusal_, whole}};
  } else if (!errors_.empty()) {
    refusal_ = "program instantiation failed: " + errors_.front().message;
    is_refusal_internal_ = true;
  }
  clauses_.resize(errors_.empty() ? program_->clause_count() : 1, whole);
  for (size_t i = 0; errors_.empty() && i < clauses_.size(); ++i) clauses_[i] = program_->SpanOfClause(i);
}

CompiledSelector::~CompiledSelector() = default;

SelectorMatch CompiledSelector::Match(std::string_view driver, const Device& device) const {
  if (!errors_.empty()) return {.error = errors_.front()};
  cel::Context context(kMaxSelectorCost);
  const cel::Value variable = DeviceVariable(driver, device, context);
  return AsMatch(program_->Evaluate({&variable, 1}, context), {0, static_cast<uint32_t>(expression_.size())});
}

std::vector<ClauseOutcome> CompiledSelector::Explain(std::string_view driver, const Device& device) const {
  if (!errors_.empty()) return {{Match(driver, device), {}}};
  std::vector<ClauseOutcome> outcomes;
  // The clauses share one budget, so that explaining takes no longer than matching can.
  cel::Context context(kMaxSelectorCost);
  for (size_t i = 0; i < clauses_.size(); ++i) {
    std::vector<ClauseOutcome::Read> reads;
    const cel::Value variable = DeviceVariable(driver, device, context, &reads);
    const SelectorMatch match = AsMatch(program_->EvaluateClause(i, {&variable, 1}, context), clauses_[i]);
    outcomes.push_back({match, std::move(reads)});
  }
  return outcomes;
}

const CompiledSelector& SelectorCache::Compile(const DeviceSelector& selector,
                                               SelectorDialect dialect) const {
  if (!compiled_) compiled_ = std::make_shared<std::map<SelectorDialect, ByText>>();
  ByText& by_text = (*compiled_)[dialect];
  if (const auto found = by_text.find(selector.expression); found != by_text.end()) return *found->second;
  auto compiled = std::make_unique<const CompiledSelector>(selector.expression, dialect);
  const std::string_view key = compiled->expression();
  return *by_text.emplace(key, std::move(compiled)).first->second;
}

}  // namespace schedlab::api
