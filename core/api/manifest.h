#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <string_view>
#include "api/object.h"
#include "api/type_meta.h"
#include "document/diagnostic.h"
#include "document/for_each.h"
#include "document/tree.h"

namespace schedlab::api {

struct DumpReport;
struct KarpenterNodePool;
struct Load;
struct NodePool;

// All that one file holds. It depends on nothing but the file, so it is kept for as long as that is
// unchanged.
struct Manifest {
  // The nodes of a NodePool: objects[begin, end).
  struct Pool {
    std::string name;
    size_t begin;
    size_t end;
    Ref<NodePool> object;
  };

  std::vector<DecodedObject> objects;
  std::vector<Ref<Workload>> custom_workloads;
  bool is_dump = false;          // Whether it has Nodes that came from a cluster.
  Ref<DumpReport> dump_report;   // Null if it has none.
  bool has_added_kinds = false;  // Then its text does not tell them.
  std::vector<Pool> pools;
  std::vector<Ref<NodePool>> pool_amendments;
  std::vector<Ref<KarpenterNodePool>> karpenter_pools;
  std::vector<document::Value> autoscalers;
  std::vector<document::Value> scheduler_configurations;
  std::vector<document::Value> provider_objects;  // OpenShift's Scheduler, and AKS's SchedulerConfiguration.
  std::vector<document::Value> config_maps;       // They count as skipped too.
  std::vector<document::Value> scenarios;
  std::vector<document::Value> stand_ins;
  std::vector<Ref<Load>> loads;
  std::vector<document::Value> experiments;
  document::Value
      policy_configuration;  // Set by the lab: it takes the place of any other, without a warning.
  bool is_table = false;     // Then it has only its source, for a Load to read.
  // The objects that are skipped, unless they came from a cluster or are custom resources.
  std::vector<std::pair<document::Value, TypeMeta>> unread;
  std::map<std::string, int> skipped;  // By kind.
  Diagnostics diagnostics;
  std::vector<std::shared_ptr<const document::Tree>> trees;  // What the Values above point into.

  const document::Source& source() const { return trees.front()->source(); }
  // Whether it was read from this text. A file that had to be converted to UTF-8 never is.
  bool IsOf(std::string_view file_name, std::string_view text) const;
};

// Whether a map of this kind is a list of objects.
bool IsList(document::Value value, std::string_view kind);

Manifest ReadManifest(std::string file_name, std::string bytes, const ForEach& for_each = OneByOne,
                      const OnYamlRead& on_read = {});
// Of an object, or a list of them, inside a document that outlives the result. It has no source.
Manifest ReadManifest(document::Value objects);

// API versions that Kubernetes once served for the kinds that we read.
// Adds the object to `out` in its kind's current version, with the defaults of the old one written out, as
// `kubectl convert` would.
document::Value ConvertOldVersion(document::Value object, std::string_view api_version, const Kind& kind,
                                  document::Tree& out);

}  // namespace schedlab::api
