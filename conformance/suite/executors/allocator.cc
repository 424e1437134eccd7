// `run: allocator` and `run: selector`, as docs/fixtures/allocator.md describes them.
#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "api/names.h"
#include "config/behaviours.h"
#include "plugins/dynamic_resources/allocation.h"
#include "suite/case.h"
#include "suite/executors/allocations.h"
#include "suite/world.h"

namespace schedlab::conformance {
namespace {

using document::Type;
using document::Value;
using plugins::dra::Search;

// Makes an object of a map that has its name, if any, and the members that lie under `path`.
template <typename T>
api::Ref<T> Unfold(Case& test, Value brief, const std::string& name,
                   const std::vector<std::string_view>& path) {
  if (brief.type() != Type::kMap) test.Fail(brief, "expected a map");
  document::Tree& tree = test.NewTree();
  const Value object = tree.OpenLike("", brief);
  tree.OpenLike("metadata", brief);
  tree.AddLike("name", test.As<std::string>(brief["name"], name), brief);
  tree.Close();
  for (const std::string_view key : path) tree.OpenLike(key, brief);
  for (const Value member : brief) {
    if (member.key() != "name") tree.Copy(member.key(), member);
  }
  for (size_t open = path.size() + 1; open > 0; --open) tree.Close();
  return std::get<api::Ref<T>>(DecodeObject(test, object, T::kKind.name));
}

template <typename T>
std::vector<api::Ref<T>> UnfoldAll(Case& test, std::string_view key, std::string_view prefix,
                                   const std::vector<std::string_view>& path) {
  std::vector<api::Ref<T>> objects;
  for (const Value brief : test.Get<std::vector<Value>>(key))
    objects.push_back(Unfold<T>(test, brief, fmt::format("{}-{}", prefix, objects.size()), path));
  return objects;
}

// One claim that holds all of `held`.
api::Ref<api::ResourceClaim> ReadHolder(Case& test) {
  api::AllocationResult allocation;
  for (const Value entry : test.Get<std::vector<Value>>("held")) {
    api::DeviceRequestAllocationResult& result = allocation.results.emplace_back();
    std::string id;
    if (entry.type() == Type::kMap) {
      test.Read(entry, [&](document::Field field) {
        field.Read({{"device", id}, {"consumedCapacity", result.consumed_capacity}});
      });
      result.share_id = fmt::format("share-{}", allocation.results.size());
    } else {
      id = test.As<std::string>(entry);
    }
    const size_t first = id.find('/');
    const size_t last = id.rfind('/');
    if (first == last) test.Fail(entry, "expected DRIVER/POOL/DEVICE");
    result.driver = id.substr(0, first);
    result.pool = id.substr(first + 1, last - first - 1);
    result.device = id.substr(last + 1);
  }
  auto claim = std::make_shared<api::ResourceClaim>();
  claim->metadata.kind = api::ResourceClaim::kKind.name;
  claim->metadata.namespace_name = "default";
  claim->metadata.name = "holder";
  claim->spec = std::make_shared<api::ResourceClaimSpec>();
  claim->status.allocation = std::move(allocation);
  return claim;
}

Json RunAllocator(Case& test) {
  const config::Release release = ReadRelease(test);
  api::Objects objects = ReadObjects(test);
  if (objects.All<api::Node>().size() != 1) test.Fail(test["nodes"], "the case needs one node");
  for (const auto& one : UnfoldAll<api::DeviceClass>(test, "classes", "class", {"spec"})) objects.Add(one);
  for (const auto& one : UnfoldAll<api::ResourceSlice>(test, "slices", "slice", {"spec"})) objects.Add(one);
  objects.Add(ReadHolder(test));
  std::vector<std::string> names;
  std::vector<api::Ref<api::ResourceClaimSpec>> specs;
  for (const auto& claim : UnfoldAll<api::ResourceClaim>(test, "claims", "claim", {"spec", "devices"})) {
    names.push_back(claim->metadata.name);
    specs.push_back(claim->spec);
  }

  const cluster::Cluster cluster(objects, release);
  const cluster::NodeId node = cluster.nodes().in_arrival_order().front();
  const plugins::dra::Demand demand(std::move(specs), cluster.devices());
  Search search;
  const Search::Outcome outcome = search.Run(cluster, demand, node);
  if (outcome == Search::Outcome::kFailed)
    return Json::Map({{"error", search.failure().Message(demand, names)}});
  if (outcome == Search::Outcome::kNoneBesideInvalidPools) return Json::Map({{"invalidPools", true}});
  if (outcome == Search::Outcome::kTimedOut) return Json::Map({{"timedOut", true}});
  const bool found = outcome == Search::Outcome::kFound;
  Json allocations = Json::List();
  for (uint32_t claim = 0; found && claim < names.size(); ++claim) {
    allocations.Append(ToJson(
        AllocationOf(search, demand, claim, names[claim], cluster.nodes().NameOf(node), release), objects));
  }
  return Json::Map({{"found", found}, {"allocations", allocations}});
}

api::Device ReadDevice(Case& test) {
  if (test["device"].is_null()) return {};
  document::Tree& tree = test.NewTree();
  const Value slice = tree.OpenLike("", test["device"]);
  tree.Open("devices", Type::kList);
  tree.Copy("", test["device"]);
  tree.Close();
  tree.Close();
  return Unfold<api::ResourceSlice>(test, slice, "slice", {"spec"})->devices.front();
}

Json RunSelector(Case& test) {
  const config::Release release = ReadRelease(test);
  const api::Device device = ReadDevice(test);
  const auto driver = test.Get<std::string>("driver");
  api::SelectorDialect dialect;
  if (test.Get<bool>("new")) {
    dialect = {.list_functions = release.Has(config::Behaviour::kSelectorListFunctions),
               .consumable_capacity = release.Has(config::Behaviour::kConsumableCapacity)};
  }
  const api::CompiledSelector selector(test.As<std::string>(test.Require("expression")), dialect);
  if (!selector.errors().empty()) return Json::Map({{"refusal", selector.refusal()}});
  Json result = Json::Map({{"cost", selector.estimated_cost()}});
  if (const api::SelectorMatch match = selector.Match(driver, device); match.error) {
    result["error"] = match.error->message;
  } else {
    result["matches"] = match.matches;
  }
  return result;
}

const Executor kAllocatorExecutor("allocator", RunAllocator);
const Executor kSelectorExecutor("selector", RunSelector);

}  // namespace
}  // namespace schedlab::conformance
