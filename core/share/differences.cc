#include "share/differences.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace schedlab::share {
namespace {

constexpr size_t kListed = 8;

using Sentences = std::vector<std::string>;

std::string Standing(const PodResult& pod, std::string_view node) {
  return fmt::format("{}{}{}{}", ToString(pod.status), node.empty() ? "" : " on ", node,
                     pod.kubelet && !pod.kubelet->admitted ? " and refused there"
                     : pod.attach_error.empty()            ? ""
                     : pod.awaits_devices                  ? " without its devices"
                                                           : " without its disk");
}

void CompareErrors(const Result& before, const Result& after, Sentences& out) {
  std::map<std::string, std::pair<size_t, size_t>> counts;
  for (const Diagnostic& one : before.diagnostics) counts[one.code].first += one.severity == Severity::kError;
  for (const Diagnostic& one : after.diagnostics) counts[one.code].second += one.severity == Severity::kError;
  for (const auto& [code, count] : counts) {
    if (count.first == count.second) continue;
    out.push_back(fmt::format("errors of the kind {}: {} instead of {}", code, count.second, count.first));
  }
}

// Pods are listed in the order of their making, which does not depend on their names.
void ComparePods(const Result& before, const Result& after, Names& names, Sentences& out) {
  if (before.pods.size() != after.pods.size()) {
    out.push_back(fmt::format("pods in the result: {} instead of {}", after.pods.size(), before.pods.size()));
    return;
  }
  for (size_t i = 0; i < before.pods.size(); ++i) {
    const PodResult& was = before.pods[i];
    const PodResult& is = after.pods[i];
    const auto say = [&](std::string_view what) {
      out.push_back(fmt::format("{}/{} {}", was.namespace_name, was.name, what));
    };
    // A name that the run drew changes with its template. A victim without an owner has none such.
    const bool named = was.workload.empty() && was.status == PodOutcome::kPreempted;
    const auto owner = [](const PodResult& pod) { return pod.workload.substr(pod.workload.find('/') + 1); };
    if (names.Replace(owner(was)) != owner(is) || (named && names.Replace(was.name) != is.name)) {
      say(fmt::format("is {}, and another pod is in its place", ToString(was.status)));
    } else if (Standing(was, names.Replace(was.node)) != Standing(is, is.node)) {
      say(fmt::format("is {} instead of {}", Standing(is, is.node), Standing(was, was.node)));
    } else if (was.victims.size() != is.victims.size()) {
      say(fmt::format("preempts {} instead of {}", is.victims.size(), was.victims.size()));
    } else if (was.status == PodOutcome::kUnschedulable && !(was.reported && is.reported) &&
               names.WithoutNames(was.message) != names.WithoutNames(is.message)) {
      say("is Unschedulable for another reason: " + is.message);
    }
  }
}

void CompareProgress(const Result& before, const Result& after, Sentences& out) {
  if (before.workloads.size() != after.workloads.size()) {
    out.push_back(
        fmt::format("workloads: {} instead of {}", after.workloads.size(), before.workloads.size()));
  } else {
    for (size_t i = 0; i < before.workloads.size(); ++i) {
      const WorkloadResult& was = before.workloads[i];
      const WorkloadResult& is = after.workloads[i];
      if (was.ready == is.ready && was.updated == is.updated) continue;
      out.push_back(fmt::format("{} {}/{} has {} ready and {} updated instead of {} and {}", was.kind,
                                was.namespace_name, was.name, is.ready, is.updated, was.ready, was.updated));
    }
  }
  if (before.steps.size() != after.steps.size())
    out.push_back(fmt::format("steps that run: {} instead of {}", after.steps.size(), before.steps.size()));
  for (size_t i = 0; i < std::min(before.steps.size(), after.steps.size()); ++i) {
    if (before.steps[i].failed == after.steps[i].failed) continue;
    out.push_back(fmt::format("step {} ({}) {}", i + 1, before.steps[i].description,
                              after.steps[i].failed ? "fails" : "no longer fails"));
  }
}

void ComparePools(const Result& before, const Result& after, Sentences& out) {
  for (size_t i = 0; i < std::min(before.pools.size(), after.pools.size()); ++i) {
    const PoolResult& was = before.pools[i];
    if (was.nodes != after.pools[i].nodes)
      out.push_back(fmt::format("the pool {} ends with {} nodes instead of {}", was.name,
                                after.pools[i].nodes, was.nodes));
  }
}

}  // namespace

bool HaveOtherFigures(const LabReport& before, const LabReport& after) {
  // Other names may put the rows in another order.
  const auto figures_of = [](const LabReport& report) {
    std::multiset<std::tuple<std::string, size_t, std::string>> all;
    for (const LabOutcome& outcome : report.outcomes) {
      for (const LabFigure& figure : outcome.figures) all.emplace(outcome.name, figure.variant, figure.text);
    }
    return all;
  };
  return figures_of(before) != figures_of(after);
}

std::vector<std::string> ListDifferences(const Result& before, const Result& after, Names& names) {
  Sentences sentences;
  CompareErrors(before, after, sentences);
  CompareProgress(before, after, sentences);
  ComparePools(before, after, sentences);
  ComparePods(before, after, names, sentences);
  if (const size_t count = sentences.size(); count > kListed + 1) {
    sentences.resize(kListed);
    sentences.push_back(fmt::format("and {} more", count - kListed));
  }
  return sentences;
}

}  // namespace schedlab::share
