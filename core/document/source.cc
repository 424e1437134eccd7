#include "document/source.h"

#include <algorithm>
#include <utility>

namespace schedlab::document {
namespace {

constexpr size_t kLandmarkSpacing = 1024;

// The narrow counter lets the loop take many bytes at once.
template <typename Test>
int CountIf(std::string_view text, Test test) {
  uint16_t count = 0;
  for (const char c : text) count += test(c) ? 1 : 0;
  return count;
}

}  // namespace

Source::Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {}

Source::Landmark Source::Pass(Landmark from, std::string_view text) {
  if (const int lines = CountIf(text, [](char c) { return c == '\n'; }); lines > 0) {
    from = {from.line + lines, 1};
    text.remove_prefix(text.rfind('\n') + 1);
  }
  from.column += CountIf(text, [](char c) { return (c & 0xC0) != 0x80; });
  // Files that were joined have a byte-order mark at the start of a line.
  if (text.starts_with(kByteOrderMark)) --from.column;
  return from;
}

Position Source::PositionAt(size_t offset) const {
  offset = std::min(offset, text_.size());
  const size_t wanted = offset / kLandmarkSpacing;
  std::call_once(surveyed_, [this] {
    landmarks_ = {{1, 1}};
    for (size_t at = 0; at + kLandmarkSpacing <= text_.size(); at += kLandmarkSpacing)
      landmarks_.push_back(Pass(landmarks_.back(), text().substr(at, kLandmarkSpacing)));
  });
  const Landmark at =
      Pass(landmarks_[wanted], text().substr(wanted * kLandmarkSpacing, offset % kLandmarkSpacing));
  return {name_, at.line, at.column};
}

}  // namespace schedlab::document
