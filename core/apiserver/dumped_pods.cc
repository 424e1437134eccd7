#include "apiserver/dumped_pods.h"

#include <algorithm>

#include "apiserver/api_server.h"

namespace schedlab::apiserver {
namespace {

const api::Pod* PodIn(const api::DecodedObject* decoded) {
  const auto* pod = std::get_if<api::Ref<api::Pod>>(&decoded->object);
  return pod != nullptr ? pod->get() : nullptr;
}

bool IsDumped(const api::DecodedObject& decoded) {
  return decoded.in_dump && decoded.is_from_cluster && decoded.error.empty();
}

}  // namespace

DumpedPods DumpedPods::Of(std::span<const api::DecodedObject* const> input,
                          std::string_view default_namespace, const config::Release& release) {
  DumpedPods pods;
  ApiServer server{std::string(default_namespace), release};
  for (size_t i = 0; i < input.size(); ++i) {
    const api::Pod* pod = PodIn(input[i]);
    if (pod == nullptr) continue;
    if (!IsDumped(*input[i]) || pod->metadata.name.empty()) break;
    if (pods.given.empty()) pods.store.Reserve(input[i]->object, input.size() - i);
    if (const api::Pod* later = PodIn(input[std::min(i + store::kLookAhead, input.size() - 1)]))
      store::Prefetch(later);
    Response response = server.Apply(pods.store, *input[i]);
    if (!pods.store.CreateIfNew(std::move(response.object))) break;
    if (response.home) pods.store.Put(response.home);
    pods.given.push_back(pod);
  }
  return pods;
}

bool DumpedPods::Lead(std::span<const api::DecodedObject* const> input) const {
  auto next = given.begin();
  for (const api::DecodedObject* decoded : input) {
    const api::Pod* pod = PodIn(decoded);
    if (pod == nullptr) continue;
    if (next == given.end()) return !IsDumped(*decoded);
    if (pod != *next++ || !IsDumped(*decoded)) return false;
  }
  return next == given.end();
}

}  // namespace schedlab::apiserver
