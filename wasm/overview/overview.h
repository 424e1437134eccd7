#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/editing/operation.h"
#include "schedlab.h"

// What the playground draws, browses and edits, as JSON. wasm/src/overview.ts has the types. All of it may
// change in any release. It is asked for on each keystroke, so no answer lists all of a large cluster's pods.
namespace schedlab::overview {

// Once the cluster had settled after a step, where 0 is the input, or as an attempt to schedule found it.
struct Moment {
  size_t number = 0;
  bool of_attempt = false;
};

// What is empty matches all.
struct PodQuery {
  std::string node;
  std::string owner;  // namespace/kind/name
  std::string pod;    // namespace/name
  std::string part;   // Of namespace/name.
  size_t limit = SIZE_MAX;
  std::optional<size_t> waiting;  // A position among ClusterAt's groups of Pending pods.
};

// The result, with only the pods that stand out: all that were refused or removed, and the first of each
// other sort.
std::string Digest(const Run& run);

// These four give nothing if there is no such moment.
std::optional<std::string> ClusterAt(const Run& run, Moment moment);
std::optional<std::string> PodsAt(const Run& run, Moment moment, const PodQuery& query);
std::optional<std::string> DevicesAt(const Run& run, Moment moment, std::string_view node);
std::optional<std::string> AccountOfAttempt(const Run& run, size_t attempt);
// As ExplainPod, without the run's diagnostics. Nothing if there is no such pod.
std::optional<std::string> AccountOfPod(const Run& run, std::string_view namespace_name,
                                        std::string_view name);

// Where each object of one file is written.
std::string Objects(const Run& run, std::string_view file);
// The files that have a Node as an API server stores it.
std::string Dumps(const Run& run);
// The labels, taints and names of the input, and its devices' attributes.
std::string Vocabulary(const Run& run);

// What differs between two finished runs just as they are, so that a tie that fell otherwise counts too. It
// is a Diff with only `changes`, `unchanged` and `renamed`.
std::string Changes(const Run& before, const Run& after);

// Of each of these, one document is in force.
enum class Setting : uint8_t { kScenario, kConfiguration };

// Its place and its members. Nothing if none is written.
std::optional<std::string> ReadSetting(const Run& run, Setting setting);
// The edits of its file that make these changes, whose `object` is not read. Nothing if one cannot be made.
std::optional<std::string> EditSetting(const Run& run, Setting setting,
                                       std::vector<editing::Operation> changes);

}  // namespace schedlab::overview
