#include "cli/characters.h"

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "document/text.h"
#include "document/yaml_writer.h"

namespace schedlab::cli {
namespace {

constexpr unsigned kReplacement = 0xFFFD;
constexpr std::string_view kReplacementBytes = "\uFFFD";

// Calls `take` with each code point and its bytes.
template <typename Take>
void ForEachCharacter(std::string_view text, Take take) {
  for (size_t at = 0; at < text.size();) {
    rapidjson::MemoryStream in(text.data() + at, text.size() - at);
    unsigned c = 0;
    const bool valid = rapidjson::UTF8<>::Decode(in, &c);
    take(valid ? c : kReplacement, valid ? text.substr(at, in.Tell()) : kReplacementBytes);
    at += valid ? in.Tell() : 1;
  }
}

}  // namespace

std::string AsUtf8(std::string text) {
  if (document::IsAscii(text)) return text;
  std::string valid;
  ForEachCharacter(text, [&](unsigned, std::string_view bytes) { valid += bytes; });
  return valid;
}

std::string Printable(std::string_view text) {
  std::string shown;
  ForEachCharacter(text, [&](unsigned c, std::string_view bytes) {
    if (c < 0x20 || c == 0x7F) {
      shown += fmt::format("\\x{:02x}", c);
    } else if (document::Steers(c)) {
      shown += fmt::format("\\u{:04x}", c);
    } else {
      shown += bytes;
    }
  });
  return shown;
}

std::string PrintableLines(std::string_view text) {
  std::string shown;
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    shown.append(Printable(text.substr(0, end))).append("\n");
    text.remove_prefix(end + 1);
  }
  return shown + Printable(text);
}

std::string Xml(std::string_view text) {
  std::string escaped;
  ForEachCharacter(text, [&](unsigned c, std::string_view bytes) {
    if (std::string_view("&<>\"\t\n\r").find(bytes) != std::string_view::npos) {
      escaped += fmt::format("&#{};", c);
    } else {
      escaped += c >= 0x20 && c != 0xFFFE && c != 0xFFFF ? bytes : kReplacementBytes;
    }
  });
  return escaped;
}

}  // namespace schedlab::cli
