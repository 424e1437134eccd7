#include "apiserver/apply/applier.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "apiserver/apply/helm.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

// Argo CD's and Flux's.
constexpr std::string_view kForcingManagers = "argocd-controller kustomize-controller helm-controller";

std::optional<ApplyMethod> MethodOf(const Manager& manager) {
  if (!manager.subresource.empty() || manager.name == "kubectl-last-applied") return std::nullopt;
  if (IsHelm(manager)) return manager.applies ? ApplyMethod::kHelm4 : ApplyMethod::kHelm3;
  // kubectl hands the client's fields to whoever applies on the server, and only its own manager keeps the
  // annotation. Another that still has it has applied no whole object.
  if (OwnsLastApplied(manager) && !(manager.applies && IsKnownManager(manager.name)))
    return ApplyMethod::kClientSide;
  return manager.applies ? std::optional(ApplyMethod::kServerSide) : std::nullopt;
}

std::string_view UsualManager(ApplyMethod method) {
  if (IsByHelm(method)) return "helm";
  return method == ApplyMethod::kServerSide ? kKubectlManager : "kubectl-client-side-apply";
}

}  // namespace

bool Applier::Forces() const { return document::IsOneOf(manager.name, kForcingManagers); }

Applier ChooseApplier(const Fields& manifest, const Managers& managers, const FieldSet& last_applied,
                      std::optional<ApplyMethod> asked) {
  const auto share_of = [&](const FieldSet& set) {
    return std::ranges::count_if(manifest, [&](const auto& field) { return set.contains(field.first); });
  };
  ptrdiff_t most_by_updates = 1;
  for (const Manager& one : managers) {
    if (!one.applies) most_by_updates = std::max(most_by_updates, share_of(one.fields));
  }
  ApplyMethod method = ApplyMethod::kClientSide;
  const Manager* chosen = nullptr;
  std::tuple<ptrdiff_t, std::string_view> best;
  for (const Manager& one : managers) {
    const std::optional<ApplyMethod> own = MethodOf(one);
    if (!own || (asked && own != asked && !(IsByHelm(*own) && IsByHelm(*asked)))) continue;
    const ptrdiff_t share = share_of(own == ApplyMethod::kClientSide ? last_applied : one.fields);
    // An operator may apply a few fields to an object that someone else has made.
    if (own == ApplyMethod::kServerSide && !IsKnownManager(one.name) && share < most_by_updates) continue;
    if (const decltype(best) rank(share, one.time); chosen == nullptr || rank > best) {
      best = rank;
      chosen = &one;
      method = *own;
    }
  }
  method = asked.value_or(method);
  return {method,
          {.name = std::string(
               chosen != nullptr && method != ApplyMethod::kClientSide ? chosen->name : UsualManager(method)),
           .applies = method == ApplyMethod::kServerSide || method == ApplyMethod::kHelm4}};
}

bool OwnsLastApplied(const Manager& manager) {
  return manager.fields.contains(fmt::format("\nf:metadata\nf:annotations\nf:{}", kLastApplied));
}

bool IsKnownManager(std::string_view name) {
  return document::IsOneOf(name, "kubectl kubectl-client-side-apply kubectl-last-applied helm") ||
         document::IsOneOf(name, kForcingManagers);
}

}  // namespace schedlab::apiserver
