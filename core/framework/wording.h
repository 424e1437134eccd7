#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace schedlab::framework {

// "1 node", "2 nodes".
std::string Counted(size_t count, std::string_view noun);

// "a", "a and b", "a, b and c", "a, b, c and 4 more".
std::string Listed(const std::vector<std::string>& items, size_t limit = 3);

// The text that `describe` gives for each of the items.
template <typename Items, typename Describe>
std::vector<std::string> TextsOf(const Items& items, Describe describe) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto& item : items) texts.emplace_back(std::invoke(describe, item));
  return texts;
}

// What is said of one node, and of several.
struct Predicate {
  std::string one;
  std::string many;

  static Predicate Of(std::string_view singular, std::string_view plural, std::string_view rest);
  const std::string& For(size_t count) const { return count == 1 ? one : many; }
};

}  // namespace schedlab::framework
