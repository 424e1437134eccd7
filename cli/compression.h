#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace schedlab::cli {

enum class Format : uint8_t { kZlib, kGzip };
enum class Fault : uint8_t { kCutOff, kDamaged, kTooLarge };

std::string Deflate(std::string_view text, Format format = Format::kZlib);

// Gzip files that were joined count as one. Text beyond `limit` is refused without being held.
std::variant<std::string, Fault> Inflate(std::string_view bytes, Format format, size_t limit);

}  // namespace schedlab::cli
