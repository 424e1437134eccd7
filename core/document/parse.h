#pragma once

#include <memory>
#include <string>

#include <cstdint>
#include <string_view>
#include "document/diagnostic.h"
#include "document/for_each.h"
#include "document/tree.h"

namespace schedlab::document {

// Reads a YAML stream, or JSON values one after another, in UTF-8 or marked UTF-16. A YAML document
// with an error is reported and left out, and the others are kept. Empty documents are left out too.
std::shared_ptr<const Tree> Parse(std::string file_name, std::string bytes, Diagnostics& diagnostics,
                                  const ForEach& for_each = OneByOne, const OnYamlRead& on_read = {});

// The JSON of the managedFields that Parse has left out of an object's metadata. Empty if there are none.
std::string_view UnreadManagedFields(Value metadata);

// What a file that was found in a folder is.
enum class Content : uint8_t {
  kObjects,  // However broken, or the error of kubectl or Helm in their place.
  kNothing,  // Comments at most, as from a chart that renders nothing.
  kData,     // Such as a chart's values, or a support bundle's logs.
  kMessage,  // Other text, as a command that has failed may leave.
};

Content Sniff(std::string_view bytes);

inline bool MayHoldObjects(std::string_view bytes) { return Sniff(bytes) == Content::kObjects; }

}  // namespace schedlab::document
