#pragma once

#include <string>
#include <string_view>

#include "document/editing/edited_text.h"
#include "document/editing/syntax.h"
#include "document/tree.h"
#include "document/yaml_writer.h"

namespace schedlab::editing {

// Makes one change to the text that `syntax` was scanned from, after which that is out of date.
class Splicer {
 public:
  // New values are written in the manner of `object`.
  Splicer(const Syntax& syntax, const Written& object, EditedText& text);

  void LimitBlockLevels(size_t levels) { style_.block_levels = levels; }

  void Replace(const Written& parent, const Written& old, document::Value value);
  // For a string that stays much the same, such as an expression: changes only the part that differs, so that
  // its quotes and lines stay. `meaning` is what `old` was read as. Returns false if that cannot be done.
  bool Amend(const Written& parent, const Written& old, document::Value meaning, std::string_view wanted);
  // Adds the one member or element of `entries` to a container that has some already.
  void Add(const Written& container, document::Value entries);
  // `entry` is not the only one.
  void Remove(const Written& parent, const Written& entry);
  // Returns false if `object` is neither a document nor an element of a list.
  bool AddAfter(const Written& object, document::Value value);

 private:
  std::string_view text() const { return out_.text(); }
  // The comments of a stretch that is about to go, each between `before` and `after`.
  std::string Comments(size_t begin, size_t end, std::string_view before, std::string_view after) const;
  // An entry for the brackets that hold `sibling`.
  std::string FlowLike(const Written& sibling, document::Value value) const;

  const Syntax& syntax_;
  document::YamlStyle style_;
  EditedText& out_;
};

}  // namespace schedlab::editing
