#pragma once

#include <memory>
#include <optional>

#include "config/provider.h"

namespace schedlab::api {
struct DumpReport;
}

namespace schedlab::apiserver {

// The tool that applies manifests.
enum class ApplyMethod : uint8_t { kClientSide, kServerSide, kHelm3, kHelm4 };

// In the order of the enumerators.
inline constexpr auto kApplyMethodNames =
    std::to_array<std::string_view>({"client-side", "server-side", "helm3", "helm4"});

class LearntWebhooks;

struct Settings {
  config::Provider provider = config::Provider::kNone;
  std::optional<ApplyMethod> apply;      // If absent, each object's own record of who wrote it decides.
  api::StringMap default_node_selector;  // OpenShift's.
  std::shared_ptr<const LearntWebhooks> webhooks;      // If null, there are none.
  std::shared_ptr<const api::DumpReport> dump_report;  // Of the last dump that has one. May be null.
};

}  // namespace schedlab::apiserver
