#pragma once

#include "config/behaviours.h"
#include "plugins/testing.h"
#include "simulation/simulation.h"

// Builders of the objects of resource.k8s.io. The driver is d.io, and so is the class that takes all.
namespace schedlab::test {

inline std::string Resource(const std::string& kind, const std::string& name, const std::string& members) {
  return Doc("resource.k8s.io/v1", kind, "metadata: {name: " + name + "}, " + members);
}

inline std::string AnyClass(const std::string& spec = "") {
  return Resource("DeviceClass", "any", "spec: {" + spec + "}");
}

struct SliceParts {
  std::string reach = "nodeName: a";
  std::string pool = "name: p, generation: 1, resourceSliceCount: 1";
  std::string spec;
};

inline std::string Slice(const std::string& name, const std::string& devices, const SliceParts& parts = {}) {
  return Resource("ResourceSlice", name,
                  fmt::format("spec: {{driver: d.io, {}, pool: {{{}}}{}{}}}", parts.reach, parts.pool,
                              devices.empty() ? "" : ", devices: [" + devices + "]", Member(parts.spec)));
}

// The devices g0, g1 and so on, in a pool of the node's name.
inline std::string Devices(const std::string& node, int count, const std::string& each = "") {
  std::string devices;
  for (int i = 0; i < count; ++i) devices += fmt::format("{{name: g{}{}}}, ", i, Member(each));
  return Slice(node, devices,
               {"nodeName: " + node, "name: " + node + ", generation: 1, resourceSliceCount: 1"});
}

inline std::string Exactly(const std::string& name, const std::string& more = "") {
  return "{name: " + name + ", exactly: {deviceClassName: any" + Member(more) + "}}, ";
}

inline std::string Selecting(const std::string& expression) {
  return "selectors: [{cel: {expression: \"" + expression + "\"}}]";
}

inline std::string DeviceClaim(const std::string& name, const std::string& requests,
                               const std::string& more = "", const std::string& status = "") {
  return Resource(
      "ResourceClaim", name,
      "spec: {devices: {requests: [" + requests + "]" + Member(more) + "}}, status: {" + status + "}");
}

inline std::string PodWith(const std::string& name, const std::vector<std::string>& claims,
                           PodParts parts = {}) {
  std::string entries;
  for (const std::string& claim : claims)
    entries += fmt::format("{{name: {0}, resourceClaimName: {0}}}, ", claim);
  parts.spec = "resourceClaims: [" + entries + "]" + Member(parts.spec);
  return Pod(name, parts);
}

// A finished run, with its claims as they ended.
class Allocated {
 public:
  explicit Allocated(const std::string& yaml, const std::string& release = "1.34",
                     std::vector<config::Behaviour> switched = {})
      : run_(Start(yaml, {.kubernetes = release, .switched = std::move(switched)})) {
    run_.Finish();
    result = run_.GetResult(/*explain=*/true);
    for (const Diagnostic& one : result.diagnostics) EXPECT_NE(one.severity, Severity::kError) << one.message;
  }

  const Run& run() const { return run_; }
  const cluster::Cluster& cluster() const { return run_.simulation()->cluster(); }
  const api::ResourceClaimStatus& StatusOf(const std::string& claim) const {
    const auto found = cluster().store().Find<api::ResourceClaim>("default", claim);
    if (!found) throw std::out_of_range("there is no claim " + claim);
    return found->status;
  }
  // As "request=device request=device".
  std::string DevicesOf(const std::string& claim) const {
    std::string text;
    for (const auto& one : StatusOf(claim).allocation.value_or(api::AllocationResult()).results)
      text += (text.empty() ? "" : " ") + one.request + "=" + one.device;
    return text;
  }
  std::string MessageOf(const std::string& pod) const { return PodOf(result, pod).message; }

  Result result;

 private:
  Run run_;
};

}  // namespace schedlab::test
