#include "api/well_known.h"

#include "apiserver/admission/plugins.h"

namespace schedlab::apiserver {

void AddDefaultTolerations(api::PodSpec& spec) {
  constexpr int64_t kSeconds = 300;
  spec.tolerations.reserve(spec.tolerations.size() + 2);
  for (const std::string_view key : {api::kTaintNotReady, api::kTaintUnreachable}) {
    // The operator and the value play no part.
    const bool mentioned = std::ranges::any_of(spec.tolerations, [&](const api::Toleration& own) {
      return (own.key.empty() || own.key == key) && (own.effect.empty() || own.effect == api::kNoExecute);
    });
    if (!mentioned)
      spec.tolerations.push_back({std::string(key), "Exists", "", std::string(api::kNoExecute), kSeconds});
  }
}

}  // namespace schedlab::apiserver
