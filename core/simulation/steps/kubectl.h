#pragma once

#include <map>
#include <string>
#include <vector>

#include "apiserver/api_server.h"
#include "controllers/workloads/workload_manager.h"
#include "simulation/input.h"
#include "simulation/steps/slice_copies.h"

namespace schedlab::simulation {

// Where new nodes come from.
struct NodePools {
  struct Pool {
    document::Value definition;
    int32_t size;  // The number of its next node.
  };

  explicit NodePools(const Input& input);

  std::map<std::string, Pool> by_name;
  std::map<std::string, int32_t> copies;  // By node: no copy of it with a number up to this one is missing.
};

// Carries out one step as kubectl would: through the API server to the store. What is refused,
// or not found, is an error in the context's history.
class Kubectl {
 public:
  Kubectl(const Step& step, const Input& input, const controllers::Context& context,
          apiserver::ApiServer& server, NodePools& pools, const controllers::WorkloadManager& workloads)
      : step_(step),
        input_(input),
        context_(context),
        server_(server),
        pools_(pools),
        workloads_(workloads) {}

  // Of a drain it does the cordon, and of a wait or an expectation nothing.
  void Run();
  // The nodes that the step names, in order of arrival.
  std::vector<cluster::NodeId> ChosenNodes();
  // Null if the step names none, or that is an error.
  const api::Workload* ChosenWorkload();
  // The first error.
  const std::string& error() const { return error_; }

 private:
  // Reports a refusal, or stores the object.
  void Take(apiserver::Response response);
  void Fail(std::string code, const std::string& message);
  void NotFound(std::string_view what, std::string_view name, const std::vector<std::string_view>& known);

  // See kubectl.cc.
  void Apply(const api::Manifest& manifest);
  void Delete();
  void DeleteObject(const api::Kind& kind, const std::string& name);
  void PatchWorkload();
  api::Object WithAlphaAnnotations(const api::Object& object);
  // Returns whether it is to be stored.
  bool MakeWayFor(const api::Ref<api::Pod>& pod);

  // See kubectl_nodes.cc.
  void PatchNode(cluster::NodeId id);
  void AddNodes();
  void AddNodesLike(const api::Node& model);
  void AddSlices(const Slices& model, const std::vector<std::string>& nodes);
  void DeleteNode(cluster::NodeId node);
  void WarnIfEvictionsWouldStop();
  void NodeNotFound(std::string_view name);

  const Step& step_;
  const Input& input_;
  const controllers::Context& context_;
  apiserver::ApiServer& server_;
  NodePools& pools_;
  const controllers::WorkloadManager& workloads_;
  api::Objects stored_;
  std::string error_;
};

}  // namespace schedlab::simulation
