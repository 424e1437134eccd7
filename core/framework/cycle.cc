#include "framework/cycle.h"

#include <algorithm>

namespace schedlab::framework {

void Handle::Warn(std::string code, std::string message, document::Value place) {
  if (std::ranges::find(diagnostics, message, &Diagnostic::message) != diagnostics.end()) return;
  diagnostics.push_back({Severity::kWarning, std::move(code), std::move(message), {}, place.position()});
}

}  // namespace schedlab::framework
