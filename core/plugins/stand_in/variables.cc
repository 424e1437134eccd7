#include "plugins/stand_in/variables.h"

#include <algorithm>
#include <cmath>

#include "api/well_known.h"

namespace schedlab::plugins {
namespace {

using cluster::ResourceId;

template <size_t kCount>
constexpr auto DeclaredFields(const std::array<RuleVariable, kCount>& described) {
  std::array<cel::Field, kCount> fields{};
  for (size_t i = 0; i < kCount; ++i) fields[i] = {described[i].name, described[i].type};
  return fields;
}

constexpr cel::Type kTextsType = MapOf(&cel::kStringType, &cel::kStringType);
constexpr cel::Type kAmountsType = MapOf(&cel::kStringType, &cel::kIntType);

constexpr auto kPodVariable = std::to_array<RuleVariable>({
    {"name", &cel::kStringType, "Its name."},
    {"namespace", &cel::kStringType, "Its namespace."},
    {"labels", &kTextsType, "Its labels. One that it lacks reads as an empty string."},
    {"annotations", &kTextsType, "Its annotations. One that it lacks reads as an empty string."},
    {"priority", &cel::kIntType, "Its priority."},
    {"priorityClassName", &cel::kStringType, "Its PriorityClass, or an empty string."},
    {"nodeSelector", &kTextsType, "Its nodeSelector."},
    {"requests", &kAmountsType, "What must be free for it to fit: cpu in millicores, memory in bytes."},
    {"nonZeroRequests", &kAmountsType, "The same as scoring sees it: 100m and 200Mi for a missing request."},
    {"duration", &cel::kDurationType,
     "How long it will run, from a Load or schedlab/duration. Otherwise 0s."},
    {"created", &cel::kTimestampType, "When it was created, or else the beginning of 1970."},
});
constexpr auto kPodTypeFields = DeclaredFields(kPodVariable);
constexpr cel::Type kPodType{cel::Kind::kObject, "schedlab.Pod", {}, kPodTypeFields};
constexpr cel::Type kPodsType = ListOf(&kPodType);

constexpr auto kNodeVariable = std::to_array<RuleVariable>({
    {"name", &cel::kStringType, "Its name."},
    {"labels", &kTextsType, "Its labels. One that it lacks reads as an empty string."},
    {"pool", &cel::kStringType, "The name of its pool, or an empty string."},
    {"price", &cel::kDoubleType, "Its pool's price for an hour, or 0.0."},
    {"allocatable", &kAmountsType, "What it has for pods: cpu in millicores, memory in bytes."},
    {"requested", &kAmountsType, "What the pods on it request."},
    {"nonZeroRequested", &kAmountsType, "The same as scoring sees it: 100m and 200Mi for a missing request."},
    {"free", &kAmountsType, "What is allocatable and not requested."},
    {"pods", &kPodsType, "The pods on it, oldest first. Each has the fields of pod."},
});
constexpr auto kNodeTypeFields = DeclaredFields(kNodeVariable);
constexpr cel::Type kNodeType{cel::Kind::kObject, "schedlab.Node", {}, kNodeTypeFields};

template <typename T, typename... Arguments>
cel::Value Made(cel::Context& context, Arguments&&... arguments) {
  return cel::Value::Of(context.arena().Make<T>(std::forward<Arguments>(arguments)...));
}

template <typename Range, typename ToValue>
std::span<const cel::Value> Listed(const Range& range, cel::Context& context, ToValue to_value) {
  if (!context.Work(range.size()) || !context.HasRoomFor(range.size(), sizeof(cel::Value))) return {};
  auto* values = context.arena().Room<cel::Value>(range.size());
  std::ranges::transform(range, values, to_value);
  return {values, range.size()};
}

class Texts final : public cel::Map {
 public:
  explicit Texts(const api::StringMap& map) : map_(&map) {}

  std::span<const cel::Value> Keys(cel::Context& context) const override {
    return Listed(*map_, context, [](const auto& entry) { return cel::Value::String(entry.first); });
  }
  std::optional<cel::Value> Find(cel::Value key, cel::Context& /*context*/) const override {
    const std::string* text = key.kind() == cel::Kind::kString ? map_->Find(key.text()) : nullptr;
    return text != nullptr ? std::optional(cel::Value::String(*text)) : std::nullopt;
  }
  std::optional<cel::Value> Otherwise() const override { return cel::Value::String(""); }

 private:
  const api::StringMap* map_;
};

class PodAmounts final : public cel::Map {
 public:
  PodAmounts(const cluster::Amounts& amounts, const cluster::ResourceNames& names)
      : amounts_(&amounts), names_(&names) {}

