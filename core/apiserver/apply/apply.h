#pragma once

#include <memory>
#include <optional>

#include "api/meta.h"
#include "apiserver/refusal.h"
#include "apiserver/settings.h"
#include "document/tree.h"

// From a stored object and a request to change it, to the document that the API server then admits.
namespace schedlab::apiserver {

struct Merged {
  Verdict refusal;
  std::shared_ptr<const document::Tree> tree;  // Its one document, unless there is a refusal.
  ApplyMethod method = ApplyMethod::kClientSide;
  // Nothing tells who set the stored fields, so the document keeps all that the manifest leaves out.
  bool is_blind = false;
};

// As the tool that is `asked` for would apply it, or else the one that has applied the object so far.
Merged MergeManifest(const api::ObjectMeta& stored, document::Value manifest,
                     std::optional<ApplyMethod> asked);
// `kubectl patch`, or `kubectl scale` if the patch has only replicas.
Merged MergePatch(const api::ObjectMeta& stored, document::Value patch, std::optional<ApplyMethod> asked);
// An export of another version of the object, which takes its place.
Merged TakeExport(document::Value exported);

}  // namespace schedlab::apiserver
