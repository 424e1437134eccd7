#include "document/diagnostic.h"

#include <algorithm>
#include <array>

namespace schedlab {

std::string_view ToString(Severity severity) {
  constexpr std::array<std::string_view, 3> kNames = {"error", "warning", "note"};
  return kNames.at(static_cast<size_t>(severity));
}

bool HasErrors(const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics, [](const Diagnostic& d) { return d.severity == Severity::kError; });
}

}  // namespace schedlab