  std::span<const cel::Value> Keys(cel::Context& context) const override {
    return Listed(*amounts_, context,
                  [&](cluster::Amount one) { return cel::Value::String((*names_)[one.resource]); });
  }
  std::optional<cel::Value> Find(cel::Value key, cel::Context& /*context*/) const override {
    for (const auto [resource, value] : *amounts_) {
      if (key.kind() == cel::Kind::kString && (*names_)[resource] == key.text())
        return cel::Value::Int(value);
    }
    return std::nullopt;
  }
  std::optional<cel::Value> Otherwise() const override { return cel::Value::Int(0); }

 private:
  const cluster::Amounts* amounts_;
  const cluster::ResourceNames* names_;
};

// Its keys are the node's allocatable resources.
class NodeAmounts final : public cel::Map {
 public:
  NodeAmounts(const Scene& scene, NodeField field) : scene_(&scene), field_(field) {}

  std::span<const cel::Value> Keys(cel::Context& context) const override {
    return Listed(Allocatable(), context, [](const auto& entry) { return cel::Value::String(entry.first); });
  }
  std::optional<cel::Value> Find(cel::Value key, cel::Context& /*context*/) const override {
    if (key.kind() != cel::Kind::kString) return std::nullopt;
    const cluster::Cluster& cluster = scene_->handle.cluster;
    const api::Quantity* written = Allocatable().Find(key.text());
    const std::optional<ResourceId> id = cluster.pods().resources().Find(key.text());
    const int64_t requested = id && field_ != NodeField::kAllocatable ? Requested(*id) : 0;
    if (written == nullptr && requested == 0) return std::nullopt;
    if (field_ == NodeField::kRequested || field_ == NodeField::kNonZeroRequested)
      return cel::Value::Int(requested);
    return cel::Value::Int((id ? cluster.Allocatable(*id)[scene_->node] : written->Value()) - requested);
  }
  std::optional<cel::Value> Otherwise() const override { return cel::Value::Int(0); }

 private:
  const api::ResourceList& Allocatable() const {
    return scene_->handle.cluster.nodes()[scene_->node].allocatable;
  }

  int64_t Requested(ResourceId resource) const {
    if (scene_->is_bare) return 0;
    const cluster::Cluster& cluster = scene_->handle.cluster;
    const bool non_zero = field_ == NodeField::kNonZeroRequested && resource <= cluster::kMemory;
    const int64_t all =
        (non_zero ? cluster.NonZeroRequested(resource) : cluster.Requested(resource))[scene_->node];
    if (cluster.StateOf(scene_->pod.id).node != scene_->node) return all;
    const cluster::Requests& own = scene_->pod.requests;
    if (non_zero) return all - (resource == cluster::kCpu ? own.non_zero_cpu : own.non_zero_memory);
    return all - (resource == cluster::kPods ? 1 : AmountOf(own.held, resource));
  }

  const Scene* scene_;
  NodeField field_;
};

class PodObject final : public cel::Object {
 public:
  PodObject(const cluster::PodInfo& info, const cluster::ResourceNames& names)
      : Object(kPodType), info_(&info), names_(&names) {}

