#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "suite/json.h"

namespace schedlab::conformance {

// One line of a trace.
inline void Print(std::string_view key, Json value) {
  Json line;
  line[key] = std::move(value);
  fmt::print("{}\n", line.ToString());
}

}  // namespace schedlab::conformance
