#include "framework/wording.h"

#include <fmt/format.h>

namespace schedlab::framework {

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string Listed(const std::vector<std::string>& items, size_t limit) {
  const size_t shown = items.size() > limit + 1 ? limit : items.size();
  std::string text;
  for (size_t i = 0; i < shown; ++i)
    text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  return shown < items.size() ? fmt::format("{} and {} more", text, items.size() - shown) : text;
}

Predicate Predicate::Of(std::string_view singular, std::string_view plural, std::string_view rest) {
  return {fmt::format("{} {}", singular, rest), fmt::format("{} {}", plural, rest)};
}

}  // namespace schedlab::framework
