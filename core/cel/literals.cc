#include "cel/literals.h"

#include <fmt/format.h>

#include "cel/evaluator.h"
#include "cel/library/format.h"

namespace schedlab::cel {
namespace {

void CheckUniform(const Node& node, size_t first, size_t stride, Tree& tree) {
  const Type* wanted = nullptr;
  for (size_t i = first; i < node.operands.size(); i += stride) {
    const Node& element = *node.operands[i];
    const Type* type = element.may_be_absent ? element.type->parameters[0] : element.type;
    if (type == nullptr) {
      return tree.Report(element,
                         fmt::format("expected an optional but found '{}'", ToShortString(*element.type)));
    }
    if (wanted == nullptr) wanted = type;
    if (!IsSameType(*wanted, *type)) {
      return tree.Report(element, fmt::format("expected type '{}' but found '{}'", ToShortString(*wanted),
                                              ToShortString(*type)));
    }
  }
}

// It is always the first argument that is looked at, even where that is the text of matches(text, pattern).
void CheckFirstArgument(const Node& call, Tree& tree) {
  const Node& argument = *call.operands[call.is_method ? 1 : 0];
  if (argument.form != Form::kConstant) return;
  if (call.name != "matches") {
    if (Evaluate(call, {}, {}, tree.constants).is_error())
      tree.Report(argument, fmt::format("invalid {} argument", call.name));
  } else if (!tree.constants.is_cancelled()) {
    const Regex regex(argument.constant.text());
    if (!regex.error().empty()) tree.Report(argument, "invalid matches argument: " + regex.error());
    if (!tree.constants.Work(regex.size() * kStepsToCompile))
      tree.Report(argument, "the patterns are larger than schedlab allows");
  }
}

void CheckLiteralsUnder(const Node& node, bool may_mix, Tree& tree) {
  const bool is_call = node.form == Form::kCall;
  const bool is_format = is_call && node.name == "format";
  for (const Node* operand : node.operands) CheckLiteralsUnder(*operand, may_mix || is_format, tree);
  if (is_format) CheckFormat(node, tree);
  if (is_call && (node.name == "duration" || node.name == "timestamp" || node.name == "matches")) {
    CheckFirstArgument(node, tree);
  }
  if (may_mix) return;
  if (node.form == Form::kList) CheckUniform(node, 0, 1, tree);
  for (size_t first = 0; node.form == Form::kMap && first < 2; ++first) CheckUniform(node, first, 2, tree);
}

}  // namespace

void CheckLiterals(Tree& tree, const Options& options) {
  CheckLiteralsUnder(*tree.root, options.mixed_literals, tree);
}

}  // namespace schedlab::cel
