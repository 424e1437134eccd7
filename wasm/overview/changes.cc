#include "answers/diff/pods.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {

std::string Changes(const Run& before, const Run& after) {
  Diff diff;
  if (before.simulation() == nullptr || after.simulation() == nullptr) return ToJson(diff);
  const std::map<answers::Owner, answers::Owner> former_names = answers::FindFormerNames(before, after);
  diff.renamed = former_names.size();
  answers::CompareRosters(answers::TakeRoster(before, before.GetResult(), {}),
                          answers::TakeRoster(after, after.GetResult(), former_names), diff);
  return ToJson(diff);
}

}  // namespace schedlab::overview
