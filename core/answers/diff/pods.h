#pragma once

#include <map>
#include <vector>

#include "answers/census.h"
#include "answers/diff.h"
#include "answers/diff/guide.h"
#include "answers/question.h"
#include "config/release.h"

// Which pod of one run is which pod of another.
namespace schedlab::answers {

// For each pod or workload that only `after`'s input has, one with the same pod spec that only `before`'s
// has.
std::map<Owner, Owner> FindFormerNames(const Run& before, const Run& after);

using Roster = std::map<Owner, std::vector<Standing>>;

// The pods of a finished run, with those that are wanted and missing, under their former owners' names.
Roster TakeRoster(const Run& run, const Result& result, const std::map<Owner, Owner>& former_names);

// Pairs each owner's pods so that the fewest differ, and fills in `changes` and `unchanged`.
void CompareRosters(Roster before, Roster after, Diff& diff);

// Which differences between two releases caused the changes of a diff.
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
// Gives each of their behaviours the gates by which a side has switched it.
void NameGates(const simulation::Input& before, const simulation::Input& after,
               std::vector<PodChange>& changes);

}  // namespace schedlab::answers
