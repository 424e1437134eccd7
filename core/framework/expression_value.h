#pragma once

#include <string>
#include <vector>

#include "document/diagnostic.h"

namespace schedlab {

struct ExpressionInput {
  std::string name;  // As the expression spells it.
  std::string value;
};

// What an expression in a stand-in's rule came to.
struct ExpressionValue {
  std::string plugin;
  std::string section;  // filter, score, …
  std::string key;      // when, require, score, …
  std::string expression;
  std::string value;  // Or the error, after "error: ".
  std::vector<ExpressionInput> inputs;
  Position position;
};

// "node.free.cpu = 500, pod.requests.cpu = 750"
std::string InputsToText(const ExpressionValue& shown);

}  // namespace schedlab
