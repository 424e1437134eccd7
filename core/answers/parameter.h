#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace schedlab {

// A member of a question, as JavaScript names it. Each may be left out. See wasm/questions.h.
struct Parameter {
  const char* name;
  std::variant<bool*, std::string*, std::optional<uint32_t>*, std::vector<std::string>*> target;
  const char* doc;
};

}  // namespace schedlab
