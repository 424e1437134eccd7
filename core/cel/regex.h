#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace schedlab::cel {

// What each instruction of a pattern counts for, in the steps of a Context.
inline constexpr uint64_t kStepsToCompile = 16;

// A regular expression in Go's dialect. A search takes time in proportion to the text.
class Regex {
 public:
  explicit Regex(std::string_view pattern);
  ~Regex();

  // Go's message; empty for a good pattern. A search needs a good one.
  const std::string& error() const { return error_; }
  bool IsFoundIn(std::string_view text) const;
  // The first `limit` matches, or all if that is negative.
  std::vector<std::string_view> FindAll(std::string_view text, int64_t limit) const;
  // The number of instructions, which bounds the work for each byte of a text.
  size_t size() const;

 private:
  std::unique_ptr<const re2::RE2> compiled_;
  std::string error_;
};

}  // namespace schedlab::cel
