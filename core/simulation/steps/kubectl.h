#pragma once

#include <string>
#include <vector>

#include "apiserver/api_server.h"
#include "controllers/workloads/workload_manager.h"
#include "simulation/input.h"

namespace schedlab::simulation {

// Carries out one step as kubectl would: through the API server to the store. What is refused,
// or not found, is an error in the context's history.
class Kubectl {
 public:
  Kubectl(const Step& step, const Input& input, const controllers::Context& context,
          apiserver::ApiServer& server, const controllers::WorkloadManager& workloads)
      : step_(step), input_(input), context_(context), server_(server), workloads_(workloads) {}

  // Of a drain it does the cordon, and of an upgrade, a wait or an expectation nothing.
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
  // Those that the step names or selects.
  std::vector<const api::Workload*> ChosenWorkloads();
  void PatchWorkload(const api::Workload& workload);
  api::Object WithAlphaAnnotations(const api::Object& object);
  // Returns whether it is to be stored.
  bool MakeWayFor(const api::Ref<api::Pod>& pod);

  // See kubectl_nodes.cc.
  void PatchNode(cluster::NodeId id);
  void AddNodes();
  // Returns the pools whose nodes are not to be made.
  std::vector<const api::Manifest::Pool*> ApplyPools(const api::Manifest& manifest);
  // Null, after an error, if there is none.
  const autoscaler::Pool* FindPool(const std::string& name);
  void DeleteNode(cluster::NodeId node);
  void WarnIfEvictionsWouldStop();
  void NodeNotFound(std::string_view name);

  const Step& step_;
  const Input& input_;
  const controllers::Context& context_;
  apiserver::ApiServer& server_;
  const controllers::WorkloadManager& workloads_;
  api::Objects stored_;
  std::string error_;
};

}  // namespace schedlab::simulation