  std::optional<cel::Value> Get(size_t field, cel::Context& context) const override {
    const api::ObjectMeta& metadata = info_->pod->metadata;
    switch (static_cast<PodField>(field)) {
      case PodField::kName:
        return cel::Value::String(metadata.name);
      case PodField::kNamespace:
        return cel::Value::String(metadata.namespace_name);
      case PodField::kLabels:
        return Made<Texts>(context, metadata.labels);
      case PodField::kAnnotations:
        return Made<Texts>(context, metadata.annotations);
      case PodField::kPriority:
        return cel::Value::Int(info_->priority);
      case PodField::kPriorityClassName:
        return cel::Value::String(info_->pod->spec->priority_class_name);
      case PodField::kNodeSelector:
        return Made<Texts>(context, info_->pod->spec->node_selector);
      case PodField::kRequests:
        return Made<PodAmounts>(context, info_->requests.needed, *names_);
      case PodField::kNonZeroRequests:
        return Made<PodAmounts>(context, info_->requests.scored, *names_);
      case PodField::kDuration: {
        const std::string* text = metadata.annotations.Find(api::kAnnotationDuration);
        return cel::Value::Duration(
            api::Duration::Parse(text != nullptr ? *text : "").value_or(api::Duration()).nanoseconds);
      }
      case PodField::kCreated:
        return cel::Value::Time(
            {metadata.creation_timestamp.value_or(api::Time()).nanoseconds / 1'000'000'000});
    }
    return std::nullopt;
  }

 private:
  const cluster::PodInfo* info_;
  const cluster::ResourceNames* names_;
};

class NodeObject final : public cel::Object {
 public:
  explicit NodeObject(const Scene& scene) : Object(kNodeType), scene_(&scene) {}

  std::optional<cel::Value> Get(size_t index, cel::Context& context) const override {
    const api::Node& node = scene_->handle.cluster.nodes()[scene_->node];
    const auto field = static_cast<NodeField>(index);
    if (field == NodeField::kName) return cel::Value::String(node.metadata.name);
    if (field == NodeField::kLabels) return Made<Texts>(context, node.metadata.labels);
    if (field == NodeField::kPods) return Pods(context);
    if (field >= NodeField::kAllocatable) return Made<NodeAmounts>(context, *scene_, field);
    const framework::PoolTag pool =
        scene_->handle.pool_of ? (*scene_->handle.pool_of)(node) : framework::PoolTag();
    return field == NodeField::kPool ? cel::Value::String(pool.name) : cel::Value::Double(pool.price);
  }

 private:
  cel::Value Pods(cel::Context& context) const {
    if (scene_->is_bare) return cel::Value::List({});
    const cluster::Cluster& cluster = scene_->handle.cluster;
    std::vector<cluster::PodId> pods = cluster.SortedPodsOn(scene_->node);
    std::erase(pods, scene_->pod.id);
    return cel::Value::List(Listed(pods, context, [&](cluster::PodId pod) {
      return Made<PodObject>(context, cluster.pods()[pod], cluster.pods().resources());
    }));
  }

  const Scene* scene_;
};

// min and max.
cel::Value LesserOrGreater(const cel::Call& call) {
  const bool is_int = call[0].kind() == cel::Kind::kInt;
  if (!is_int && (std::isnan(call[0].real()) || std::isnan(call[1].real())))
    return call.context.Fail("NaN values cannot be ordered");
  const bool is_less = is_int ? call[0].integer() < call[1].integer() : call[0].real() < call[1].real();
  return call[is_less == (call.variant == 0) ? 0 : 1];
}

cel::Value Magnitude(const cel::Call& call) {
  if (call[0].kind() == cel::Kind::kDouble) return cel::Value::Double(std::abs(call[0].real()));
  if (call[0].integer() == INT64_MIN) return call.context.Fail("integer overflow");
  return cel::Value::Int(std::abs(call[0].integer()));
}

constexpr auto kRuleFunctions = std::to_array<cel::Function>({
    {"min max($, $) $", LesserOrGreater, cel::Cost::kUnit, cel::Dispatch::kByTypes, "int double"},
    {"abs($) $", Magnitude, cel::Cost::kUnit, cel::Dispatch::kByTypes, "int double"},
});

}  // namespace

bool FieldsRead::has_identity() const {
  return Has(PodField::kName) || Has(PodField::kAnnotations) || Has(PodField::kDuration) ||
         Has(PodField::kCreated);
}

bool FieldsRead::AreEqualIn(const cluster::PodInfo& a, const cluster::PodInfo& b) const {
  const auto differ = [&](PodField field, const auto& first, const auto& second) {
    return Has(field) && first != second;
  };
  const api::ObjectMeta& of_a = a.pod->metadata;
  const api::ObjectMeta& of_b = b.pod->metadata;
  return !differ(PodField::kRequests, a.shared_requests, b.shared_requests) &&
         !differ(PodField::kNonZeroRequests, a.shared_requests, b.shared_requests) &&
         !differ(PodField::kName, of_a.name, of_b.name) &&
         !differ(PodField::kNamespace, of_a.namespace_name, of_b.namespace_name) &&
         !differ(PodField::kLabels, of_a.labels, of_b.labels) &&
         !differ(PodField::kAnnotations, of_a.annotations, of_b.annotations) &&
         !differ(PodField::kDuration, of_a.annotations, of_b.annotations) &&
         !differ(PodField::kCreated, of_a.creation_timestamp, of_b.creation_timestamp) &&
         !differ(PodField::kPriority, a.priority, b.priority) &&
         !differ(PodField::kPriorityClassName, a.pod->spec->priority_class_name,
                 b.pod->spec->priority_class_name) &&
         !differ(PodField::kNodeSelector, a.pod->spec->node_selector, b.pod->spec->node_selector);
}

std::array<cel::Value, 2> Scene::Variables(cel::Context& context) const {
  return {Made<PodObject>(context, pod, handle.cluster.pods().resources()), Made<NodeObject>(context, *this)};
}

const cel::Environment& RuleEnvironment(bool with_node) {
  if (with_node) {
    static const cel::Environment kOfBoth({{"pod", &kPodType}, {"node", &kNodeType}}, {}, kRuleFunctions);
    return kOfBoth;
  }
  static const cel::Environment kOfPod({{"pod", &kPodType}}, {}, kRuleFunctions);
  return kOfPod;
}

std::span<const RuleVariable> PodFields() { return kPodVariable; }
std::span<const RuleVariable> NodeFields() { return kNodeVariable; }

}  // namespace schedlab::plugins
