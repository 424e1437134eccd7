#include "explain/explanation.h"

#include <array>

#include "explain/findings.h"

namespace schedlab {

std::string_view ToString(Verdict verdict) {
  return std::array{"Feasible", "Filtered", "NotExamined"}.at(static_cast<size_t>(verdict));
}

std::string_view ToString(Cause cause) {
  return std::array{"NoNodes", "TooBig", "Full", "Fragmented", "Rules", "Refused"}.at(
      static_cast<size_t>(cause));
}

}  // namespace schedlab
