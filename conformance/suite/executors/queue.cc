// The scheduling queue: who comes out next, and how long a pod backs off.
#include "scheduler/queue.h"

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "config/behaviours.h"
#include "config/release.h"
#include "suite/executors/rig.h"

namespace schedlab::conformance {
namespace {

using document::Value;
using scheduler::BackoffPolicy;
using scheduler::Queue;

BackoffPolicy ReadPolicy(Case& test, bool pop_early) {
  const config::Configuration defaults;
  return {test.Get("initial", api::Duration::Seconds(defaults.pod_initial_backoff_seconds)),
          test.Get("max", api::Duration::Seconds(defaults.pod_max_backoff_seconds)), pop_early};
}

const Queue::Order& OrderOf(Rig& rig) {
  return *rig.profile().framework.plugins().At<framework::QueueSortPlugin>().front().plugin;
}

Json RunQueue(Case& test) {
  Queue queue(ReadPolicy(test, config::DefaultRelease().Has(config::Behaviour::kPopFromBackoffQueue)));
  const auto steps = test.As<std::vector<Value>>(test.Require("steps"));
  Rig rig(test);
  const Queue::Order& order = OrderOf(rig);
  api::Time now = rig.handle().now;
  std::vector<cluster::PodId> popped;
  std::map<cluster::PodId, Queue::Entry> in_flight;
  const auto put_back = [&](Value name, Queue::Failure failure) {
    const auto entry = in_flight.extract(rig.FindPod(name));
    if (entry.empty()) test.Fail(name, "this pod has not been popped");
    queue.PutBack(entry.mapped(), failure, now, order);
  };
  for (const Value step : steps) {
    if (step.text() == "event") {
      queue.Notify(Queue::Event::kProgress);
      continue;
    }
    int32_t count = 0;
    api::Duration wait;
    test.Read(step, [&](document::Field field) {
      field.Read({"add", "reject", "fail", {"pop", count}, {"wait", wait}});
    });
    if (step.size() != 1) test.Fail(step, "a step has one key");
    if (step["add"].exists()) queue.Add(rig.cluster().pods()[rig.FindPod(step["add"])], now, order);
    if (step["reject"].exists()) put_back(step["reject"], Queue::Failure::kNoNode);
    if (step["fail"].exists()) put_back(step["fail"], Queue::Failure::kError);
    now = now + wait;
    for (; count > 0; --count) {
      const std::optional<Queue::Entry> entry = queue.Pop(now, order);
      if (!entry) break;
      popped.push_back(entry->pod.info->id);
      in_flight.insert_or_assign(popped.back(), *entry);
    }
  }
  return Json::Map({{"popped", rig.PodNames(popped)}});
}

// The back-off after each of a pod's failures, the rejections first.
Json Backoffs(const BackoffPolicy& policy, const Queue::Order& order, int32_t rejections, int32_t errors) {
  const cluster::Requests none;
  const cluster::PodInfo pod{0, 0, nullptr, none};
  Queue queue(policy);
  api::Time now;
  Json waits = Json::List();
  queue.Add(pod, now, order);
  std::optional<Queue::Entry> entry = queue.Pop(now, order);
  for (int32_t i = 0; entry && i < rejections + errors; ++i) {
    queue.PutBack(*entry, i < rejections ? Queue::Failure::kNoNode : Queue::Failure::kError, now, order);
    queue.Notify(Queue::Event::kProgress);
    const api::Time failed_at = now;
    entry = queue.Pop(now, order);
    if (!entry) {
      now = queue.NextDeadline().value_or(now);
      entry = queue.Pop(now, order);
    }
    waits.Append((now - failed_at).ToString());
  }
  return waits;
}

Json RunBackoff(Case& test) {
  const BackoffPolicy policy = ReadPolicy(test, /*pop_early=*/false);
  Rig rig(test);
  const Json waits =
      Backoffs(policy, OrderOf(rig), test.Get<int32_t>("rejections"), test.Get<int32_t>("errors"));
  Json out = Json::Map({{"waits", waits}});
  if (!waits.children().empty()) out["lastWait"] = waits.children().back();
  const auto count = test.Get<std::optional<int32_t>>("count");
  if (count.value_or(0) < 0) test.Fail(test["count"], "must not be negative");
  if (count) out["duration"] = policy.After(*count).ToString();
  return out;
}

const Executor kQueue("queue", RunQueue);
const Executor kBackoff("backoff", RunBackoff);

}  // namespace
}  // namespace schedlab::conformance
