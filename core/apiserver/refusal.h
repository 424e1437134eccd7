#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/field_error.h"
#include "api/meta.h"
#include "document/diagnostic.h"

namespace schedlab::apiserver {

// Why the API server turned a request down.
struct Refusal {
  std::string name;         // Of the object, which may have been generated.
  std::string message;      // The server's, whole.
  Diagnostics diagnostics;  // One for each cause, at its field.
  bool for_now = false;     // Whether a quota would take it once others have left.
};

// Empty for a request that passes.
using Verdict = std::optional<Refusal>;

// An admission plugin's objection. The field serves only to place the diagnostic.
struct Objection {
  std::string field;
  std::string reason;
};

// Pod "web" is invalid: ... Passes if there are no errors.
Verdict Invalid(const api::ObjectMeta& object, const api::FieldErrors& errors);
// pods "web" is forbidden: ... Passes if there are no objections.
Verdict Forbidden(const api::ObjectMeta& object, const std::vector<Objection>& objections);
Verdict Forbidden(const api::ObjectMeta& object, std::string field, std::string reason);
// pods "web" not found
Refusal NotFound(const api::ObjectMeta& object);

}  // namespace schedlab::apiserver
