#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cluster/ids.h"

namespace schedlab::cluster {

// Calls `visit` with the node of each set bit of a NodeSet's word.
template <typename Visit>
void ForEachInWord(size_t word, uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<NodeId>((word * 64) + std::countr_zero(bits)));
}

// Those of the bits whose node passes `test`.
template <typename Test>
uint64_t SelectInWord(size_t word, uint64_t bits, Test test) {
  uint64_t found = 0;
  ForEachInWord(word, bits, [&](NodeId node) { found |= uint64_t{test(node)} << (node % 64); });
  return found;
}

// Appends the nodes of some words of a NodeSet, from `first_word` on.
void AppendNodes(size_t first_word, std::span<const uint64_t> words, std::vector<NodeId>& out);

// A set of the nodes of one cluster, a bit for each id.
class NodeSet {
 public:
  NodeSet() = default;
  static NodeSet None(size_t id_limit) { return NodeSet(id_limit); }

  static size_t WordOf(NodeId node) { return node / 64; }
  static uint64_t BitOf(NodeId node) { return uint64_t{1} << (node % 64); }
  // The bits of a word that stand for nodes from `begin` up to `end`.
  static uint64_t RangeInWord(size_t word, size_t begin, size_t end) {
    const auto below = [word](size_t limit) {
      if (limit <= word * 64) return uint64_t{0};
      return limit >= (word + 1) * 64 ? UINT64_MAX : BitOf(limit) - 1;
    };
    return below(end) & ~below(begin);
  }

  bool Has(NodeId node) const { return (words_[WordOf(node)] & BitOf(node)) != 0; }
  void Add(NodeId node) { words_[WordOf(node)] |= BitOf(node); }
  void Remove(NodeId node) { words_[WordOf(node)] &= ~BitOf(node); }
  void Set(NodeId node, bool member) { member ? Add(node) : Remove(node); }
  void MakeRoomFor(NodeId node) {
    if (WordOf(node) >= words_.size()) words_.resize(WordOf(node) + 1);
  }

  uint64_t word(size_t index) const { return words_[index]; }
  uint64_t& word(size_t index) { return words_[index]; }
  std::span<uint64_t> words() { return words_; }
  std::span<const uint64_t> words() const { return words_; }

  size_t Count() const {
    size_t count = 0;
    for (const uint64_t bits : words_) count += std::popcount(bits);
    return count;
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (size_t i = 0; i < words_.size(); ++i) ForEachInWord(i, words_[i], visit);
  }

  NodeSet& operator&=(const NodeSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
    return *this;
  }
  NodeSet& operator|=(const NodeSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }
  NodeSet& operator-=(const NodeSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  auto operator<=>(const NodeSet&) const = default;

 private:
  explicit NodeSet(size_t id_limit) : words_((id_limit + 63) / 64) {}

  std::vector<uint64_t> words_;
};

}  // namespace schedlab::cluster
