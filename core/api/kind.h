#pragma once

#include <cstdint>
#include <string_view>

namespace schedlab::api {

// Kinds are listed by topic.
enum class Topic : uint8_t { kCluster, kPolicy, kWorkloads, kVolumes, kStorage, kDevices };

// All that is said of a kind outside its struct and its Decode. Each struct of api::Object has one as
// `kKind`, or several as `kKinds`. docs/kinds.md and the page's completion are generated from them.
struct KindDescription {
  std::string_view name;
  std::string_view api_version;
  std::string_view short_name;  // kubectl's, if it has one.
  bool namespaced = false;
  Topic topic = Topic::kCluster;
  std::string_view summary;
  std::string_view also_served_as;  // A second version, which is read as it is.
  std::string_view beta_versions;   // With spaces between them. They are read as if converted.
  std::string_view old_versions;    // The same, with a warning.
  std::string_view removed_in;      // The release that stopped serving those.
  // What is read besides the type and the metadata, and so may stay in a link: its own fields, and then the
  // structs that they bring in. It goes on from document/schema/read.inc, whose rules hold.
  std::string_view fields;
};

}  // namespace schedlab::api
