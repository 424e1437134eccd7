#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "api/manifest.h"
#include "autoscaler/pools.h"

namespace schedlab::autoscaler {

using Manifests = std::span<const std::shared_ptr<const api::Manifest>>;

// The last of that name, in any namespace. Absent if there is none.
document::Value FindConfigMap(Manifests manifests, std::string_view name);

// The defaults; over those the flags of the autoscaler's Deployment; and over those each Autoscaler in turn.
Settings ReadSettings(Manifests manifests, const api::Objects& objects, const config::Release& release,
                      config::Provider provider, Diagnostics& diagnostics);

// Whether it runs cluster-autoscaler.
bool IsAutoscalerContainer(const api::Container& container);

}  // namespace schedlab::autoscaler
