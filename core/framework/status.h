#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/ground.h"

namespace schedlab::framework {

enum class Code : uint8_t {
  kSuccess,
  kError,                         // A fault. The pod is tried again after a back-off.
  kUnschedulable,                 // A rejection that preemption might cure.
  kUnschedulableAndUnresolvable,  // A rejection that it cannot.
  kWait,                          // From Permit: hold the pod.
  kSkip,                          // From PreFilter, PreScore or Bind: this plugin has nothing to do.
  kPending,                       // A rejection after which the pod needs no back-off.
};

// In Kubernetes' words: "Unschedulable".
std::string_view ToString(Code code);
std::optional<Code> ParseCode(std::string_view name);

// A plugin's answer. Success allocates nothing.
struct [[nodiscard]] Status {
  Code code = Code::kSuccess;
  std::vector<std::string> reasons;
  std::string detail;       // Of a rejection: what a person needs besides Kubernetes' words.
  std::string_view plugin;  // Filled in by the framework.
  Ground ground = Ground::kOther;

  static Status Skip() { return {Code::kSkip}; }
  static Status Error(std::string reason) { return {Code::kError, {std::move(reason)}}; }
  static Status Unschedulable(std::string reason) { return {Code::kUnschedulable, {std::move(reason)}}; }
  static Status Unresolvable(std::string reason, std::string detail = {}) {
    return {Code::kUnschedulableAndUnresolvable, {std::move(reason)}, std::move(detail)};
  }

  bool ok() const { return code == Code::kSuccess; }
  bool rejected() const {
    return code == Code::kUnschedulable || code == Code::kUnschedulableAndUnresolvable ||
           code == Code::kPending;
  }
  std::string Message() const;
};

}  // namespace schedlab::framework
