#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "autoscaler/pools.h"
#include "autoscaler/slice_copies.h"
#include "cluster/cluster.h"

// What a new node is, and what it brings. The autoscaler's expectation and the node that comes are both made
// here.
namespace schedlab::autoscaler {

using Pods = std::vector<api::Ref<api::Pod>>;

// What further nodes of one kind have in common.
class Blueprint {
 public:
  // `pools` must have the node's pool, if it names one. `turn` picks the zone where the node names none.
  Blueprint(const cluster::Cluster& cluster, const Pools& pools, const NewNode& node, size_t turn = 0);

  // Appends the documents of the Node and its CSINode. They are as the model was when new: without its
  // images, conditions and cordon, or the taints that come and go. New values stand at `place`.
  void WriteNode(const std::string& name, int32_t number, document::Value place, document::Tree& out) const;
  void WriteSlices(const std::string& name, document::Tree& out) const { CopySlices(slices_, name, out); }
  // The model's static pods, and those of the DaemonSets that the input lacks.
  Pods OwnPods(const std::string& name) const;

  // Null for a node that a NodePool describes in full.
  const api::Node* model() const { return model_.get(); }
  // Whether anything comes with the node that a NodePool cannot describe.
  bool brings_more() const { return drivers_ || !slices_.empty() || !own_pods_.empty(); }

 private:
  void WriteLabels(const std::string& name, document::Value place, document::Tree& out) const;
  void WriteCopy(const std::string& name, document::Value place, document::Tree& out) const;

  std::string pool_;
  std::string zone_;
  api::Ref<api::Node> model_;
  api::Ref<api::NodePool> shape_;
  api::Ref<api::CsiNode> drivers_;
  std::vector<std::string> startup_taints_;
  std::vector<api::Taint> faults_;
  Slices slices_;
  Pods own_pods_;
};

// A node that does not exist yet, as the autoscaler expects it.
struct NodeTemplate {
  NewNode order;
  api::Ref<api::Node> node;  // Null if it would be refused.
  Pods own_pods;
  Slices slices;
  std::shared_ptr<const document::Tree> documents;  // Of the node and the slices.
};

NodeTemplate TemplateOf(const cluster::Cluster& cluster, const Pools& pools, const NewNode& node);

}  // namespace schedlab::autoscaler
