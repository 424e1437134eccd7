#pragma once

#include <optional>
#include <string_view>

#include "apiserver/apply/managers.h"
#include "apiserver/settings.h"

// Which tool applies a manifest to a stored object.
namespace schedlab::apiserver {

inline constexpr std::string_view kLastApplied = "kubectl.kubernetes.io/last-applied-configuration";
// Of `kubectl apply --server-side`.
inline constexpr std::string_view kKubectlManager = "kubectl";

inline bool IsByHelm(ApplyMethod method) {
  return method == ApplyMethod::kHelm3 || method == ApplyMethod::kHelm4;
}

struct Applier {
  ApplyMethod method = ApplyMethod::kClientSide;
  Manager manager;  // Without its fields.

  // Whether it takes a field from another manager, where kubectl would report a conflict.
  bool Forces() const;
};

// It is the one that has set most of the manifest's fields before, and of equals the latest. `last_applied`
// has the fields of kubectl's annotation. If a method is `asked` for, only its manager is left to choose.
Applier ChooseApplier(const Fields& manifest, const Managers& managers, const FieldSet& last_applied,
                      std::optional<ApplyMethod> asked);

bool OwnsLastApplied(const Manager& manager);
// Whether the name has a meaning here, so that a link must keep it.
bool IsKnownManager(std::string_view name);

}  // namespace schedlab::apiserver
