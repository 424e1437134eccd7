#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "document/tree.h"

// Tells whether two pod templates would be stored alike, without knowing all of their fields.
namespace schedlab::api {

// A hash of a pod template that ignores the order of keys, the form of quantities, values that are the
// defaults, and the label pod-template-hash.
uint64_t RevisionOf(document::Value pod_template);

// What that hash takes a scalar for. `parent` is the key of the nearest map or list above it.
std::string CanonicalText(document::Value scalar, std::string_view parent);
// Whether such a text is what the server would store if the field were left out.
bool IsDefault(std::string_view parent, std::string_view key, std::string_view text);

// What the server fills in for a container with this image.
std::string_view DefaultPullPolicy(std::string_view image);

}  // namespace schedlab::api
