#pragma once

#include <string>
#include <string_view>

// Keeps users' text text. In each of these, a byte that is not UTF-8 becomes U+FFFD.
namespace schedlab::cli {

// Arguments and the names of files may be in any encoding.
std::string AsUtf8(std::string text);

// `text` with its control characters made harmless for a terminal.
std::string Printable(std::string_view text);

// The same for each line.
std::string PrintableLines(std::string_view text);

// For text and for attributes. What XML cannot hold at all becomes U+FFFD too.
std::string Xml(std::string_view text);

}  // namespace schedlab::cli
