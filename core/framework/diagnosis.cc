#include "framework/diagnosis.h"

#include <fmt/format.h>

#include "api/names.h"

namespace schedlab::framework {
namespace {

using cluster::NodeId;
using cluster::NodeSet;

int Gravity(Code code) {
  if (code == Code::kError) return 3;
  if (code == Code::kUnschedulableAndUnresolvable) return 2;
  return code == Code::kSuccess ? 0 : 1;
}

}  // namespace

void Diagnosis::Clear() {
  rejections_.clear();
  texts_.clear();
  unknown_nodes_.clear();
  if (!absent_.ok()) absent_ = {};
}

void Diagnosis::Add(size_t word, uint64_t nodes, const Status& status) {
  const std::string_view detail = status.detail.empty() ? "" : Keep(status.detail);
  const auto add = [&](std::string_view message) {
    rejections_.push_back({word, nodes, 0, status.code, status.ground, 0, status.plugin, message, detail});
  };
  for (const std::string& reason : status.reasons) add(Keep(reason));
  if (status.reasons.empty()) add({});
}

void Diagnosis::Add(NodeId node, const Status& status) {
  Add(NodeSet::WordOf(node), NodeSet::BitOf(node), status);
}

bool Diagnosis::MoveTo(std::vector<Rejection>& out, size_t first) {
  out.assign(rejections_.begin() + static_cast<ptrdiff_t>(first), rejections_.end());
  rejections_.resize(first);
  return out.empty() || texts_.empty();
}

void Diagnosis::Replace(NodeId node, const Status& status) {
  for (Rejection& one : rejections_) {
    if (one.word != NodeSet::WordOf(node)) continue;
    one.nodes &= ~NodeSet::BitOf(node);
    one.unresolvable &= one.nodes;
  }
  Add(node, status);
}

Status Diagnosis::StatusOf(NodeId node) const {
  const uint64_t bit = NodeSet::BitOf(node);
  Status status;
  for (const Rejection& one : rejections_) {
    if (one.word != NodeSet::WordOf(node) || (one.nodes & bit) == 0) continue;
    const Code code = (one.unresolvable & bit) != 0 ? Code::kUnschedulableAndUnresolvable : one.code;
    if (Gravity(code) > Gravity(status.code)) {
      status.code = code;
      status.plugin = one.plugin;
      status.ground = one.ground;
    }
    if (!one.message.empty()) status.reasons.emplace_back(one.message);
  }
  return status.ok() ? absent_ : status;
}

Grounds Diagnosis::grounds() const {
  Grounds grounds;
  for (const Rejection& one : rejections_) {
    if (one.nodes != 0) grounds.Add(one.ground);
  }
  return grounds;
}

size_t Diagnosis::RejectedCount() const {
  std::vector<uint64_t> words(rejections_.empty() ? 0 : rejections_.back().word + 1);
  for (const Rejection& one : rejections_) {
    if (one.word >= words.size()) words.resize((2 * one.word) + 1);
    words[one.word] |= one.nodes;
  }
  size_t count = 0;
  for (const uint64_t bits : words) count += std::popcount(bits);
  return count;
}

NodeSet Diagnosis::Rejected(const NodeSet& all) const {
  NodeSet nodes = NodeSet::None(all.words().size() * 64);
  for (const Rejection& one : rejections_) nodes.word(one.word) |= one.nodes;
  return nodes;
}

NodeSet Diagnosis::Resolvable(const NodeSet& all) const {
  NodeSet nodes = absent_.code == Code::kUnschedulable ? all : Rejected(all);
  for (const Rejection& one : rejections_) {
    nodes.word(one.word) &= ~(one.code == Code::kUnschedulable ? one.unresolvable : one.nodes);
  }
  return nodes;
}

std::string Diagnosis::Summary(size_t node_count, bool with_absent) const {
  std::map<std::string_view, size_t> counts;
  auto last = counts.end();  // Most often the next has the very same text.
  for (const Rejection& one : rejections_) {
    if (one.message.empty() || one.nodes == 0) continue;
    if (last == counts.end() || last->first.data() != one.message.data() ||
        last->first.size() != one.message.size())
      last = counts.try_emplace(one.message).first;
    last->second += std::popcount(one.nodes);
  }
  for (const std::string& reason : unknown_nodes_) ++counts[reason];
  if (const size_t explained =
          with_absent && !absent_.reasons.empty() ? RejectedCount() + unknown_nodes_.size() : node_count;
      explained < node_count) {
    for (const std::string& reason : absent_.reasons) counts[reason] += node_count - explained;
  }
  std::vector<std::string> entries;
  entries.reserve(counts.size());
  for (const auto& [reason, count] : counts) entries.push_back(fmt::format("{} {}", count, reason));
  // As whole strings, so 10 comes before 2.
  std::ranges::sort(entries);
  return NoNodesAvailable(node_count, api::Join(entries, ", "));
}

std::string NoNodesAvailable(size_t node_count, std::string_view causes) {
  const std::string opening = fmt::format("0/{} nodes are available:", node_count);
  return causes.empty() ? opening : fmt::format("{} {}.", opening, causes);
}

}  // namespace schedlab::framework
