#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answers/question.h"
#include "schedlab.h"

// Whether the input does what it should: kubectl would apply it, a Scenario's steps finish and its
// expectations hold, and every other pod runs and every other rollout ends. docs/ci.md describes each field.
namespace schedlab {

struct CheckOptions {
  // How many runs to make: with the run's own seed, and with those that follow it.
  uint32_t seeds = 1;
  // The cluster before a change. What is as bad there does not fail. The workspace that is checked holds
  // these files too, followed by the change.
  std::optional<Workspace> baseline;
  // Whether a case that is Unknown lets the check pass.
  bool allow_unknown = false;
};

// An expectation, a step that could not finish, a workload, or a pod that has no workload.
struct CheckCase {
  // In order of gravity.
  enum class Status : uint8_t {
    kPassed,
    kKnown,    // It fails, but no worse than in the baseline.
    kUnknown,  // It hangs on something that is not modelled, or not in the input.
    kFailed,
  };

  std::string name;
  Status status = Status::kPassed;
  std::string message;  // What is wrong, under `seed`.
  Position position;
  std::optional<uint32_t> seed;  // The first that gave this status, unless it passed.
  uint32_t failed_seeds = 0;
};

struct CheckResult {
  std::string kubernetes;
  uint32_t seed = 1;   // The first.
  uint32_t seeds = 1;  // How many were run.
  Diagnostics diagnostics;
  std::vector<CheckCase> cases;
  bool allows_unknown = false;
  std::string provider;           // Empty for none.
  std::vector<PoolResult> pools;  // Those whose nodes changed, under the first seed.

  // No case failed or, unless that is allowed, is Unknown; and no input was refused.
  bool Passed() const;
  bool Has(CheckCase::Status status) const;
};

// Progress counts seeds. It never asks a real extender to bind.
std::optional<CheckResult> Check(const Workspace& workspace, const RunOptions& options,
                                 const CheckOptions& check = {}, const OnProgress& on_progress = {});

std::string_view ToString(CheckCase::Status status);
// One line, without a newline at its end.
std::string ToJson(const CheckResult& result);
void Encode(document::Encoder& out, const CheckResult& result);

}  // namespace schedlab
