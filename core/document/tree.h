#pragma once

#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "document/source.h"

namespace schedlab::document {

enum class Type : uint8_t { kNull, kBool, kNumber, kString, kList, kMap };

class Tree;

// A handle to one value of a Tree, which must outlive it. The default Value stands for "absent":
// it is null, has no children, and has no position.
class Value {
 public:
  class Iterator;

  Value() = default;

  bool exists() const { return tree_ != nullptr; }
  Type type() const;
  bool is_null() const { return type() == Type::kNull; }
  // The key of a member of a map; empty otherwise.
  std::string_view key() const;
  // A scalar as written. scalar.h says what a boolean or a number means.
  std::string_view text() const;
  // The number of members or elements.
  size_t size() const;

  Iterator begin() const;
  Iterator end() const;
  // The member with this key; of several, the last.
  Value operator[](std::string_view key) const;

  // Where the value starts or, for a member, its key.
  Position position() const;
  // Whether this member displaced another of the same key as a YAML `<<` was resolved.
  bool overrides() const;

  bool operator==(const Value&) const = default;

 private:
  friend class Tree;
  Value(const Tree* tree, uint32_t index) : tree_(tree), index_(index) {}

  const Tree* tree_ = nullptr;
  uint32_t index_ = 0;
};

class Value::Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = Value;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = Value;

  explicit Iterator(Value at) : at_(at) {}
  Value operator*() const { return at_; }
  Iterator& operator++();
  bool operator==(const Iterator&) const = default;

 private:
  Value at_;
};

// YAML and JSON in one form: values in document order, in one array. Built by appending.
class Tree {
 public:
  // Values that are added rather than copied have their offsets in `source`, if there is one.
  explicit Tree(std::shared_ptr<const Source> source = nullptr);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  // Of a tree that was given one.
  const Source& source() const { return *sources_.front(); }
  // A list of the top-level values.
  Value documents() const { return {this, 0}; }

  // Each of these appends to the innermost open list or map. `key` is empty outside a map.
  Value Add(std::string_view key, Type scalar, std::string_view text, size_t offset = 0);
  Value Open(std::string_view key, Type container, size_t offset = 0);
  // Adds a string with the position of `model`.
  Value AddLike(std::string_view key, std::string_view text, Value model);
  // Opens a container with the type and position of `model`.
  Value OpenLike(std::string_view key, Value model);
  // Copies all of `value`, which is of another tree, keeping positions.
  Value Copy(std::string_view key, Value value);
  void Close();
  void MarkOverriding(Value member) { entries_[member.index_].overrides = true; }

  // Removes `value`, which must be the last one added at its level, even if it is still open.
  void Drop(Value value);
  size_t depth() const { return open_.size() - 1; }
  size_t bytes() const { return text_.size() + (entries_.size() * sizeof(Entry)); }
  void Reserve(size_t values, size_t text_bytes);

 private:
  friend class Value;

  struct Entry {
    uint32_t text_at;  // The key, then the scalar.
    uint32_t key_size;
    uint32_t size;  // Of the scalar, or the number of children.
    uint32_t end;   // The index after the last descendant.
    uint32_t offset;
    uint16_t source;
    Type type;
    bool overrides;
  };

  void TakePosition(Value to, Value from);

  std::vector<Entry> entries_;
  std::string text_;
  std::vector<uint32_t> open_;
  std::vector<std::shared_ptr<const Source>> sources_;
};

inline Type Value::type() const { return exists() ? tree_->entries_[index_].type : Type::kNull; }

inline std::string_view Value::key() const {
  if (!exists()) return {};
  const Tree::Entry& entry = tree_->entries_[index_];
  return {tree_->text_.data() + entry.text_at, entry.key_size};
}

inline std::string_view Value::text() const {
  if (!exists() || type() >= Type::kList) return {};
  const Tree::Entry& entry = tree_->entries_[index_];
  return {tree_->text_.data() + entry.text_at + entry.key_size, entry.size};
}

inline bool Value::overrides() const { return exists() && tree_->entries_[index_].overrides; }

inline size_t Value::size() const { return type() >= Type::kList ? tree_->entries_[index_].size : 0; }

inline Value::Iterator Value::begin() const { return Iterator({tree_, exists() ? index_ + 1 : 0}); }

inline Value::Iterator Value::end() const {
  return Iterator({tree_, exists() ? tree_->entries_[index_].end : 0});
}

inline Value::Iterator& Value::Iterator::operator++() {
  at_ = *at_.end();
  return *this;
}

// The deepest value that exists along a field path such as spec.containers[0].resources.limits[cpu].
Value Nearest(Value root, std::string_view path);

// The field path from `root` to `descendant`.
std::string PathTo(Value root, Value descendant);

}  // namespace schedlab::document
