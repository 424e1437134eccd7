#include "document/source.h"

#include <algorithm>
#include <utility>

namespace schedlab::document {
namespace {

constexpr size_t kLandmarkSpacing = 4096;

int Characters(std::string_view utf8) {
  if (utf8.starts_with(kByteOrderMark)) utf8.remove_prefix(kByteOrderMark.size());
  return static_cast<int>(std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; }));
}

}  // namespace

Source::Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {}

Position Source::PositionAt(size_t offset) const {
  if (landmarks_.empty()) {
    landmarks_.push_back({0, 1, 1});
    for (Landmark at = landmarks_[0]; at.offset < text_.size(); landmarks_.push_back(at)) {
      const std::string_view stretch = text().substr(at.offset, kLandmarkSpacing);
      const size_t newline = stretch.find('\n');
      at = newline == std::string_view::npos
               ? Landmark{static_cast<uint32_t>(at.offset + stretch.size()), at.line,
                          at.column + Characters(stretch)}
               : Landmark{static_cast<uint32_t>(at.offset + newline + 1), at.line + 1, 1};
    }
  }
  const Landmark& near = *std::prev(std::ranges::upper_bound(landmarks_, offset, {}, &Landmark::offset));
  return {name_, near.line, near.column + Characters(text().substr(near.offset, offset - near.offset))};
}

}  // namespace schedlab::document
