#include "api/job.h"

namespace schedlab::api {

static void Decode(document::Field field, PodFailurePolicyRule::ExitCodes& out) {
  field.Read({{"containerName", out.container_name}, {"operator", out.op}, {"values", out.values}});
}

static void Decode(document::Field field, PodFailurePolicyRule::Pattern& out) {
  field.Read({{"type", out.type}, {"status", out.status}});
}

void Decode(document::Field field, PodFailurePolicyRule& out) {
  field.Read({{"action", out.action},
              {"onExitCodes", out.on_exit_codes},
              {"onPodConditions", out.on_pod_conditions}});
}

void DecodeStatus(document::Field status, Job& out) {
  // A single index is a number to YAML.
  out.completed_indexes = status.value()["completedIndexes"].text();
  out.failed_indexes = status.value()["failedIndexes"].text();
  status.ReadSome({{"conditions", out.conditions},
                   {"startTime", out.start_time},
                   {"succeeded", out.succeeded},
                   {"failed", out.failed}});
}

}  // namespace schedlab::api
