#pragma once

#include <map>
#include <vector>

#include "answers/census.h"
#include "answers/diff.h"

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

}  // namespace schedlab::answers
