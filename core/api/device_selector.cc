#include "api/device_selector.h"

namespace schedlab::cel {
class Program {};
}  // namespace schedlab::cel

namespace schedlab::api {

Position DeviceSelector::PositionOf(size_t /*offset*/) const { return origin.position(); }

void Decode(document::Field field, DeviceSelector& out) {
  out.has_cel = false;
  auto cel = [&](document::Field inner) {
    out.has_cel = true;
    out.origin = inner.value()["expression"];
    inner.Read({{"expression", out.expression}});
  };
  field.Read({{"cel", cel}});
}

CompiledSelector::CompiledSelector(std::string_view expression, SelectorDialect /*dialect*/)
    : expression_(expression), clauses_{{0, static_cast<uint32_t>(expression.size())}} {}

CompiledSelector::~CompiledSelector() = default;

SelectorMatch CompiledSelector::Match(std::string_view /*driver*/, const Device& /*device*/) const {
  return {.error = cel::Error{"expressions are not evaluated yet", clauses_.front()}};
}

std::vector<ClauseOutcome> CompiledSelector::Explain(std::string_view driver, const Device& device) const {
  return {{Match(driver, device), {}}};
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
