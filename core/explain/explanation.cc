#include "explain/explanation.h"

namespace schedlab {

std::string_view ToString(Verdict verdict) {
  switch (verdict) {
    case Verdict::kFeasible:
      return "Feasible";
    case Verdict::kFiltered:
      return "Filtered";
    case Verdict::kNotExamined:
      return "NotExamined";
  }
  return {};
}

}  // namespace schedlab
