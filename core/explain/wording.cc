#include "explain/wording.h"

#include <fmt/format.h>

#include "explain/findings.h"

namespace schedlab {

std::string_view ToString(Cause cause) {
  switch (cause) {
    case Cause::kNoNodes:
      return "NoNodes";
    case Cause::kTooBig:
      return "TooBig";
    case Cause::kFull:
      return "Full";
    case Cause::kFragmented:
      return "Fragmented";
    case Cause::kRules:
      return "Rules";
    case Cause::kRefused:
      return "Refused";
  }
  return {};
}

namespace explain {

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

std::string Rounded(const cluster::ResourceNames& names, cluster::ResourceId resource, int64_t amount) {
  constexpr int64_t kMebibyte = 1 << 20;
  const bool bytes = resource == cluster::kMemory || resource == cluster::kEphemeralStorage;
  const bool ragged = bytes && amount > 10 * kMebibyte && amount % 1'000'000 != 0;
  return names.Format(resource, ragged ? amount - (amount % kMebibyte) : amount);
}

Predicate Predicate::Of(std::string_view singular, std::string_view plural, std::string_view rest) {
  return {fmt::format("{} {}", singular, rest), fmt::format("{} {}", plural, rest)};
}

}  // namespace explain
}  // namespace schedlab
