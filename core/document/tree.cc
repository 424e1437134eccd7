#include "document/tree.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

namespace schedlab::document {

Value Value::FindMember(std::string_view key) const {
  Value found;
  const Tree::Entry* entries = tree_->entries_.data();
  for (uint32_t at = index_ + 1; at != entries[index_].end; at = entries[at].end) {
    if (entries[at].key_size == key.size() && IsSameText(tree_->KeyOf(entries[at]), key)) found = {tree_, at};
  }
  return found;
}

bool Value::IsWrittenLike(Value other) const { return IsWrittenLike(other, {}); }

bool Value::IsWrittenLike(Value other, std::span<Value> differing) const {
  if (!exists() || !other.exists()) return exists() == other.exists();
  const Tree::Entry* mine = &tree_->entries_[index_];
  const Tree::Entry* theirs = &other.tree_->entries_[other.index_];
  const uint32_t count = mine->end - index_;
  if (count != theirs->end - other.index_) return false;
  size_t found = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const Tree::Entry& a = mine[i];
    const Tree::Entry& b = theirs[i];
    if (a.type != b.type || a.overrides != b.overrides || !IsSameText(tree_->KeyOf(a), other.tree_->KeyOf(b)))
      return false;
    if (a.size == b.size && (a.type >= Type::kList || AreSameBytes(tree_->TextOf(a), other.tree_->TextOf(b))))
      continue;
    if (a.type != Type::kString || found == differing.size()) return false;
    differing[found++] = {tree_, index_ + i};
  }
  return true;
}

Position Value::position() const {
  if (!exists()) return {};
  const Tree::Entry& entry = tree_->entries_[index_];
  const auto& source = tree_->sources_[entry.source];
  return source ? source->PositionAt(entry.offset) : Position{};
}

std::string_view Value::source_text() const {
  if (!exists()) return {};
  const Tree::Entry& entry = tree_->entries_[index_];
  const auto& source = tree_->sources_[entry.source];
  return source ? source->text().substr(std::min<size_t>(entry.offset, source->text().size())) : "";
}

Tree::Tree(std::shared_ptr<const Source> source)
    : entries_{{.end = 1, .type = Type::kList}},
      open_{0},
      source_text_(source ? source->text().data() : nullptr),
      sources_{std::move(source)} {}

Value Tree::Add(std::string_view key, Type scalar, std::string_view text, size_t offset) {
  const auto index = static_cast<uint32_t>(entries_.size());
  entries_.push_back({.text_at = static_cast<uint32_t>(text_.size()),
                      .key_size = static_cast<uint32_t>(key.size()),
                      .size = static_cast<uint32_t>(text.size()),
                      .end = index + 1,
                      .offset = static_cast<uint32_t>(offset),
                      .source = 0,
                      .type = scalar});
  text_.append(key).append(text);
  ++entries_[open_.back()].size;
  entries_[0].end = index + 1;
  return {this, index};
}

Value Tree::Open(std::string_view key, Type container, size_t offset) {
  const Value value = Add(key, container, {}, offset);
  open_.push_back(value.index_);
  return value;
}

Value Tree::AddLike(std::string_view key, std::string_view text, Value model) {
  const Value value = Add(key, Type::kString, text);
  TakePosition(value, model);
  return value;
}

Value Tree::OpenLike(std::string_view key, Value model) {
  const Value value = Open(key, model.type());
  TakePosition(value, model);
  return value;
}

Value Tree::Copy(std::string_view key, Value value) {
  const bool scalar = value.type() < Type::kList;
  const Value copy = scalar ? Add(key, value.type(), value.text()) : Open(key, value.type());
  TakePosition(copy, value);
  if (value.overrides()) MarkOverriding(copy);
  if (scalar) return copy;
  for (const Value child : value) Copy(child.key(), child);
  Close();
  return copy;
}

