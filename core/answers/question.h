#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace schedlab {

// Called often during long work, and may be empty. A `total` of 0 is unknown. To cancel, return false: the
// function that was given it then returns nothing. With RunOptions::threads it is called on any of them, but
// on one at a time.
using OnProgress = std::function<bool(size_t done, size_t total)>;

// A member of a question, as JavaScript names it. Each may be left out. See wasm/questions.h.
struct Parameter {
  const char* name;
  std::variant<bool*, std::string*, std::optional<uint32_t>*, std::vector<std::string>*> target;
  const char* doc;
};

}  // namespace schedlab
