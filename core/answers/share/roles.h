#pragma once

#include <cstdint>
#include <string_view>

// What each field of an object is, for hiding. Text stays only where these tables say so: a field that they
// do not know, or one that is in the wrong place, is taken to be secret.
namespace schedlab::share {

// The role of a list is that of its scalars. Members of a map have their own, unless it says otherwise here.
enum class Role : uint8_t {
  kUnknown,      // Text is secret; a number or a boolean is not.
  kPlain,        // A keyword, a quantity or a time.
  kName,         // Or a part of one, or a label's key or value.
  kReference,    // KIND/NAME
  kProse,        // May mention names.
  kLabels,       // Names, or a map from names to names.
  kAmounts,      // A map from names to plain values.
  kAnnotations,  // A map from names to what RoleOfAnnotation says.
  kSecret,       // All of it, at any depth.
  kUrl,
  kPem,
  kObjects,   // One or a list, of any kind.
  kEmbedded,  // JSON in a string.
  kDropped,
};

// `parent` is the key of the nearest map or list above. `own` is whether the object is a configuration or of
// one of schedlab's kinds, which have no fields but those that are read.
Role RoleOfField(std::string_view parent, std::string_view key, bool own);

Role RoleOfAnnotation(std::string_view key);

// Whether schedlab reads the arguments of this plugin.
bool HasKnownArguments(std::string_view plugin);

}  // namespace schedlab::share
