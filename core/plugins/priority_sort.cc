#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

// Orders the queue by priority, then by time in the queue.
class PrioritySort : public Plugin, public QueueSortPlugin {
 public:
  bool Less(const QueuedPod& a, const QueuedPod& b) const override {
    if (a.info->priority != b.info->priority) return a.info->priority > b.info->priority;
    return a.timestamp < b.timestamp;
  }
};

}  // namespace

void AddPrioritySort(Registry& registry) { registry.Add<PrioritySort>("PrioritySort"); }

}  // namespace schedlab::plugins
