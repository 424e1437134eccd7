#include <utility>

#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

// The pods of a node that does not answer are not Ready.
class NodeLifecycle : public Controller {
 public:
  void OnChange(const Context& context, const store::Change& change) override {
    if (const auto* started = std::get_if<store::Start>(&change)) {
      if (IsStranded(context.cluster, started->pod)) stranded_.push_back(started->pod);
    } else if (const auto* node = store::Match<store::Update, api::Node>(change)) {
      if (!node->As<api::Node>()->IsUnreachable()) return;
      for (const PodId pod : context.cluster.SortedPodsOn(node->id)) stranded_.push_back(pod);
    }
  }

  void Sync(const Context& context) override {
    for (const PodId pod : std::exchange(stranded_, {})) {
      if (context.cluster.Exists(pod)) context.cluster.Apply(store::Unready{pod});
    }
  }

 private:
  std::vector<PodId> stranded_;
};

}  // namespace

extern const Factory kNodeLifecycle = Make<NodeLifecycle>;

}  // namespace schedlab::controllers
