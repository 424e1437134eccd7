#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace schedlab {

// In the order in which an operator would try them.
enum class FixKind : uint8_t {
  kUndo,     // Takes back the change that caused it.
  kRepair,   // Mends what is broken.
  kAddRoom,  // Adds nodes, or raises a limit.
  kWeaken,   // Gives up a rule or a request, or takes from others.
};

inline std::string_view ToString(FixKind kind) {
  constexpr std::array<std::string_view, 4> kNames = {"Undo", "Repair", "AddRoom", "Weaken"};
  return kNames.at(static_cast<size_t>(kind));
}

}  // namespace schedlab
