#pragma once

#include <memory>
#include <string_view>

#include "apiserver/apply/managers.h"
#include "apiserver/refusal.h"

// Server-side apply.
namespace schedlab::apiserver {

// `live` with all that `applied` sets, and without what the applier has given up and no other manager owns.
// The result is the tree's one document, and keeps its values' positions.
std::shared_ptr<const document::Tree> MergeOwned(std::string_view kind, document::Value live,
                                                 document::Value applied, const Manager& applier,
                                                 const Managers& managers);

// Refuses a change to a field of another manager, unless that field is `yielded`. `applier` is one of the
// `managers`.
Verdict RefuseConflicts(const api::ObjectMeta& object, const Fields& live, const Fields& applied,
                        const Manager& applier, const Managers& managers, const FieldSet& yielded);

// Refuses two elements of a list that have the same key, which kubectl's own merge lets through.
Verdict RefuseDuplicates(const api::ObjectMeta& object, document::Value applied);

}  // namespace schedlab::apiserver
