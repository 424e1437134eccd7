#include "framework/status.h"

#include <algorithm>
#include <array>

#include "api/names.h"

namespace schedlab::framework {

namespace {

// In the order of Code.
constexpr auto kCodeNames = std::to_array<std::string_view>(
    {"Success", "Error", "Unschedulable", "UnschedulableAndUnresolvable", "Wait", "Skip", "Pending"});

}  // namespace

std::string_view ToString(Code code) { return kCodeNames[static_cast<size_t>(code)]; }

std::optional<Code> ParseCode(std::string_view name) {
  const auto found = std::ranges::find(kCodeNames, name);
  return found != kCodeNames.end() ? std::optional(static_cast<Code>(found - kCodeNames.begin()))
                                   : std::nullopt;
}

std::string Status::Message() const { return api::Join(reasons, ", "); }

}  // namespace schedlab::framework
