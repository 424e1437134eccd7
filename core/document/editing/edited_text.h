#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "document/source.h"

namespace schedlab::editing {

// A file's text, changed in one place after another, and how it then differs from the original.
class EditedText {
 public:
  // `original` must outlive it.
  explicit EditedText(const document::Source& original);
  // For edits that stay between two offsets. text() then has only the lines of that part.
  EditedText(const document::Source& original, size_t begin, size_t end);

  const std::string& name() const { return original_->name(); }
  const std::string& text() const { return text_; }
  // With what lies outside that part.
  std::string Whole() const;
  // Where a place of the original is in text().
  size_t OffsetOf(const Position& original) const;
  size_t OffsetOf(size_t original) const;
  // The offsets are in text().
  void Replace(size_t begin, size_t end, std::string_view with);

  // In order, apart from each other, and with positions in the original.
  std::vector<TextEdit> Edits() const;
  // Those of a unified diff. A line of more than `longest_line` bytes is cut short.
  std::string Hunks(size_t longest_line) const;
  // A unified diff, to be read.
  std::string Diff() const;

  static constexpr size_t kLongestLine = 2000;

 private:
  // [begin, end) of the original has become [new_begin, new_end) of text().
  struct Splice {
    size_t begin;
    size_t end;
    size_t new_begin;
    size_t new_end;
  };

  std::vector<Splice> ChangedLines() const;

  const document::Source* original_;
  size_t begin_;  // Of the part of the original that text_ stands for,
  size_t end_;    // and its end.
  std::string text_;
  std::vector<Splice> splices_;
};

}  // namespace schedlab::editing
