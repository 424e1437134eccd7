#include "simulation/groundwork.h"

#include <algorithm>

#include "apiserver/admission/webhooks.h"
#include "controllers/kubelets.h"

namespace schedlab::simulation {
namespace {

Manifests DumpsOf(const Input& input) {
  Manifests dumps = input.manifests;
  std::erase_if(dumps, [](const auto& manifest) { return !manifest->is_dump; });
  return dumps;
}

}  // namespace

std::shared_ptr<Groundwork> Groundwork::For(const Input& input, const RunOptions& options) {
  if (const auto& earlier = options.groundwork;
      earlier && earlier->pods_.size() > 0 && earlier->release_.behaviours == input.release->behaviours &&
      earlier->release_.name == input.release->name &&
      earlier->default_namespace_ == input.default_namespace && earlier->pods_.Lead(input.objects))
    return earlier;
  auto work = std::make_shared<Groundwork>();
  work->dumps_ = DumpsOf(input);
  work->release_ = *input.release;
  work->default_namespace_ = input.default_namespace;
  work->pods_ = apiserver::DumpedPods::Of(input.objects, input.default_namespace, *input.release);
  work->stored_.reserve(work->pods_.size());
  work->pods_.store.ForEach<api::Pod>([&](const api::Ref<api::Pod>& pod) { work->stored_.push_back(pod); });
  work->survey_.Add(work->stored_, work->release_, options.threads.for_each);
  return work;
}

// They are learnt from the objects that came from a cluster.
std::shared_ptr<const apiserver::LearntWebhooks> Groundwork::WebhooksFor(const Input& input) {
  std::vector<const api::DecodedObject*> stored = input.objects;
  std::erase_if(stored, [](const api::DecodedObject* one) { return !one->is_from_cluster; });
  if (!std::ranges::all_of(stored, &api::DecodedObject::in_dump) || DumpsOf(input) != dumps_)
    return std::make_shared<const apiserver::LearntWebhooks>(std::move(stored));
  if (!learnt_with_.webhooks || learnt_with_.provider != input.settings.provider ||
      learnt_with_.default_node_selector != input.settings.default_node_selector) {
    learnt_with_ = input.settings;
    learnt_with_.webhooks = std::make_shared<const apiserver::LearntWebhooks>(std::move(stored));
  }
  return learnt_with_.webhooks;
}

bool Groundwork::AreAsDumped(const api::Objects& objects) const {
  return std::ranges::mismatch(stored_, objects.All<api::Pod>()).in1 == stored_.end();
}

Survey Groundwork::SurveyOf(const api::Objects& objects, const ForEach& for_each) const {
  const bool holds = AreAsDumped(objects);
  Survey survey = holds ? survey_ : Survey();
  survey.Add(std::span(objects.All<api::Pod>()).subspan(holds ? stored_.size() : 0), release_, for_each);
  survey.Add(objects.All<api::Node>(), release_, for_each);
  const auto add_unsurveyed = [&](const api::Object& object) {
    if (!std::holds_alternative<api::Ref<api::Node>>(object)) survey.remarkable.Add(object);
  };
  objects.ForEach(add_unsurveyed, /*with_pods=*/false);
  return survey;
}

// One that has only been given its node is not on it until its kubelet has seen it.
Groundwork::Seats Groundwork::SeatsOf(std::span<const api::Ref<api::Pod>> pods,
                                      const cluster::NodeTable& nodes) {
  Seats seats;
  for (uint32_t i = 0; i < pods.size(); ++i) {
    if (i + store::kLookAhead < pods.size()) {
      store::Prefetch(&pods[i + store::kLookAhead]->node_name);
      store::Prefetch(&pods[i + store::kLookAhead]->status.phase);
    }
    const api::Pod& pod = *pods[i];
    if (pod.IsFinished()) continue;
    const cluster::NodeId node = nodes.Find(pod.node_name);
    if (!pod.node_name.empty() && node == cluster::kNoNode) {
      seats.left_out.push_back(controllers::UnknownNode(pod));
    } else {
      seats.entering.push_back(i);
      seats.nodes.push_back(pod.status.phase.empty() ? cluster::kNoNode : node);
    }
  }
  return seats;
}

void Groundwork::Enter(std::span<const api::Ref<api::Pod>> pods, const Seats& seats,
                       const store::Store& homes, const ForEach& for_each, cluster::PodIndex& index) {
  std::vector<const api::Ref<api::Pod>*> entering;
  entering.reserve(seats.entering.size());
  for (const uint32_t position : seats.entering) entering.push_back(&pods[position]);
  index.Add(entering, homes, for_each);
}

void Groundwork::Seat(const api::Objects& objects, const store::Store& homes, const ForEach& for_each) {
  constexpr size_t kSpareWeight = 20'000;
  if (!seating_.nodes || seating_.arrivals != objects.All<api::Node>()) {
    seating_.arrivals = objects.All<api::Node>();
    seating_.nodes = std::make_shared<cluster::NodeTable>(seating_.arrivals);
    Seats seats = SeatsOf(stored_, *seating_.nodes);
    if (seats.entering != seating_.seats.entering) seating_.index.reset();
    seating_.seats = std::move(seats);
  }
  std::vector<api::StringMap> labels;
  pods_.store.ForEach<api::Namespace>([&](const api::Ref<api::Namespace>& implied) {
    labels.push_back(homes.Find<api::Namespace>({}, implied->metadata.name)->metadata.labels);
  });
  // Each run leaves its own pods and selectors in the groups, which so must begin anew now and then.
  if (seating_.index && labels == seating_.homes &&
      seating_.index->groups.weight() < (2 * seating_.first_weight) + kSpareWeight)
    return;
  seating_.homes = std::move(labels);
  Enter(stored_, seating_.seats, homes, for_each, seating_.index.emplace(release_));
  seating_.first_weight = seating_.index->groups.weight();
}

cluster::Cluster Groundwork::ClusterOf(const api::Objects& objects, const ForEach& for_each,
                                       Diagnostics& diagnostics) {
  store::Store homes;
  for (const auto& home : objects.All<api::Namespace>()) homes.CreateIfNew(home);
  const bool holds = !stored_.empty() && AreAsDumped(objects);
  if (holds) Seat(objects, homes, for_each);
  auto nodes = holds ? seating_.nodes : std::make_shared<cluster::NodeTable>(objects.All<api::Node>());
  cluster::PodIndex index = holds ? *seating_.index : cluster::PodIndex(release_);
  const auto others = std::span(objects.All<api::Pod>()).subspan(holds ? stored_.size() : 0);
  const Seats seats = SeatsOf(others, *nodes);
  Enter(others, seats, homes, for_each, index);

  cluster::Cluster cluster(objects, std::move(nodes), std::move(index));
  cluster::PodId pod = 0;
  const auto place = [&](const Seats& some) {
    diagnostics.insert(diagnostics.end(), some.left_out.begin(), some.left_out.end());
    for (const cluster::NodeId node : some.nodes) {
      if (node != cluster::kNoNode) cluster.Apply(store::Place{pod, node});
      ++pod;
    }
  };
  if (holds) place(seating_.seats);
  place(seats);
  return cluster;
}

}  // namespace schedlab::simulation
