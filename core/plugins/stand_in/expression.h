#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cel/program.h"
#include "framework/expression_value.h"
#include "plugins/stand_in/variables.h"

namespace schedlab::plugins {

enum class Gives : uint8_t { kBool, kInt, kNumber, kOrder, kString };

// A part of an expression, with the binds that it lies in.
struct Part {
  const cel::Node* node;
  std::vector<const cel::Node*> binds;
};

// CEL in a rule, checked and compiled. Forks and threads share it.
class Expression {
 public:
  struct Outcome {
    int64_t whole = 0;  // A bool, an int, or a double without its fraction.
    double number = 0;  // Also of a duration or a time, in seconds.
    std::string text;
    std::string error;  // With its place.
  };

  // Null after an error, which is reported where it stands in the text.
  static std::shared_ptr<const Expression> Read(document::Field field, Gives gives, bool with_node);
  Expression(document::Value origin, Gives gives, bool with_node);

  Outcome Evaluate(const Scene& scene) const;
  cel::Value Evaluate(const Part& part, const Scene& scene, cel::Context& context) const;
  // Without the plugin and the section.
  ExpressionValue Show(const Scene& scene) const;

  const cel::Node& root() const { return program_.root(); }
  FieldsRead reads() const { return ReadsOf(root()); }
  FieldsRead ReadsOf(const cel::Node& node) const;

 private:
  // Returns whether it is one value for the whole evaluation, as it is unless it names a loop's variable.
  bool Survey(const cel::Node& node, std::vector<const cel::Node*>& binds);
  bool Accepts(cel::Kind kind) const;
  std::string Fault(std::string_view message, cel::Span span) const;

  document::Value origin_;
  Gives gives_;
  size_t variable_count_;
  cel::Program program_;
  std::vector<FieldsRead> slots_;  // What each name reads. A loop's range speaks for its variables.
  std::vector<Part> inputs_;       // The fields and bound values that it reads.
};

}  // namespace schedlab::plugins
