#include "framework/expression_value.h"

namespace schedlab {

std::string InputsToText(const ExpressionValue& shown) {
  std::string text;
  for (const auto& [name, value] : shown.inputs)
    text.append(text.empty() ? "" : ", ").append(name + " = ").append(value);
  return text;
}

}  // namespace schedlab
