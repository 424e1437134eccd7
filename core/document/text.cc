
#include <yaml-cpp/binary.h>

#include "document/text.h"

namespace schedlab::document {

std::string ToBase64(std::string_view bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::optional<std::string> FromBase64(std::string text) {
  std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  const std::string_view digits(text.data(), text.find_last_not_of('=') + 1);
  if (text.size() % 4 != 0 || text.size() - digits.size() > 2 || !IsAlphanumericOr(digits, "+/"))
    return std::nullopt;
  const std::vector<unsigned char> bytes = YAML::DecodeBase64(text);
  return std::string(bytes.begin(), bytes.end());
}

}  // namespace schedlab::document
