#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "answers/fixes.h"
#include "answers/fixes/subject.h"

namespace schedlab::fixes {

struct SizedRemedy {
  const Remedy* remedy;
  size_t size = 0;

  bool operator==(const SizedRemedy&) const = default;
};

using Plan = std::vector<SizedRemedy>;

FixKind KindOf(const Plan& plan);

// The run's files with the plan's changes. `fix` gets all that does not depend on running them: the words,
// the edits and the commands. Nothing if an edit cannot be made.
std::optional<Workspace> Edit(const Run& run, const Documents& documents, const Plan& plan, Fix& fix);

}  // namespace schedlab::fixes