Tree::Room Tree::MakeRoomFor(const Tree& other) {
  const Room room{static_cast<uint32_t>(entries_.size()), static_cast<uint32_t>(text_.size())};
  entries_.resize(entries_.size() + other.entries_.size() - 1);
  text_ += other.text_;
  entries_[open_.back()].size += other.entries_[0].size;
  entries_[0].end = static_cast<uint32_t>(entries_.size());
  return room;
}

void Tree::Fill(Room room, const Tree& other) {
  Entry* to = entries_.data() + room.index;
  for (const Entry& entry : std::span(other.entries_).subspan(1)) {
    *to = entry;
    to->text_at += entry.in_place ? 0 : room.text_at;
    to++->end += room.index - 1;
  }
}

void Tree::Clear() {
  entries_.assign(1, {.end = 1, .type = Type::kList});
  text_.clear();
  open_.resize(1);
}

void Tree::Drop(Value value) {
  while (open_.back() >= value.index_) open_.pop_back();
  --entries_[open_.back()].size;
  if (!entries_[value.index_].in_place) text_.resize(entries_[value.index_].text_at);
  entries_.resize(value.index_);
  entries_[0].end = value.index_;
}

void Tree::Reserve(size_t values, size_t text_bytes) {
  entries_.reserve(values);
  text_.reserve(text_bytes);
}

void Tree::TakePosition(Value to, Value from) {
  if (!from.exists()) return;
  const Entry& model = from.tree_->entries_[from.index_];
  const auto& source = from.tree_->sources_[model.source];
  auto known = std::ranges::find(sources_, source);
  if (known == sources_.end()) known = sources_.insert(known, source);
  entries_[to.index_].source = static_cast<uint16_t>(known - sources_.begin());
  entries_[to.index_].offset = model.offset;
}

namespace {

Value Child(Value parent, std::string_view step) {
  if (parent.type() != Type::kList) return parent[step];
  size_t index = 0;
  if (std::from_chars(step.data(), step.data() + step.size(), index).ec != std::errc{}) return {};
  for (const Value element : parent) {
    if (index-- == 0) return element;
  }
  return {};
}

// Adds the values on the way to `wanted`, the innermost first, each with its place among its siblings.
bool FindWay(Value at, Value wanted, std::vector<std::pair<Value, size_t>>& way) {
  if (at == wanted) return true;
  size_t index = 0;
  for (const Value child : at) {
    if (FindWay(child, wanted, way)) {
      way.emplace_back(child, index);
      return true;
    }
    ++index;
  }
  return false;
}

}  // namespace

std::vector<std::string_view> StepsOf(std::string_view path) {
  std::vector<std::string_view> steps;
  while (!path.empty()) {
    const bool bracket = path.front() == '[';
    if (bracket || path.front() == '.') path.remove_prefix(1);
    steps.push_back(path.substr(0, path.find_first_of(bracket ? "]" : ".[")));
    path.remove_prefix(std::min(path.size(), steps.back().size() + (bracket ? 1 : 0)));
  }
  return steps;
}

Value Nearest(Value root, std::string_view path) {
  for (const std::string_view step : StepsOf(path)) {
    const Value child = Child(root, step);
    if (!child.exists()) break;
    root = child;
  }
  return root;
}

std::string PathTo(Value root, Value descendant,
                   const std::function<bool(Value map, Value member)>& may_name) {
  std::vector<std::pair<Value, size_t>> way;
  FindWay(root, descendant, way);
  std::string path;
  for (Value parent = root; !way.empty(); parent = way.back().first, way.pop_back()) {
    const auto [child, index] = way.back();
    if (parent.type() == Type::kList) {
      path.append("[").append(std::to_string(index)).append("]");
      continue;
    }
    const std::string_view key = !may_name || may_name(parent, child) ? child.key() : "<key>";
    if (key.find_first_of("./") != std::string_view::npos) {
      path.append("[").append(key).append("]");
    } else {
      path.append(path.empty() ? "" : ".").append(key);
    }
  }
  return path;
}

}  // namespace schedlab::document
