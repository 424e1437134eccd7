#include <cmath>
#include <cstdlib>

#include "config/sections.h"
#include "document/scalar.h"

namespace schedlab::config {

using api::Duration;

void RefuseNullDuration(document::Field field) {
  if (field.value().exists() && field.value().is_null()) {
    field.Fail("wrong-type", "expected a duration, such as 30s or 1h15m, but found null");
  }
}

void Decode(document::Field field, LeaderElection& out) {
  std::string unused;
  field.Read({{"leaderElect", out.leader_elect},
              {"leaseDuration", out.lease_duration},
              {"renewDeadline", out.renew_deadline},
              {"retryPeriod", out.retry_period},
              {"resourceLock", out.resource_lock},
              {"resourceName", unused},
              {"resourceNamespace", unused}});
  for (const char* key : {"leaseDuration", "renewDeadline", "retryPeriod"}) RefuseNullDuration(field[key]);
}

void Decode(document::Field field, ClientConnection& out) {
  std::string unused;
  auto number = [](document::Field qps) {
    if (!qps.Expect(document::Type::kNumber)) return;
    if (std::isinf(std::strtof(document::ToDecimal(qps.value().text()).c_str(), nullptr)))
      qps.Fail("wrong-type", "the number is too large");
  };
  field.Read({{"kubeconfig", unused},
              {"acceptContentTypes", unused},
              {"contentType", unused},
              {"qps", number},
              {"burst", out.burst}});
}

void Validate(const LeaderElection& election, api::FieldErrors& errors) {
  if (!election.leader_elect) return;
  const api::Path path("leaderElection");
  const auto positive = [&](std::string_view key, Duration given, int64_t default_seconds) {
    if (given < Duration{}) errors.Invalid(path.Child(key), given.ToString(), "must be greater than zero");
    return given == Duration{} ? Duration::Seconds(default_seconds) : given;
  };
  const Duration lease = positive("leaseDuration", election.lease_duration, 15);
  const Duration renew = positive("renewDeadline", election.renew_deadline, 10);
  const Duration retry = positive("retryPeriod", election.retry_period, 2);
  if (lease <= renew) {
    errors.Invalid(path.Child("leaseDuration"), renew.ToString(), "must be greater than `RenewDeadline`");
  }
  if (!election.resource_lock.empty() && election.resource_lock != "leases") {
    errors.Invalid(path.Child("resourceLock"), election.resource_lock,
                   "resourceLock value must be \"leases\"");
  }
  // This one stops kube-scheduler only as the election begins. JitterFactor is 1.2.
  if (renew > Duration{} && renew.nanoseconds - retry.nanoseconds <= retry.nanoseconds / 5) {
    errors.Invalid(path.Child("renewDeadline"), renew.ToString(),
                   "renewDeadline must be greater than retryPeriod*JitterFactor");
  }
}

void Validate(const ClientConnection& connection, api::FieldErrors& errors) {
  if (connection.burst < 0) {
    errors.Invalid(api::Path("clientConnection.burst"), connection.burst, "must be non-negative");
  }
}

}  // namespace schedlab::config
