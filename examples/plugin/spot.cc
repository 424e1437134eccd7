// Schedules a file with a plugin that kube-scheduler lacks: spot cluster.yaml

#include <fstream>
#include <iostream>
#include <sstream>

#include "plugins/in_tree.h"
#include "schedlab.h"

namespace {

using namespace schedlab::framework;

// Keeps pods off spot nodes, unless they can be interrupted. Those go there by preference.
class Spot : public Plugin, public PerNodeFilterPlugin, public PerNodeScorePlugin {
 public:
  Status FilterNode(const Cycle& cycle, NodeId node) override {
    if (!IsSpot(cycle, node) || cycle.pod().metadata.labels.Has("interruptible")) return {};
    return Status::Unresolvable("node(s) were spot instances");
  }

  int64_t ScoreNode(const Cycle& cycle, NodeId node) override {
    return IsSpot(cycle, node) ? kMaxNodeScore : 0;
  }

 private:
  static bool IsSpot(const Cycle& cycle, NodeId node) {
    return cycle.nodes()[node].metadata.labels.Has("example.com/spot");
  }
};

schedlab::Result Schedule(const schedlab::File& file) {
  Registry registry = schedlab::plugins::InTreeRegistry();
  registry.Add<Spot>("Spot");

  schedlab::Workspace workspace;
  workspace.SetFiles({file});
  schedlab::Run run(workspace, {.registry = &registry});
  run.Finish();
  return run.GetResult();
}

}  // namespace

int main(int argc, char** argv) {
  std::ostringstream text;
  if (argc != 2 || !(text << std::ifstream(argv[1]).rdbuf())) {
    std::cerr << "usage: spot FILE, with a file that can be read\n";
    return 2;
  }
  const schedlab::Result result = Schedule({argv[1], text.str()});
  for (const schedlab::Diagnostic& diagnostic : result.diagnostics) std::cerr << diagnostic.message << '\n';
  for (const schedlab::PodResult& pod : result.pods)
    std::cout << pod.name << ": " << (pod.node.empty() ? pod.message : pod.node) << '\n';
  return schedlab::HasErrors(result.diagnostics) ? 2 : 0;
}
