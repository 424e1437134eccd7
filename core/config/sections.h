#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "config/dialect.h"

// The parts of ReadConfiguration(). Each Validate expects a value that decoded without errors.
namespace schedlab::config {

inline constexpr std::string_view kGroup = "kubescheduler.config.k8s.io";
inline constexpr std::string_view kApiVersion = "kubescheduler.config.k8s.io/v1";
inline constexpr std::string_view kV1beta3 = "kubescheduler.config.k8s.io/v1beta3";
inline constexpr std::string_view kV1beta2 = "kubescheduler.config.k8s.io/v1beta2";
inline constexpr std::string_view kKind = "KubeSchedulerConfiguration";
inline constexpr std::string_view kInvalidConfiguration = "invalid-configuration";

// Settings of the kube-scheduler process. They decide only whether it starts.
struct LeaderElection {
  bool leader_elect = true;
  api::Duration lease_duration;
  api::Duration renew_deadline;
  api::Duration retry_period;
  std::string resource_lock;
};

struct ClientConnection {
  int32_t burst = 0;
};

struct Unvalidated {
  Configuration configuration;
  LeaderElection leader_election;
  ClientConnection client_connection;
};

// Decodes, and fills in the defaults. Returns nothing, and reports why, if the value cannot be decoded.
std::optional<Unvalidated> DecodeConfiguration(document::Value value, const Dialect& dialect,
                                               Diagnostics& diagnostics);

void Decode(document::Field field, LeaderElection& out);
void Decode(document::Field field, ClientConnection& out);
void Validate(const LeaderElection& election, api::FieldErrors& errors);
void Validate(const ClientConnection& connection, api::FieldErrors& errors);
// Go decodes a null into most fields as if they were left out, but not into a duration.
void RefuseNullDuration(document::Field field);

void Decode(document::Field field, Plugin& out);
void Decode(document::Field field, PluginSet& out);
void DecodeProfile(document::Field field, const Dialect& dialect, Profile& out);
void MergeDefaultPlugins(PluginSet& set, const std::vector<Plugin>& defaults);
void ValidateProfiles(const std::vector<Profile>& profiles, const Dialect& dialect, api::FieldErrors& errors);
// Whether the plugin is enabled at any point, even one where it is disabled too.
bool Enables(const Profile& profile, std::string_view plugin);
void ValidatePercentageOfNodesToScore(int32_t percentage, const api::Path& parent, api::FieldErrors& errors);

inline bool IsBeta(std::string_view version) { return version == kV1beta2 || version == kV1beta3; }

void Decode(document::Field field, ManagedResource& out);
void Decode(document::Field field, Extender& out);
void Validate(const std::vector<Extender>& extenders, api::FieldErrors& errors);
// Has the plugins ignore what extenders ask it to, and moves ignorable extenders last.
void ApplyExtenders(Configuration& configuration, api::FieldErrors& errors);

}  // namespace schedlab::config
