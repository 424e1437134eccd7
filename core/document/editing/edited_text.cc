#include "document/editing/edited_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "document/editing/syntax.h"

#include "document/text.h"

namespace schedlab::editing {
namespace {

constexpr int kContextLines = 3;

size_t NextLine(std::string_view text, size_t offset) {
  const size_t end = text.find('\n', offset);
  return end == std::string_view::npos ? text.size() : end + 1;
}

std::string_view Between(std::string_view text, size_t begin, size_t end) {
  return text.substr(begin, end - begin);
}

// Returns how many there were.
int AddLines(char mark, std::string_view lines, size_t longest_line, std::string& out) {
  int count = 0;
  for (size_t at = 0; at < lines.size(); at = NextLine(lines, at), ++count) {
    const std::string_view line = Between(lines, at, NextLine(lines, at));
    out += mark;
    if (size_t cut = longest_line; line.size() > cut) {
      while (document::ContinuesCharacter(line[cut])) --cut;
      out.append(line.substr(0, cut)).append("...\n");
    } else {
      out.append(line).append(line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
  }
  return count;
}

}  // namespace

EditedText::EditedText(const document::Source& original) : EditedText(original, 0, original.text().size()) {}

EditedText::EditedText(const document::Source& original, size_t begin, size_t end)
    : original_(&original),
      begin_(begin > 0 ? LineStart(original.text(), begin) : 0),
      end_(NextLine(original.text(), end)) {
  constexpr size_t kRoomToGrow = 4096;
  text_.reserve(end_ - begin_ + kRoomToGrow);
  text_ = Between(original.text(), begin_, end_);
}

std::string EditedText::Whole() const {
  return fmt::format("{}{}{}", original_->text().substr(0, begin_), text_, original_->text().substr(end_));
}

size_t EditedText::OffsetOf(const Position& original) const {
  const std::string_view text = original_->text();
  size_t at = begin_;
  for (int line = begin_ > 0 ? original_->PositionAt(begin_).line : 1; line < original.line; ++line)
    at = NextLine(text, at);
  if (text.substr(at).starts_with(document::kByteOrderMark)) at += document::kByteOrderMark.size();
  for (int column = 1; column < original.column && at < text.size(); ++column) {
    for (++at; at < text.size() && document::ContinuesCharacter(text[at]);) ++at;
  }
  return OffsetOf(at);
}

size_t EditedText::OffsetOf(size_t original) const {
  size_t moved = original - begin_;
  for (const Splice& splice : splices_) {
    if (splice.end <= original) moved = splice.new_end + (original - splice.end);
  }
  return moved;
}

void EditedText::Replace(size_t begin, size_t end, std::string_view with) {
  text_.replace(begin, end - begin, with);
  const auto first = std::ranges::find_if(splices_, [&](const Splice& one) { return one.new_end >= begin; });
  const auto last = std::ranges::find_if(splices_, [&](const Splice& one) { return one.new_begin > end; });
  // For an offset that lies between `next` and the splice before it.
  const auto in_original = [&](size_t offset, auto next) {
    return next == splices_.begin() ? begin_ + offset : next[-1].end + (offset - next[-1].new_end);
  };
  const size_t from = first != last ? std::min(begin, first->new_begin) : begin;
  const size_t to = first != last ? std::max(end, last[-1].new_end) : end;
  const auto moved = [&](size_t offset) { return offset - end + begin + with.size(); };
  const Splice merged{in_original(from, first), in_original(to, last), from, moved(to)};
  for (auto later = last; later != splices_.end(); ++later) {
    later->new_begin = moved(later->new_begin);
    later->new_end = moved(later->new_end);
  }
  splices_.insert(splices_.erase(first, last), merged);
}

std::vector<TextEdit> EditedText::Edits() const {
  std::vector<TextEdit> edits;
  edits.reserve(splices_.size());
  for (const Splice& splice : splices_) {
    edits.push_back({original_->PositionAt(splice.begin), original_->PositionAt(splice.end),
                     std::string(Between(text_, splice.new_begin, splice.new_end))});
  }
  return edits;
}

// The splices widened to whole lines, less the lines at either end that are as they were.
std::vector<EditedText::Splice> EditedText::ChangedLines() const {
  const std::string_view before = original_->text();
  std::vector<Splice> blocks;
  for (const Splice& one : splices_) {
    const size_t lead = one.begin - LineStart(before, one.begin);
    const size_t trail = NextLine(before, one.end) - one.end;
    const bool joins = !blocks.empty() && (one.begin - lead < blocks.back().end);
    if (!joins) blocks.push_back({one.begin - lead, 0, one.new_begin - lead, 0});
    blocks.back().end = one.end + trail;
    blocks.back().new_end = one.new_end + trail;
  }
  for (auto& [begin, end, new_begin, new_end] : blocks) {
    while (begin < end && new_begin < new_end &&
           Between(before, begin, NextLine(before, begin)) ==
               Between(text_, new_begin, NextLine(text_, new_begin))) {
      begin = NextLine(before, begin);
      new_begin = NextLine(text_, new_begin);
    }
    while (begin < end && new_begin < new_end &&
           Between(before, LineStart(before, end - 1), end) ==
               Between(text_, LineStart(text_, new_end - 1), new_end)) {
      end = LineStart(before, end - 1);
      new_end = LineStart(text_, new_end - 1);
    }
  }
  return blocks;
}

std::string EditedText::Diff() const {
  return fmt::format("--- {0}\n+++ {0}\n{1}", name(), Hunks(kLongestLine));
}

std::string EditedText::Hunks(size_t longest_line) const {
  const std::string_view before = original_->text();
  const auto context_start = [&](size_t at) {
    for (int i = 0; i < kContextLines && at > 0; ++i) at = LineStart(before, at - 1);
    return at;
  };
  const auto context_end = [&](size_t at) {
    for (int i = 0; i < kContextLines; ++i) at = NextLine(before, at);
    return at;
  };
  std::string diff;
  const std::vector<Splice> blocks = ChangedLines();
  int grown = 0;
  for (auto block = blocks.begin(); block != blocks.end();) {
    size_t at = context_start(block->begin);
    const int line = original_->PositionAt(at).line;
    std::string body;
    int kept = 0;
    int removed = 0;
    int added = 0;
    do {
      kept += AddLines(' ', Between(before, at, block->begin), longest_line, body);
      removed += AddLines('-', Between(before, block->begin, block->end), longest_line, body);
      added += AddLines('+', Between(text_, block->new_begin, block->new_end), longest_line, body);
      at = block->end;
      ++block;
    } while (block != blocks.end() && context_start(block->begin) <= context_end(at));
    kept += AddLines(' ', Between(before, at, context_end(at)), longest_line, body);
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", line, kept + removed, line + grown, kept + added, body);
    grown += added - removed;
  }
  return diff;
}

}  // namespace schedlab::editing
