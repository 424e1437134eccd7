#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "apiserver/refusal.h"
#include "controllers/workloads/workload_manager.h"
#include "simulation/input.h"

namespace schedlab::simulation {

// What the steps have asked of the API server so far. A copy is a fork.
struct Requests {
  struct Pool {
    document::Value definition;
    int32_t size;  // The number of its next node.
  };

  explicit Requests(const Input& input);

  std::shared_ptr<const apiserver::ApiServer> server;
  std::map<std::string, Pool> pools;
  std::vector<std::shared_ptr<const document::Tree>> trees;  // The origins of the nodes that they added.
};

// Carries out one step as kubectl would: through the API server, and from there to the cluster. What is
// refused, or not found, is an error in the context's history.
class Kubectl {
 public:
  Kubectl(const Step& step, const Input& input, const controllers::Context& context, Requests& requests,
          controllers::WorkloadManager& workloads);

  // Of a drain it does the cordon, and of a wait or an expectation nothing.
  void Run();
  // The nodes that the step names, in order of arrival.
  std::vector<api::Ref<api::Node>> ChosenNodes();
  // Null if the step names none, or that is an error.
  const api::Workload* ChosenWorkload();
  // The first error.
  const std::string& error() const { return error_; }

 private:
  apiserver::ApiServer& server();
  // Reports a refusal, or passes on what was stored. Returns whether the request passed.
  bool Send(const std::optional<apiserver::Refusal>& refusal);
  void Fail(std::string code, const std::string& message);
  void NotFound(std::string_view what, std::string_view name, const std::vector<std::string_view>& known);

  // See kubectl.cc.
  void Apply(const api::Manifest& manifest);
  void Delete();
  void DeleteObject(const api::Kind& kind, const std::string& name);
  void PatchWorkload();
  std::optional<cluster::PodId> FindPod(const api::ObjectMeta& metadata) const;
  void PublishPod(const api::Ref<api::Pod>& pod);
  void Publish();

  // See kubectl_nodes.cc.
  void PatchNode(const api::Node& node);
  void AddNodes();
  void AddNodesLike(const api::Node& model);
  void DeleteNode(const std::string& name);
  void PublishNodes(const std::vector<api::Ref<api::Node>>& changed);

  const Step& step_;
  const Input& input_;
  const controllers::Context& context_;
  Requests& requests_;
  controllers::WorkloadManager& workloads_;
  std::shared_ptr<apiserver::ApiServer> server_;  // A copy, made by the first request.
  std::vector<api::Object> stored_;
  std::set<std::string, std::less<>> deleted_nodes_;
  std::string error_;
};

}  // namespace schedlab::simulation
