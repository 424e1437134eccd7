#include <rapidjson/encodedstream.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>

#include "document/readers.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

template <typename Encoding>
std::optional<SyntaxError> ConvertFrom(std::string& bytes) {
  rapidjson::MemoryStream raw(bytes.data(), bytes.size());
  rapidjson::EncodedInputStream<Encoding, rapidjson::MemoryStream> in(raw);
  rapidjson::StringBuffer out;
  bool valid = true;
  while (valid && in.Peek() != 0)
    valid = rapidjson::Transcoder<Encoding, rapidjson::UTF8<>>::Transcode(in, out);
  valid = valid && raw.Tell() == bytes.size() && bytes.size() % 2 == 0;
  bytes.assign(out.GetString(), out.GetSize());
  if (valid) return std::nullopt;
  return SyntaxError{bytes.size(), "the file is not valid UTF-16; save it as UTF-8"};
}

}  // namespace

// With no early exit, the loop takes many bytes at once.
bool IsAscii(std::string_view text) {
  signed char least = 1;
  for (const char c : text) least = std::min(least, static_cast<signed char>(c));
  return least > 0;
}

std::optional<SyntaxError> ConvertToUtf8(std::string& bytes) {
  if (bytes.starts_with("\xFF\xFE")) return ConvertFrom<rapidjson::UTF16LE<char16_t>>(bytes);
  if (bytes.starts_with("\xFE\xFF")) return ConvertFrom<rapidjson::UTF16BE<char16_t>>(bytes);
  if (bytes.starts_with("\x1F\x8B")) return SyntaxError{0, "the file is compressed; unpack it with gunzip"};
  if (bytes.starts_with("PK\3\4") ||
      (bytes.size() > 512 && bytes.compare(257, 5, "ustar") == 0 && bytes[99] == 0))
    return SyntaxError{0, "the file is an archive; unpack it, and give the folder"};
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());

  // YAML takes a carriage return alone for the end of a line, and yaml-cpp does not.
  for (size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1)) {
    if (bytes[at + 1] != '\n' && bytes[at + 1] != '\r') bytes[at] = '\n';
  }

  for (size_t at = 0; at < bytes.size();) {
    const std::string_view block = std::string_view(bytes).substr(at, 512);
    const size_t end = at + block.size();
    if (IsAscii(block)) at = end;
    while (at < end) {
      rapidjson::MemoryStream in(&bytes[at], bytes.size() - at);
      unsigned code_point = 0;
      if (!rapidjson::UTF8<>::Decode(in, &code_point) || code_point == 0)
        return SyntaxError{at, "this byte is not UTF-8 text; save the file as UTF-8"};
      at += in.Tell();
    }
  }
  return std::nullopt;
}

}  // namespace schedlab::document
