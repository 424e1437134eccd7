#pragma once

#include <string_view>
#include <variant>

#include "api/object.h"
#include "cluster/ids.h"
#include "config/release.h"
#include "framework/cycle.h"
#include "framework/status.h"
#include "suite/case.h"
#include "suite/json.h"

// A case's objects as written: with no defaults, admission or validation. All of these throw BadCase.
namespace schedlab::conformance {

// Reads `kubernetes`, `without` and `with`.
config::Release ReadRelease(Case& test);
// `name` is a string of the case.
config::Behaviour FindBehaviour(const Case& test, document::Value name);

// Without `implied_kind`, the object must name its own. Any unknown field is refused.
api::Object DecodeObject(Case& test, document::Value value, std::string_view implied_kind = {});

inline api::Ref<api::Pod> DecodePod(Case& test, document::Value value) {
  return std::get<api::Ref<api::Pod>>(DecodeObject(test, value, "Pod"));
}

// Reads `nodes`, `pods` and `objects`.
api::Objects ReadObjects(Case& test);

// Reads those, `pod` and `legacy`, and makes a cluster of them. Pods have ids in the order written, and `pod`
// the last.
class World {
 public:
  explicit World(Case& test, const config::Release& release = config::DefaultRelease());

  const api::Objects& objects() const { return objects_; }
  // With seed 1, and the clock at 2030-01-01T00:00:00Z.
  framework::Handle& handle() { return handle_; }
  cluster::Cluster& cluster() { return handle_.cluster; }

  bool has_pod() const { return has_pod_; }
  cluster::PodId pod() const;
  // `name` is a string of the case. A pod goes by its name or by namespace/name.
  cluster::NodeId FindNode(document::Value name) const;
  cluster::PodId FindPod(document::Value name) const;

 private:
  Case* test_;
  api::Objects objects_;
  framework::Handle handle_;
  bool has_pod_ = false;
  cluster::PodId pod_ = 0;
};

// The code alone if there are no reasons, and {code, reasons} otherwise.
Json ToJson(const framework::Status& status);
// Reads the same form.
framework::Status DecodeStatus(Case& test, document::Value value);

}  // namespace schedlab::conformance
