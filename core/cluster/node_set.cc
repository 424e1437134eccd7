#include "cluster/node_set.h"

namespace schedlab::cluster {

void AppendNodes(size_t first_word, std::span<const uint64_t> words, std::vector<NodeId>& out) {
  size_t count = 0;
  for (const uint64_t bits : words) count += std::popcount(bits);
  out.resize(out.size() + count);
  NodeId* to = out.data() + (out.size() - count);
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == UINT64_MAX) {
      const auto first = static_cast<NodeId>((first_word + i) * 64);
      for (NodeId bit = 0; bit < 64; ++bit) *to++ = first + bit;
    } else {
      ForEachInWord(first_word + i, words[i], [&](NodeId node) { *to++ = node; });
    }
  }
}

}  // namespace schedlab::cluster
