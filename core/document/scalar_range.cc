#include "document/scalar_range.h"

#include <algorithm>
#include <charconv>

#include "document/text.h"
#include "document/yaml_text.h"

namespace schedlab::document {
namespace {

constexpr std::string_view kFolded = " \t\r\n";

size_t CountInked(std::string_view text) {
  return std::ranges::count_if(text,
                               [](char c) { return kFolded.find(c) == kNone && !ContinuesCharacter(c); });
}

// Each style of scalar may add and drop white space, but spells the other characters one by one.
class Spelling {
 public:
  // `text` starts at a member's key.
  explicit Spelling(std::string_view text) : text_(text) {
    const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
    SkipTo(text.find(':', is_quoted ? ClosingQuote(text, 0).value_or(0) : 0));
    SkipTo(text.find_first_not_of(kFolded, at_ + 1));
    // Comments, an anchor and a tag.
    while (Next() == '#' || Next() == '&' || Next() == '!')
      SkipTo(text.find_first_not_of(kFolded, text.find_first_of(Next() == '#' ? "\n" : kFolded, at_)));
    style_ = Next();
    if (style_ == '"' || style_ == '\'') ++at_;
    if (style_ == '|' || style_ == '>') SkipTo(text.find('\n', at_));
  }

  bool is_alias() const { return style_ == '*'; }
  size_t at() const { return at_; }

  // Passes the next character that is not white space, and gives the offset of its start.
  size_t TakeInked() {
    size_t start = at_;
    while (at_ < text_.size() && !Take()) start = at_;
    return start;
  }

 private:
  char Next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void SkipTo(size_t at) { at_ = std::min(at, text_.size()); }

  // Says whether the character that it passes is not white space.
  bool Take() {
    const char first = text_[at_++];
    if (first == '\\' && style_ == '"') return TakeEscape();
    if (first == '\'' && style_ == '\'') SkipTo(at_ + 1);
    while (ContinuesCharacter(Next())) ++at_;
    return kFolded.find(first) == kNone;
  }

  bool TakeEscape() {
    const char letter = Next();
    const size_t width = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    SkipTo(at_ + 1);
    if (width == 0) return !Has(" \t\r\nnrt", {&letter, 1});
    const std::string_view digits = text_.substr(at_, width);
    uint32_t code = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
    const bool starts_pair = code >= 0xD800 && code < 0xDC00;
    SkipTo(at_ + width + (starts_pair ? width + 2 : 0));
    return code > ' ' || kFolded.find(static_cast<char>(code)) == kNone;
  }

  std::string_view text_;
  size_t at_ = 0;
  char style_ = '\0';
};

Position PositionAfter(Position at, std::string_view text) {
  for (const char c : text) {
    if (c == '\n') at = {std::move(at.file), at.line + 1, 0};
    if (!ContinuesCharacter(c)) ++at.column;
  }
  return at;
}

}  // namespace

Range RangeInScalar(Value member, size_t begin, size_t end) {
  const Position key = member.position();
  const std::string_view source = member.source_text();
  const std::string_view text = member.text();
  const size_t all = CountInked(text);
  Spelling spelling(source);
  if (source.empty() || all == 0 || spelling.is_alias()) return {key, key};
  // A range that holds nothing takes the next character, or else the last.
  const size_t first = std::min(CountInked(text.substr(0, begin)), all - 1);
  const size_t limit = std::max(CountInked(text.substr(0, end)), first + 1);
  size_t start = 0;
  for (size_t i = 0; i < limit; ++i) {
    if (const size_t at = spelling.TakeInked(); i == first) start = at;
  }
  return {PositionAfter(key, source.substr(0, start)), PositionAfter(key, source.substr(0, spelling.at()))};
}

}  // namespace schedlab::document
