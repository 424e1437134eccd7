#pragma once

#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/node_set.h"
#include "framework/status.h"

namespace schedlab::framework {

// One reason, given by one plugin to some of the 64 nodes of one word of a NodeSet.
struct Rejection {
  size_t word;
  uint64_t nodes;
  uint64_t unresolvable;  // Those of `nodes` for which `code` is raised to kUnschedulableAndUnresolvable.
  Code code;
  Ground ground;
  uint32_t subject;
  std::string_view plugin;
  std::string_view message;
  std::string_view detail;
};

// Why nodes were turned down. Recording it makes no text; asking for it does.
class Diagnosis {
 public:
  Diagnosis() = default;
  // Rejections point into their diagnosis, so a copy starts empty.
  Diagnosis(const Diagnosis&) {}
  Diagnosis& operator=(const Diagnosis&) = delete;

  void Clear();
  std::vector<Rejection>& rejections() { return rejections_; }
  const std::vector<Rejection>& rejections() const { return rejections_; }
  // Keeps a text until Clear().
  std::string_view Keep(std::string text) { return texts_.emplace_front(std::move(text)); }

  // Records a rejection or an error for some nodes of one word, or for one node.
  void Add(size_t word, uint64_t nodes, const Status& status);
  void Add(cluster::NodeId node, const Status& status);
  // Takes out the rejections from `first` on. Returns true only if they point to no text that is kept here.
  bool MoveTo(std::vector<Rejection>& out, size_t first);
  void Append(std::span<const Rejection> more) {
    for (const Rejection& one : more) rejections_.push_back(one);
  }
  // An extender's verdict takes the place of any other, and may be on a node that does not exist.
  void Replace(cluster::NodeId node, const Status& status);
  void AddUnknownNode(std::string reason) { unknown_nodes_.push_back(std::move(reason)); }
  // The status of the nodes that have none of their own: PreFilter's verdict.
  void SetAbsentStatus(Status status) { absent_ = std::move(status); }
  const Status& absent_status() const { return absent_; }

  // Of several codes the gravest counts: an error, then unresolvable.
  Status StatusOf(cluster::NodeId node) const;
  Grounds grounds() const;
  // The nodes that have a status of their own.
  cluster::NodeSet Rejected(const cluster::NodeSet& all) const;
  size_t RejectedCount() const;
  // The nodes whose code is kUnschedulable, where preemption might help.
  cluster::NodeSet Resolvable(const cluster::NodeSet& all) const;
  // "0/3 nodes are available: 1 Too many pods, 2 Insufficient cpu." Nodes that have no status of their own
  // are counted only `with_absent`.
  std::string Summary(size_t node_count, bool with_absent = true) const;

 private:
  std::vector<Rejection> rejections_;
  Status absent_;
  std::vector<std::string> unknown_nodes_;  // The reason of each.
  std::forward_list<std::string> texts_;
};

// "0/3 nodes are available: " and `causes`, with a full stop.
std::string NoNodesAvailable(size_t node_count, std::string_view causes);

}  // namespace schedlab::framework
