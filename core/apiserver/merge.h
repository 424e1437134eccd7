#pragma once

#include <memory>
#include <string_view>

#include "document/tree.h"

namespace schedlab::apiserver {

// The three-way strategic merge of `kubectl apply`: `live` with all that `applied` sets, and without what
// it sets to null or has dropped since `last_applied`. Either of the other two may be absent. A status is
// merged too, but never dropped. The result is the tree's one document, and keeps its values' positions.
std::shared_ptr<const document::Tree> MergeApplied(std::string_view kind, document::Value live,
                                                   document::Value last_applied, document::Value applied);

}  // namespace schedlab::apiserver
