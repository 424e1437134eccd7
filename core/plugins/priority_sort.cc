#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

class PrioritySort : public Plugin, public QueueSortPlugin {
 public:
  bool Less(const QueuedPod& a, const QueuedPod& b) const override {
    if (a.info->priority != b.info->priority) return a.info->priority > b.info->priority;
    return a.timestamp < b.timestamp;
  }
};

}  // namespace

extern const PluginDescriptor kPrioritySort = {
    "PrioritySort", "Orders the queue by priority, then by time in the queue.", Class<PrioritySort>};

}  // namespace schedlab::plugins
