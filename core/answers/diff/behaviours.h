#pragma once

#include <map>
#include <vector>

#include "answers/diff.h"
#include "answers/diff/guide.h"
#include "answers/diff/pods.h"
#include "answers/progress.h"
#include "config/release.h"

// Which differences between two releases caused the changes of a diff.
namespace schedlab::answers {

// What it takes to play the second side of a diff again.
struct SecondSide {
  const Workspace& workspace;
  RunOptions options;
  const Echo& echo;  // As it was before that side ran.
  const std::map<Owner, Owner>& former_names;
  const Roster& first_roster;
};

// Fills in each change's `behaviours`. Returns false if it was cancelled.
bool NameBehaviours(const config::Release& before, const config::Release& after, const SecondSide& side,
                    const OnProgress& on_progress, std::vector<PodChange>& changes);

}  // namespace schedlab::answers
