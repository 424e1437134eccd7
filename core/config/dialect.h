#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "config/configuration.h"

namespace schedlab::framework {
class Registry;
}

namespace schedlab::config {

// One plugin of Kubernetes, as its own file describes it.
struct PluginDescriptor {
  std::string_view name;
  std::string_view manual;  // Its paragraph of docs/plugins.md.
  void (*add)(framework::Registry&, std::string_view name) = nullptr;
  std::shared_ptr<Args> (*args)(const Release&) = nullptr;  // Gives null in a release where it has none.
  std::string_view needs;        // What its arguments must give, if they have no default for it.
  std::string_view misfiled_as;  // A name that kube-scheduler files its check under, and so refuses.
};

struct PluginRow {
  enum class Presence : uint8_t {
    kOn,       // In the default profile.
    kOff,      // A profile may enable it.
    kAbsent,   // Not yet in this release.
    kRemoved,  // The legacy switch would bring it back.
  };

  PluginDescriptor plugin;
  int32_t weight = 0;
  Presence presence = Presence::kOn;
  bool invalid_in_v1 = false;  // Then only multiPoint may name it.

  bool exists() const { return presence <= Presence::kOff; }
};

// What v1beta2 and v1beta3 do otherwise than v1.
struct BetaVersions {
  void (*check_fields)(document::Field root, Diagnostics& diagnostics);
  void (*merge_plugins)(Profile& profile, std::string_view version);
};

// What one kube-scheduler understands of a configuration.
struct Dialect {
  Release release;
  std::vector<PluginRow> plugins;      // In running order.
  const BetaVersions* beta = nullptr;  // Null unless they are converted.

  PluginArgs DefaultArgs() const;
};

// For messages.
inline constexpr std::string_view kLegacySwitch = "pass --legacy or set `legacy: true` in the Scenario";

}  // namespace schedlab::config
