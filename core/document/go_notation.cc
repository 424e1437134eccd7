#include "document/go_notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "document/text.h"

namespace schedlab::document {
namespace {

// Go reads both the micro sign and the Greek mu.
constexpr auto kDurationUnits =
    std::to_array<std::pair<std::string_view, int64_t>>({{"ns", 1},
                                                         {"µs", 1000},
                                                         {"us", 1000},
                                                         {"μs", 1000},
                                                         {"ms", 1'000'000},
                                                         {"s", 1'000'000'000},
                                                         {"m", 60'000'000'000},
                                                         {"h", 3'600'000'000'000}});

}  // namespace

std::string Quote(std::string_view text) {
  constexpr std::string_view kEscaped = "\"\\\a\b\f\n\r\t\v";
  constexpr std::string_view kLetters = "\"\\abfnrtv";
  std::string quoted = "\"";
  for (const char c : text) {
    if (const size_t at = kEscaped.find(c); at != std::string_view::npos) {
      quoted.append({'\\', kLetters[at]});
    } else if (const auto byte = static_cast<unsigned char>(c); byte < 0x20 || byte == 0x7F) {
      quoted += fmt::format("\\x{:02x}", byte);
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::optional<int64_t> ParseDuration(std::string_view text) {
  const int sign = TakeWhile(text, "+-", 1) == "-" ? -1 : 1;
  if (text == "0") return 0;
  int64_t total = 0;
  do {
    const std::string_view whole = TakeWhile(text, kDigits);
    const std::string_view fraction = TakeWhile(text, ".", 1).empty() ? "" : TakeWhile(text, kDigits);
    const std::string_view name = text.substr(0, text.find_first_of(".0123456789"));
    text.remove_prefix(name.size());
    const auto unit =
        std::ranges::find_if(kDurationUnits, [&](const auto& one) { return one.first == name; });
    if ((whole.empty() && fraction.empty()) || unit == kDurationUnits.end()) return std::nullopt;
    uint64_t count = 0;
    int64_t part = 0;
    int64_t rest = 0;
    for (size_t i = fraction.size(); i-- > 0;) rest = (rest + ((fraction[i] - '0') * unit->second)) / 10;
    if (std::from_chars(whole.data(), whole.data() + whole.size(), count).ec ==
            std::errc::result_out_of_range ||
        __builtin_mul_overflow(count, sign * unit->second, &part) ||
        __builtin_add_overflow(total, part, &total) || __builtin_add_overflow(total, sign * rest, &total)) {
      return std::nullopt;
    }
  } while (!text.empty());
  return total;
}

}  // namespace schedlab::document
