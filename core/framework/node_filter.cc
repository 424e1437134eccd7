#include "framework/node_filter.h"

#include <fmt/format.h>

namespace schedlab::framework {

void NodeFilter::Explain(cluster::NodeId node, const Reason& reason, std::string detail) {
  diagnosis_.rejections().push_back({cluster::NodeSet::WordOf(node), cluster::NodeSet::BitOf(node), 0,
                                     reason.code, reason.ground, reason.subject, plugin_, reason.message,
                                     diagnosis_.Keep(std::move(detail))});
}

void NodeFilter::Record(size_t index, uint64_t nodes, Status status) {
  if (status.ok() || nodes == 0) return;
  if (!status.rejected()) {
    status = Status::Error(fmt::format("running \"{}\" filter plugin: {}", plugin_, status.Message()));
  }
  status.plugin = plugin_;
  remaining_[index] &= ~nodes;
  diagnosis_.Add(first_word_ + index, nodes, status);
}

}  // namespace schedlab::framework
