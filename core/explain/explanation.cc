#include "explain/explanation.h"

#include "explain/findings.h"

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

std::string_view ToString(Cause cause) {
  switch (cause) {
    case Cause::kNoNodes:
      return "NoNodes";
    case Cause::kTooBig:
      return "TooBig";
    case Cause::kFull:
      return "Full";
    case Cause::kFragmented:
      return "Fragmented";
    case Cause::kRules:
      return "Rules";
    case Cause::kRefused:
      return "Refused";
  }
  return {};
}

}  // namespace schedlab
