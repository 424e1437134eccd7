#include "controllers/loads.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/field_error.h"
#include "api/well_known.h"
#include "apiserver/admission/resource_quota.h"
#include "apiserver/api_server.h"

namespace schedlab::controllers {
namespace {

constexpr uint32_t kOfLoad = uint32_t{1} << 31;  // In a timer's key, which is otherwise a job's number.
constexpr size_t kMostSizesKept = 4096;
// A pod may be evicted as soon as it starts, again and again.
constexpr int kMostRestarts = 100;

std::string_view DefaultNamespace(const Context& context) {
  return context.server.NamespaceOf({.kind = "Pod"});
}

bool HasFailed(const Context& context, PodId pod) {
  const auto departure = context.history.departures.find(pod);
  return departure != context.history.departures.end() && departure->second.outcome == PodOutcome::kFailed;
}

}  // namespace

void Loads::Take(const std::vector<api::Ref<api::Load>>& loads, uint32_t seed) {
  for (const api::Ref<api::Load>& load : loads) loads_.emplace_back(load, seed, loads_.size());
}

void Loads::Start(const Context& context) {
  for (const Arrivals& load : loads_) {
    bool for_good = false;
    if (const Arrival* first = load.next())
      Admit(context,
            std::make_shared<api::Pod>(DraftLoadPod(load.load(), first->size, DefaultNamespace(context))),
            for_good);
  }
}

void Loads::OnChange(const Context& /*context*/, const store::Change& change) {
  if (jobs_.empty()) return;
  const auto* deletion = std::get_if<store::Delete>(&change);
  quota_may_allow_ |=
      !held_.empty() && (deletion != nullptr || std::holds_alternative<store::Overstay>(change));
  const std::optional<PodId> pod = store::PodWhoseHealthChanges(change);
  const auto job = pod ? job_of_.find(*pod) : job_of_.end();
  if (job == job_of_.end()) return;
  if (deletion != nullptr && deletion->refused) jobs_.at(job->second).refused = true;
  if (changed_jobs_.empty() || changed_jobs_.back() != job->second) changed_jobs_.push_back(job->second);
}

void Loads::OnTimer(uint32_t key) {
  if (!plays_) return;
  ((key & kOfLoad) != 0 ? due_loads_ : due_jobs_).push_back(key & ~kOfLoad);
}

void Loads::OnStep(const Context& context, const StepNotice& step) {
  admitted_.clear();
  quota_may_allow_ = !held_.empty();
  plays_ = step.plays_loads;
  if (!step.waits || !plays_ || began_ || context.scheduler_only) return;
  began_ = context.now;
  for (uint32_t load = 0; load < loads_.size(); ++load) {
    if (const Arrival* first = loads_[load].next())
      context.SetTimer(api::Duration::Seconds(first->time), Runs::kInWaits, kOfLoad | load);
  }
}

// What these call only writes to the cluster, so none of the lists grows meanwhile.
void Loads::Sync(const Context& context) {
  for (const uint32_t job : due_jobs_) End(context, job, /*has_worked=*/true);
  due_jobs_.clear();
  for (const uint32_t job : changed_jobs_) Review(context, job);
  changed_jobs_.clear();
  if (std::exchange(quota_may_allow_, false)) RetryHeld(context);
  if (due_loads_.empty()) return;
  std::ranges::sort(due_loads_);
  for (const uint32_t load : due_loads_) Arrive(context, load);
  due_loads_.clear();
}

bool Loads::has_more() const {
  return std::ranges::any_of(loads_, [](const Arrivals& one) { return one.next() != nullptr; });
}

void Loads::Arrive(const Context& context, uint32_t load) {
  Arrivals& arrivals = loads_[load];
  const int64_t time = arrivals.next()->time;
  for (; arrivals.next() != nullptr && arrivals.next()->time == time; arrivals.Advance()) {
    if (tally_.waiting + tally_.working > api::kMaxPodsAlive) return;  // The run stops at that.
    const Arrival& arrival = *arrivals.next();
    if (drafts_.size() > kMostSizesKept) {
      drafts_.clear();
      admitted_.clear();
    }
    api::Ref<api::Pod>& draft = drafts_[{load, arrival.size}];
    if (!draft)
      draft =
          std::make_shared<api::Pod>(DraftLoadPod(arrivals.load(), arrival.size, DefaultNamespace(context)));
    const uint32_t number = ++last_job_;
    const Job& job = jobs_[number] = {draft,
                                      draft->metadata.name + '-' + std::to_string(arrival.number),
                                      context.now,
                                      arrival.duration,
                                      std::vector(arrival.pods, kUnmade),
                                      context.now};
    tally_.arrived += arrival.pods;
    tally_.waiting += arrival.pods;
    for (size_t place = 0; place < job.pods.size() && !job.refused; ++place) Create(context, number, place);
    if (job.refused) End(context, number, /*has_worked=*/false);
  }
  if (arrivals.next() != nullptr)
    context.SetTimer(api::Duration::Seconds(arrivals.next()->time - time), Runs::kInWaits, kOfLoad | load);
}

const api::Pod* Loads::Admit(const Context& context, const api::Ref<api::Pod>& draft, bool& for_good) {
  apiserver::Verdict refusal;
  if (const auto known = admitted_.find(draft); known != admitted_.end()) {
    refusal = apiserver::ValidateQuota(context.store(), *known->second);
    if (!refusal) return known->second.get();
  } else {
    auto pod = std::make_shared<api::Pod>(*draft);
    refusal = context.server.Admit(context.store(), *pod);
    if (!refusal) return (admitted_[draft] = std::move(pod)).get();
    // Quotas come last, so one that objects is the only obstacle if its refusal is the same.
    const apiserver::Verdict of_quota = apiserver::ValidateQuota(context.store(), *pod);
    for_good = !of_quota || of_quota->message != refusal->message;
  }
  for (const Diagnostic& cause : refusal->diagnostics) {
    context.Report({for_good ? Severity::kWarning : Severity::kNote, "failed-create",
                    fmt::format("Load {} {}: {}", api::Quote(draft->metadata.name),
                                for_good ? "cannot make some of its pods" : "has pods that wait for a quota",
                                cause.message),
                    "template." + cause.field, cause.position});
  }
  return nullptr;
}

bool Loads::TryToCreate(const Context& context, uint32_t number, size_t place) {
  Job& job = jobs_.at(number);
  const api::Pod* admitted = Admit(context, job.draft, job.refused);
  if (admitted == nullptr) return job.refused;
  auto pod = std::make_shared<api::Pod>(*admitted);
  api::ObjectMeta& metadata = pod->metadata;
  metadata.name = job.name;
  metadata.creation_timestamp = context.now;
  metadata.annotations[api::kAnnotationDuration] = std::to_string(job.seconds) + 's';
  if (job.pods.size() > 1) {
    metadata.name += fmt::format("-{}", place);
    metadata.annotations[api::kAnnotationGang] = job.name;
    metadata.annotations[api::kAnnotationGangSize] = std::to_string(job.pods.size());
  }
  if (job.restarts > 0) metadata.name += fmt::format("-retry-{}", job.restarts);
  job_of_[job.pods[place] = context.cluster.CreatePod(std::move(pod))] = number;
  return true;
}

void Loads::Create(const Context& context, uint32_t number, size_t place) {
  const api::Ref<api::Pod>& draft = jobs_.at(number).draft;
  auto held = std::ranges::find(held_, draft, &Held::draft);
  if (held == held_.end() && TryToCreate(context, number, place)) return;
  if (held == held_.end()) held = held_.insert(held, {draft});
  held->pods.emplace_back(number, place);
}

// The oldest first. What stops one pod stops the others of its size.
void Loads::RetryHeld(const Context& context) {
  std::vector<Held> open = std::exchange(held_, {});
  while (!open.empty()) {
    const auto oldest = std::ranges::min_element(open, {}, [](const Held& one) { return one.pods.front(); });
    const auto [number, place] = oldest->pods.front();
    if (jobs_.contains(number) && !TryToCreate(context, number, place)) {
      held_.push_back(std::move(*oldest));
      open.erase(oldest);
      continue;
    }
    if (jobs_.contains(number) && jobs_.at(number).refused) End(context, number, /*has_worked=*/false);
    oldest->pods.pop_front();
    if (oldest->pods.empty()) open.erase(oldest);
  }
}

void Loads::Review(const Context& context, uint32_t number) {
  const auto found = jobs_.find(number);
  if (found == jobs_.end()) return;
  Job& job = found->second;
  const cluster::Cluster& cluster = context.cluster;
  if (std::ranges::all_of(job.pods, [&](PodId pod) { return cluster.IsAvailable(pod); })) {
    if (job.work) return;
    job.work = context.SetTimer(api::Duration::Seconds(job.seconds), Runs::kInWaits, number);
    job.waited.nanoseconds += (context.now - std::exchange(job.since, context.now)).nanoseconds;
    tally_.waiting -= std::ssize(job.pods);
    tally_.working += std::ssize(job.pods);
    return;
  }
  const auto is_lost = [&](PodId pod) { return pod != kUnmade && !cluster.IsActive(pod); };
  if (std::ranges::any_of(job.pods, [&](PodId pod) { return is_lost(pod) && HasFailed(context, pod); }))
    return End(context, number, job.work.has_value());
  if (job.work) Interrupt(context, job);
  if (std::ranges::none_of(job.pods, is_lost)) return;
  if (++job.restarts > kMostRestarts) {
    job.refused = true;
    const api::ObjectMeta& draft = job.draft->metadata;
    context.Report(
        draft.Diagnose(Severity::kWarning, "endless-replacement",
                       fmt::format("Load {}: some of its pods keep being removed, and count as never placed",
                                   api::Quote(draft.name))));
  }
  for (size_t place = 0; place < job.pods.size() && !job.refused; ++place) {
    if (!is_lost(job.pods[place])) continue;
    if (!cluster.StateOf(job.pods[place]).preempted) ++tally_.evictions;
    job_of_.erase(std::exchange(job.pods[place], kUnmade));
    Create(context, number, place);
  }
  if (job.refused) End(context, number, /*has_worked=*/false);
}

void Loads::Interrupt(const Context& context, Job& job) {
  context.timers.Cancel(*std::exchange(job.work, std::nullopt));
  const int64_t seconds = (context.now - std::exchange(job.since, context.now)).nanoseconds / 1'000'000'000;
  const bool preempted =
      std::ranges::any_of(job.pods, [&](PodId pod) { return context.cluster.StateOf(pod).preempted; });
  (preempted ? tally_.seconds_lost_to_preemption : tally_.seconds_lost_to_eviction) +=
      seconds * std::ssize(job.pods);
  tally_.working -= std::ssize(job.pods);
  tally_.waiting += std::ssize(job.pods);
}

void Loads::End(const Context& context, uint32_t number, bool has_worked) {
  const auto found = jobs_.find(number);
  const Job& job = found->second;
  ended_.Add(ServiceOf(job, context.cluster, context.now));
  (job.work ? tally_.working : tally_.waiting) -= std::ssize(job.pods);
  if (job.work) context.timers.Cancel(*job.work);
  for (const PodId pod : job.pods) {
    job_of_.erase(pod);
    if (has_worked && context.cluster.IsActive(pod)) {
      context.Finish(pod, PodOutcome::kSucceeded, "Completed", "its work is done");
    } else {
      context.Stop(pod, PodOutcome::kDeleted, "Killing", "its gang cannot run");
    }
  }
  jobs_.erase(found);
}

Service Loads::ServiceOf(const Job& job, const cluster::Cluster& cluster, api::Time now) {
  const auto start_of = [&](PodId pod) {
    return (pod != kUnmade ? cluster.StateOf(pod).start_time : std::nullopt).value_or(api::Time{INT64_MAX});
  };
  const PodId last = std::ranges::max(job.pods, {}, start_of);
  Service service{job.draft,           std::nullopt, static_cast<int32_t>(job.pods.size()),
                  job.arrival,         job.waited,   job.arrival,
                  job.work.has_value()};
  if (last == kUnmade) return service;
  service.id = last;
  service.pod = cluster.pods()[last].pod;
  const api::Time made = service.waiting_at = service.pod->metadata.creation_timestamp.value_or(now);
  if (service.ran) service.waiting_at = made + api::Duration{(start_of(last) - made).nanoseconds / 2};
  return service;
}

std::vector<Service> Loads::Unfinished(const cluster::Cluster& cluster, api::Time now) const {
  std::map<uint32_t, const Job*> in_order;
  for (const auto& [number, job] : jobs_) in_order[number] = &job;
  std::vector<Service> services;
  services.reserve(in_order.size());
  for (const auto& [number, job] : in_order) services.push_back(ServiceOf(*job, cluster, now));
  return services;
}

extern const Factory kLoads = Make<Loads>;

}  // namespace schedlab::controllers
