#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "document/source.h"

namespace schedlab::document {

enum class Type : uint8_t { kNull, kBool, kNumber, kString, kList, kMap };

class Tree;

// Of texts of one size.
inline bool AreSameBytes(std::string_view a, std::string_view b) {
  const size_t size = a.size();
  const auto ends_agree = [&]<size_t kWidth>() {
    return std::memcmp(a.data(), b.data(), kWidth) == 0 &&
           std::memcmp(a.data() + size - kWidth, b.data() + size - kWidth, kWidth) == 0;
  };
  if (size > 16) return a == b;
  if (size >= 8) return ends_agree.operator()<8>();
  if (size >= 4) return ends_agree.operator()<4>();
  return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
}

// As ==, without a call where the texts are as short as most keys.
[[gnu::always_inline]] inline bool IsSameText(std::string_view a, std::string_view b) {
  return a.size() == b.size() && AreSameBytes(a, b);
}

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
  Value operator[](std::string_view key) const { return type() == Type::kMap ? FindMember(key) : Value(); }

  // Where the value starts or, for a member, its key.
  Position position() const;
  // The text of its file from there on. Empty if it has no file.
  std::string_view source_text() const;
  // Whether this member displaced another of the same key as a YAML `<<` was resolved.
  bool overrides() const;

  // Whether the two have the same key and content, in the same order.
  bool IsWrittenLike(Value other) const;
  // The same, but so many of its strings may have another text. Those are put first in `differing`.
  bool IsWrittenLike(Value other, std::span<Value> differing) const;

  bool operator==(const Value&) const = default;

 private:
  friend class Tree;
  Value(const Tree* tree, uint32_t index) : tree_(tree), index_(index) {}
  Value FindMember(std::string_view key) const;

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
  // Like Add or Open, without copying: `text` lies in the source, and `key` just after `offset`.
  Value AddInPlace(std::string_view key, Type type, std::string_view text, size_t offset);
  // Adds a string with the position of `model`.
  Value AddLike(std::string_view key, std::string_view text, Value model);
  // Opens a container with the type and position of `model`.
  Value OpenLike(std::string_view key, Value model);
  // Copies all of `value`, which is of another tree, keeping positions.
  Value Copy(std::string_view key, Value value);
  // Copies the top-level values of a tree that has this source or none, as if they had been added here.
  void Append(const Tree& other) { Fill(MakeRoomFor(other), other); }
  // The same in two steps. Several rooms may be filled at once, while nothing else is done to the tree.
  struct Room {
    uint32_t index;
    uint32_t text_at;
  };
  Room MakeRoomFor(const Tree& other);
  void Fill(Room room, const Tree& other);
  // Keeps its memory.
  void Clear();
  // An empty one of the same source.
  std::unique_ptr<Tree> Sibling() const { return std::make_unique<Tree>(sources_.front()); }
  void Close() {
    entries_[open_.back()].end = static_cast<uint32_t>(entries_.size());
    open_.pop_back();
  }
  void MarkOverriding(Value member) { entries_[member.index_].overrides = true; }

  // For taking back one value that may have been added since, even if it is still open.
  using Mark = uint32_t;
  Mark mark() const { return static_cast<Mark>(entries_.size()); }
  void Rewind(Mark mark) {
    if (mark < entries_.size()) Drop({this, mark});
  }
  // Removes `value`, which must be the last one added at its level, even if it is still open.
  void Drop(Value value);
  size_t depth() const { return open_.size() - 1; }
  size_t bytes() const { return text_.size() + (entries_.size() * sizeof(Entry)); }
  void Reserve(size_t values, size_t text_bytes);

 private:
  friend class Value;

  struct Entry {
    uint32_t text_at;  // In text_, of the key and then the scalar; or in the source, of the scalar.
    uint32_t key_size;
    uint32_t size;  // Of the scalar, or the number of children.
    uint32_t end;   // The index after the last descendant.
    uint32_t offset;
    uint16_t source;
    Type type;
    bool overrides : 1;
    bool in_place : 1;
  };

  // So that the thread that fills a room is the first to touch it.
  template <typename T>
  struct Unfilled : std::allocator<T> {
    void construct(T* /*at*/) {}
  };

  std::string_view KeyOf(const Entry& entry) const {
    return {entry.in_place ? source_text_ + entry.offset + 1 : text_.data() + entry.text_at, entry.key_size};
  }
  std::string_view TextOf(const Entry& entry) const {
    if (entry.type >= Type::kList) return {};
    return {entry.in_place ? source_text_ + entry.text_at : text_.data() + entry.text_at + entry.key_size,
            entry.size};
  }

  void TakePosition(Value to, Value from);

  std::vector<Entry, Unfilled<Entry>> entries_;
  std::string text_;
  std::vector<uint32_t> open_;
  const char* source_text_;
  std::vector<std::shared_ptr<const Source>> sources_;
};

[[gnu::always_inline]] inline Value Tree::AddInPlace(std::string_view key, Type type, std::string_view text,
                                                     size_t offset) {
  const auto index = static_cast<uint32_t>(entries_.size());
  Entry& added = entries_.emplace_back();
  Entry* const entries = &added - index;
  ++entries[open_.back()].size;
  entries[0].end = index + 1;
  added = {.text_at = static_cast<uint32_t>(text.data() - source_text_),
           .key_size = static_cast<uint32_t>(key.size()),
           .size = static_cast<uint32_t>(text.size()),
           .end = index + 1,
           .offset = static_cast<uint32_t>(offset),
           .type = type,
           .in_place = true};
  if (type >= Type::kList) open_.push_back(index);
  return {this, index};
}

inline Type Value::type() const { return exists() ? tree_->entries_[index_].type : Type::kNull; }

inline std::string_view Value::key() const {
  return exists() ? tree_->KeyOf(tree_->entries_[index_]) : std::string_view();
}

inline std::string_view Value::text() const {
  return exists() ? tree_->TextOf(tree_->entries_[index_]) : std::string_view();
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

// The keys and indexes of a field path such as spec.containers[0].resources.limits[cpu].
std::vector<std::string_view> StepsOf(std::string_view path);
// The deepest value that exists along it.
Value Nearest(Value root, std::string_view path);

// The field path from `root` to `descendant`. A key that `may_name` turns down is written as <key>.
std::string PathTo(Value root, Value descendant,
                   const std::function<bool(Value map, Value member)>& may_name = {});

}  // namespace schedlab::document
