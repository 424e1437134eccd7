#pragma once

#include <optional>

#include "api/selector.h"
#include "apiserver/validation/common.h"
#include "config/release.h"

namespace schedlab::apiserver {

void ValidateLabelSelector(const std::optional<api::LabelSelector>& selector, const Path& path,
                           FieldErrors& errors);
void ValidateNodeSelector(const api::NodeSelector& selector, const config::Release& release, const Path& path,
                          FieldErrors& errors);
// Unlike a required term, it may hold values that no label can have.
void ValidatePreference(const api::NodeSelectorTerm& term, const Path& path, FieldErrors& errors);

}  // namespace schedlab::apiserver
