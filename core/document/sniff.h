#pragma once

#include <cstdint>
#include <string_view>

namespace schedlab::document {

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
