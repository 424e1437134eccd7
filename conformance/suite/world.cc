#include "suite/world.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "api/field_error.h"
#include "api/node_pool.h"
#include "api/time.h"
#include "config/behaviours.h"
#include "legacy/legacy.h"
#include "suite/unread_fields.h"

namespace schedlab::conformance {
namespace {

using cluster::kNoNode;
using document::Value;

const api::Kind& KindOf(Case& test, Value object, std::string_view implied) {
  const auto name = test.As<std::string>(object["kind"], std::string(implied));
  if (name.empty()) test.Fail(object, "the object has no kind");
  if (!implied.empty() && name != implied) test.Fail(object["kind"], fmt::format("expected a {}", implied));
  const api::Kind* kind = api::FindKind(name);
  if (kind == nullptr) test.Fail(object["kind"], "a case cannot hold the kind " + api::Quote(name));
  if (const Value version = object["apiVersion"]; version.exists() && version.text() != kind->api_version)
    test.Fail(version, fmt::format("a {} needs apiVersion: {}", name, kind->api_version));
  return *kind;
}

template <typename T>
api::Object InDefaultNamespace(const api::Ref<T>& object) {
  auto copy = std::make_shared<T>(*object);
  copy->metadata.namespace_name = "default";
  return api::Ref<T>(std::move(copy));
}

void AddPool(Case& test, Value pool, api::Objects& objects) {
  Diagnostics problems;
  const auto decoded = api::ReadNodePool(pool, problems);
  if (!problems.empty()) throw BadCase(std::move(problems));
  const auto nodes = api::GrowNodePool(*decoded, 0, decoded->count);
  // Objects point into the tree that they were decoded from.
  for (const Value node : test.NewTree().Copy("", nodes->documents())) objects.Add(DecodeObject(test, node));
}

api::Objects WithAlphaAnnotations(Case& test, api::Objects objects) {
  if (!test.Get<bool>("legacy")) return objects;
  Diagnostics problems;
  api::Objects read;
  objects.ForEach([&](const api::Object& one) { read.Add(legacy::WithAlphaAnnotations(one, problems)); });
  if (HasErrors(problems)) throw BadCase(std::move(problems));
  return read;
}

}  // namespace

config::Behaviour FindBehaviour(const Case& test, Value name) {
  const auto known = std::ranges::find(config::Behaviours(), name.text(), &config::BehaviourInfo::name);
  if (known == config::Behaviours().end()) test.Fail(name, "docs/releases.md lists no such behaviour");
  return known->behaviour;
}

config::Release ReadRelease(Case& test) {
  const auto name = test.Get<std::string>("kubernetes", std::string(test.release()));
  const config::Release* known = name.empty() ? &config::DefaultRelease() : config::FindRelease(name);
  if (known == nullptr) test.Fail(test["kubernetes"], "there is no release " + api::Quote(name));
  config::Release release = *known;
  for (const auto& [key, on] : {std::pair("without", false), {"with", true}}) {
    for (const Value entry : test.Get<std::vector<Value>>(key)) {
      const config::Behaviour behaviour = FindBehaviour(test, entry);
      if (release.Has(behaviour) != on) release = config::Switched(release, behaviour);
    }
  }
  return release;
}

api::Object DecodeObject(Case& test, Value value, std::string_view implied_kind) {
  if (value.type() != document::Type::kMap) test.Fail(value, "expected an object");
  const api::Kind& kind = KindOf(test, value, implied_kind);
  Diagnostics problems;
  document::Decoding decoding{
      .root = value, .subject = std::string(kind.name), .diagnostics = problems, .strict = true};
  api::Object object = kind.decode(kind, {value, decoding}, nullptr);
  CheckPartlyReadStructs(kind.name, value, problems);
  if (!problems.empty()) throw BadCase(std::move(problems));
  if (!kind.namespaced || !value["metadata"]["namespace"].is_null()) return object;
  return std::visit([](const auto& ref) { return InDefaultNamespace(ref); }, object);
}

api::Objects ReadObjects(Case& test) {
  api::Objects objects;
  for (const auto& [key, kind] : {std::pair("nodes", "Node"), {"pods", "Pod"}, {"objects", ""}}) {
    for (const Value value : test.Get<std::vector<Value>>(key)) {
      if (value["kind"].text() == "NodePool" && std::string_view(kind).empty()) {
        AddPool(test, value, objects);
      } else {
        objects.Add(DecodeObject(test, value, kind));
      }
    }
  }
  std::set<std::string_view> names;
  for (const auto& node : objects.All<api::Node>()) {
    if (!names.insert(node->metadata.name).second)
      test.Fail(node->metadata.origin, "two nodes are named " + api::Quote(node->metadata.name));
  }
  return objects;
}

World::World(Case& test, const config::Release& release)
    : test_(&test),
      objects_(WithAlphaAnnotations(test, ReadObjects(test))),
      handle_{.cluster = cluster::Cluster(objects_, release),
              .now = *api::Time::Parse("2030-01-01T00:00:00Z"),
              .random = framework::Random(1)} {
  // A node may have no name, but a pod without a nodeName is not on it.
  const auto find = [&](const std::string& name) {
    return name.empty() ? kNoNode : cluster().nodes().Find(name);
  };
  const auto add = [&](const api::Ref<api::Pod>& pod, cluster::NodeId node) {
    const cluster::PodId id = cluster().CreatePod(pod, node);
    const cluster::NodeId nominated = find(pod->status.nominated_node_name);
    if (node == kNoNode && nominated != kNoNode) cluster().Apply(store::Nominate{id, nominated});
    return id;
  };
  for (const auto& pod : objects_.All<api::Pod>()) add(pod, find(pod->node_name));
  has_pod_ = !test["pod"].is_null();
  if (!has_pod_) return;
  api::Objects own;
  own.Add(DecodePod(test, test["pod"]));
  pod_ = add(WithAlphaAnnotations(test, std::move(own)).All<api::Pod>().front(), kNoNode);
}

cluster::PodId World::pod() const {
  test_->Require("pod");
  return pod_;
}

cluster::NodeId World::FindNode(Value name) const {
  const cluster::NodeId node = handle_.cluster.nodes().Find(test_->As<std::string>(name));
  if (node == kNoNode) test_->Fail(name, "the case has no node " + api::Quote(name.text()));
  return node;
}

cluster::PodId World::FindPod(Value name) const {
  const auto wanted = test_->As<std::string>(name);
  const cluster::PodTable& pods = handle_.cluster.pods();
  for (cluster::PodId pod = 0; pod < handle_.cluster.end_of_pods(); ++pod) {
    const api::ObjectMeta& metadata = pods[pod].pod->metadata;
    if (metadata.name == wanted || metadata.Key() == wanted) return pod;
  }
  test_->Fail(name, "the case has no pod " + api::Quote(wanted));
}

Json ToJson(const framework::Status& status) {
  if (status.reasons.empty()) return ToString(status.code);
  return Json::Map({{"code", ToString(status.code)}, {"reasons", status.reasons}});
}

framework::Status DecodeStatus(Case& test, Value value) {
  framework::Status status;
  if (value.is_null()) return status;
  std::string name;
  if (value.type() == document::Type::kMap) {
    test.Read(value,
              [&](document::Field field) { field.Read({{"code", name}, {"reasons", status.reasons}}); });
  } else {
    name = test.As<std::string>(value);
  }
  const std::optional<framework::Code> code = framework::ParseCode(name);
  if (!code) test.Fail(value, "there is no status code " + api::Quote(name));
  status.code = *code;
  return status;
}

}  // namespace schedlab::conformance
