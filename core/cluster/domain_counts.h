#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "cluster/ids.h"
#include "cluster/topology.h"

namespace schedlab::cluster {

// How many pods of some group each domain of a partition holds. No operation takes longer in a larger
// cluster.
class DomainCounts {
 public:
  explicit DomainCounts(const Partition& partition)
      : partition_(&partition), cells_(kPageSize), domains_with_{0} {
    FollowDomains();
  }

  // Takes in the domains that have come or gone, none of which held a pod.
  void FollowDomains() {
    topology_version_ = topology().version();
    page_of_.resize((topology().domain_limit() / kPageSize) + 1);
    domains_with_[0] += static_cast<int32_t>(partition_->domain_count - domain_count_);
    domain_count_ = partition_->domain_count;
    min_ = 0;
    while (domain_count_ > 0 && domains_with_[min_] == 0) ++min_;
  }
  bool follows_domains() const { return topology_version_ == topology().version(); }

  const Partition& partition() const { return *partition_; }
  const Topology& topology() const { return *partition_->topology; }

  int32_t InDomain(DomainId domain) const {
    return cells_[page_of_[domain / kPageSize] + (domain % kPageSize)];
  }
  int32_t InDomainOf(NodeId node) const { return InDomain(topology().DomainOf(node)); }
  int32_t total() const { return total_; }
  // The smallest count of any domain of the partition.
  int32_t min() const { return min_; }

  // Of the nodes `among` one word of a NodeSet, those whose domain holds more than `limit`.
  uint64_t Above(int64_t limit, size_t word, uint64_t among) const {
    if (limit + 1 >= std::ssize(domains_with_)) return 0;
    if (limit < 0) return among;
    if (topology().is_one_per_node() && !std::has_single_bit(among)) {
      return among & ((PageAbove(limit, 2 * word) >> 1) | (PageAbove(limit, (2 * word) + 1) << 31) |
                      (PageAbove(limit, (2 * word) + 2) << 63));
    }
    const std::vector<NodeSet>& members = topology().members();
    if (members.empty())
      return SelectInWord(word, among, [&](NodeId node) { return InDomainOf(node) > limit; });
    uint64_t found = 0;
    for (DomainId domain = 0; domain < members.size(); ++domain)
      found |= InDomain(domain) > limit ? members[domain].word(word) : 0;
    return found & among;
  }

  // Adds to out[i] `weight` times the count of the domain of nodes[i], and `more`.
  template <typename Number>
  void AddTo(std::span<Number> out, Number weight, std::span<const NodeId> nodes, Number more = 0) const {
    const DomainId* domain_of = topology().domains().data();
    const uint32_t* page_of = page_of_.data();
    const int32_t* cells = cells_.data();
    for (size_t i = 0; i < nodes.size(); ++i) {
      const DomainId domain = domain_of[nodes[i]];
      const int32_t count = cells[page_of[domain / kPageSize] + (domain % kPageSize)];
      out[i] += (weight * count) + more;
    }
  }

  // What min() would be with `change` more pods in `domain`, which is one of the partition's.
  int32_t MinIf(DomainId domain, int32_t change) const {
    const int32_t count = InDomain(domain);
    if (change <= 0 || count > min_ || domains_with_[min_] > 1) return std::min(min_, count + change);
    int32_t next = min_ + 1;
    while (next < count + change && (next >= std::ssize(domains_with_) || domains_with_[next] == 0)) ++next;
    return next;
  }

  // `change` is 1 or -1. A node outside the partition is not counted.
  void Update(NodeId node, int32_t change) {
    if (!partition_->nodes->Has(node)) return;
    const DomainId domain = topology().DomainOf(node);
    min_ = MinIf(domain, change);
    uint32_t& page = page_of_[domain / kPageSize];
    if (page == 0) {
      page = static_cast<uint32_t>(cells_.size());
      cells_.resize(cells_.size() + kPageSize);
    }
    int32_t& count = cells_[page + (domain % kPageSize)];
    --domains_with_[count];
    count += change;
    if (count == std::ssize(domains_with_)) domains_with_.push_back(0);
    ++domains_with_[count];
    total_ += change;
  }

 private:
  // Most groups occupy few of thousands of hostnames, so counts come in pages, and all
  // untouched pages are the first one, of zeros.
  static constexpr uint32_t kPageSize = 32;

  // A bit for each domain of the page.
  uint64_t PageAbove(int64_t limit, size_t page) const {
    if (page >= page_of_.size() || page_of_[page] == 0) return 0;
    const int32_t* cells = &cells_[page_of_[page]];
    uint32_t found = 0;
    for (uint32_t i = 0; i < kPageSize; ++i) found |= cells[i] > static_cast<int32_t>(limit) ? 1U << i : 0;
    return found;
  }

  const Partition* partition_;
  std::vector<uint32_t> page_of_;
  std::vector<int32_t> cells_;
  std::vector<int32_t> domains_with_;  // By count.
  uint64_t topology_version_ = 0;
  size_t domain_count_ = 0;
  int32_t min_ = 0;
  int32_t total_ = 0;
};

}  // namespace schedlab::cluster
