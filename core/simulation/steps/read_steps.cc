#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "api/forms.h"
#include "api/names.h"
#include "api/node_pool.h"
#include "api/object.h"
#include "simulation/steps/step.h"

namespace schedlab::simulation {

using document::Field;
using document::Member;
using document::Type;
using document::Value;

namespace {

// In the order of Action.
constexpr auto kActionNames =
    std::to_array<std::string_view>({"apply", "delete", "scale", "restart", "cordon", "uncordon", "drain",
                                     "taint", "label", "addNodes", "upgrade", "fail", "wait", "expect"});

constexpr size_t kMaxSteps = 100'000;
constexpr int64_t kMaxWaitHours = 24 * 365;
constexpr int64_t kMaxYearsInAll = 50;

// Plain labels, or a selector.
void ReadSelector(Field field, std::optional<api::LabelSelector>& out) {
  const Value value = field.value();
  if (value["matchLabels"].exists() || value["matchExpressions"].exists()) {
    Decode(field, out);
    for (const api::Requirement& one : out->match_expressions) {
      if (one.op != "In" && one.op != "NotIn" && one.op != "Exists" && one.op != "DoesNotExist")
        field.Fail("invalid", api::Quote(api::Mention(one.op, api::IsLikeKeyword)) +
                                  " is not one of In, NotIn, Exists and DoesNotExist");
    }
  } else {
    Decode(field, out.emplace().match_labels);
  }
}

// One, or a list of them.
std::vector<std::string> ReadTexts(Field field) {
  std::vector<std::string> texts;
  if (field.value().type() == Type::kList) {
    Decode(field, texts);
  } else {
    Decode(field, texts.emplace_back());
  }
  return texts;
}

void ReadNodes(Field field, NodeChoice& out) {
  if (out.given()) field.Fail("invalid", "give one of `node`, `nodes` and `pool`");
  if (field.value().type() == Type::kMap) {
    ReadSelector(field, out.selector);
  } else {
    out.names = ReadTexts(field);
  }
}

void ReadObjectName(Field field, ObjectName& out) {
  std::string text;
  Decode(field, text);
  const size_t slash = text.find('/');
  out.kind = api::KindCalled(text.substr(0, slash));
  if (slash == std::string::npos || out.kind == nullptr) {
    field.Fail("invalid", api::Quote(api::Mention(text, api::IsReference)) +
                              " is not a kind and a name, such as deployment/web");
  } else {
    out.name = text.substr(slash + 1);
  }
}

// key=value:Effect, as for kubectl.
void ReadTaints(Field field, bool whole, std::vector<api::Taint>& out) {
  for (const std::string& text : ReadTexts(field)) {
    const size_t colon = std::min(text.size(), text.rfind(':'));
    const size_t equals = std::min(colon, text.find('='));
    const auto between = [&](size_t mark, size_t end) {
      return mark < end ? text.substr(mark + 1, end - mark - 1) : "";
    };
    out.push_back({text.substr(0, equals), between(equals, colon), between(colon, text.size())});
    if (whole && out.back().effect.empty())
      field.Fail("invalid", api::Quote(api::Mention(text, api::IsTaint)) +
                                " has no effect; write it as key=value:NoSchedule");
  }
}

void ReadCount(Field field, std::optional<Count>& out) {
  Count& count = out.emplace();
  if (field.value().type() == Type::kMap) {
    field.Read({{"atLeast", count.at_least}, {"atMost", count.at_most}});
    if (count.at_least == 0 && count.at_most == INT64_MAX)
      field.Fail("invalid", "every count would meet this");
  } else {
    Decode(field, count.at_least);
    count.at_most = count.at_least;
  }
  if (count.at_least < 0 || count.at_least > count.at_most) field.Fail("invalid", "no count can meet this");
}

// Reads the keys that say what a step acts on, of which it takes those in `targets`, and then `members`.
void ReadKeys(Field field, Step& step, std::initializer_list<std::string_view> targets,
              std::vector<Member> members = {}) {
  auto nodes = [&](Field one) { ReadNodes(one, step.nodes); };
  auto pods = [&](Field one) { ReadSelector(one, step.pods); };
  auto object = [&](Field one) { ReadObjectName(one, step.object); };
  auto workloads = [&](Field one) { ReadSelector(one, step.workloads); };
  std::vector<std::string> keys;
  for (const std::string_view key : targets) {
    if (key == "pool") members.emplace_back(key, step.nodes.pool);
    if (key == "workloads") members.emplace_back(key, workloads);
    if (key == "node" || key == "nodes") members.emplace_back(key, nodes);
    if (key == "pod") members.emplace_back(key, step.pod);
    if (key == "pods") members.emplace_back(key, pods);
    if (key == "workload" || key == "object") members.emplace_back(key, object);
    keys.push_back(fmt::format("`{}`", key));
  }
  if (api::Contains(targets, "workload")) members.emplace_back("namespace", step.namespace_name);
  field.Read(members);
  if (step.nodes.pool.empty() && field["pool"].value().type() == Type::kString)
    field["pool"].Fail("invalid", "must not be empty");
  const auto given =
      std::ranges::count_if(targets, [&](std::string_view key) { return !field[key].value().is_null(); });
  // As `kubectl rollout restart deployment -n NAMESPACE` does.
  if (given == 0 && step.action == Action::kRestart && !step.namespace_name.empty()) {
    step.workloads.emplace();
  } else if (given != 1 && step.action != Action::kExpect && field.value().type() != Type::kString)
    field.Fail("invalid", fmt::format("needs {}{}", keys.size() > 1 ? "one of " : "", api::Join(keys, ", ")));
}

void ReadExpectation(Field field, Step& step) {
  Expectation& out = step.expectation;
  const auto count = [](std::optional<Count>& target) {
    return [&target](Field one) { ReadCount(one, target); };
  };
  const auto nodes = [](NodeChoice& target) { return [&target](Field one) { ReadNodes(one, target); }; };
  std::array counts = {count(out.scheduled), count(out.ready),     count(out.unschedulable),
                       count(out.gated),     count(out.preempted), count(out.evicted)};
  std::array places = {nodes(out.on_nodes), nodes(out.not_on_nodes)};
  ReadKeys(field, step, {"pod", "pods", "workload"},
           {{"scheduled", counts[0]},
            {"ready", counts[1]},
            {"unschedulable", counts[2]},
            {"gated", counts[3]},
            {"preempted", counts[4]},
            {"evicted", counts[5]},
            {"onNodes", places[0]},
            {"notOnNodes", places[1]},
            {"maxSkew", out.max_skew},
            {"message", out.message},
            {"rolledOut", out.rolled_out}});
  if (!out.scheduled && !out.ready && !out.unschedulable && !out.gated && !out.preempted && !out.evicted &&
      !out.on_nodes.given() && !out.not_on_nodes.given() && out.max_skew.empty() && out.message.empty() &&
      !out.rolled_out)
    field.Fail("invalid", "expects nothing; add a key such as `scheduled` or `unschedulable`");
}

void ReadApplied(Field field, Step& step, Diagnostics& diagnostics) {
  const api::Manifest& manifest = step.manifest = api::ReadManifest(field.value());
  diagnostics.insert(diagnostics.end(), manifest.diagnostics.begin(), manifest.diagnostics.end());
  if (!manifest.scenarios.empty() || !manifest.scheduler_configurations.empty() ||
      !manifest.stand_ins.empty() || !manifest.autoscalers.empty() || !manifest.loads.empty() ||
      !manifest.experiments.empty())
    field.Fail("invalid",
               "a step can apply only Kubernetes' objects and NodePools; use `schedlab diff` to try another "
               "configuration");
}

void ReadEdit(Field field, Step& step) {
  auto add = [&](Field one) { ReadTaints(one, true, step.add_taints); };
  auto remove = [&](Field one) {
    if (step.action == Action::kTaint) {
      ReadTaints(one, false, step.remove_taints);
    } else {
      step.remove_labels = ReadTexts(one);
    }
  };
  const bool taints = step.action == Action::kTaint;
  ReadKeys(field, step, {"node", "nodes", "pool"},
           {taints ? Member("add", add) : Member("set", step.set_labels), {"remove", remove}});
  if (step.add_taints.empty() && step.remove_taints.empty() && step.set_labels.empty() &&
      step.remove_labels.empty())
    field.Fail("invalid", fmt::format("needs `{}` or `remove`", taints ? "add" : "set"));
}

void ReadUpgrade(Field field, Step& step) {
  std::optional<api::IntOrString> surge;
  ReadKeys(field, step, {"node", "nodes", "pool"},
           {{"maxSurge", surge}, {"maxUnavailable", step.max_unavailable}});
  step.max_surge = surge.value_or(step.max_surge);
  for (const auto& [key, count] :
       {std::pair("maxSurge", step.max_surge), {"maxUnavailable", step.max_unavailable}}) {
    if (count.text ? !count.Percentage() : count.number < 0)
      field[key].Fail("invalid", "must be a count, or a percentage such as 25%");
  }
  constexpr int64_t kWhole = 100;
  if (step.max_surge.Of(kWhole, true) == 0 && step.max_unavailable.Of(kWhole, true) == 0)
    field.Fail("invalid", "maxSurge and maxUnavailable must not both be 0");
}

void ReadStep(Field field, Step& step, Diagnostics& diagnostics) {
  switch (step.action) {
    case Action::kApply:
      ReadApplied(field, step, diagnostics);
      break;
    case Action::kDelete:
      ReadKeys(field, step, {"pod", "pods", "node", "nodes", "pool", "workload", "workloads", "object"});
      break;
    case Action::kScale:
      ReadKeys(field, step, {"workload", "workloads"}, {{"replicas", step.count}});
      if (field["replicas"].value().is_null()) field.Fail("invalid", "needs `replicas`");
      break;
    case Action::kRestart:
      ReadKeys(field, step, {"workload", "workloads"});
      break;
    case Action::kTaint:
    case Action::kLabel:
      ReadEdit(field, step);
      break;
    case Action::kAddNodes:
      field.Read({{"pool", step.pool}, {"like", step.like}, {"count", step.count}, {"zone", step.zone}});
      if (step.pool.empty() == step.like.empty()) field.Fail("invalid", "needs one of `pool`, `like`");
      if (step.count < 0 || step.count > api::kMaxPoolSize)
        field["count"].Fail(step.count < 0 ? "invalid" : "input-limit",
                            fmt::format("must be between 0 and {}", api::kMaxPoolSize));
      break;
    case Action::kUpgrade:
      ReadUpgrade(field, step);
      break;
    case Action::kWait:
      Decode(field, step.duration);
      if (step.duration.nanoseconds < 0 || step.duration > api::Duration::Seconds(kMaxWaitHours * 3600))
        field.Fail(step.duration.nanoseconds < 0 ? "invalid" : "input-limit",
                   fmt::format("must be between 0s and {}h", kMaxWaitHours));
      break;
    case Action::kExpect:
      ReadExpectation(field, step);
      break;
    default:
      ReadKeys(field, step, {"node", "nodes", "pool"});
  }
}

}  // namespace

Steps ReadSteps(Value list, const std::shared_ptr<const document::Tree>& tree, Diagnostics& diagnostics) {
  Steps steps;
  Diagnostics found;
  document::Decoding whole{list, "Scenario: steps", found, true};
  if (!Field(list, whole).Expect(Type::kList)) list = {};
  if (list.size() > kMaxSteps)
    Field(list, whole).Fail("input-limit", fmt::format("there may be at most {}", kMaxSteps));
  if (const std::string why = api::SumPools(list).WhyTooMuch(); !why.empty())
    Field(list, whole).Fail("input-limit", why);
  if (whole.failed) list = {};
  size_t number = 0;
  api::Duration waited;
  for (const Value entry : list) {
    document::Decoding decoding{entry, fmt::format("step {}", ++number), found, true};
    const Field field(entry, decoding);
    const Value body = entry.type() == Type::kMap && entry.size() == 1 ? *entry.begin() : Value();
    const auto name = std::ranges::find(kActionNames, body.key());
    auto step = std::make_shared<Step>(Step{static_cast<Action>(name - kActionNames.begin()), body, tree});
    if (!body.exists()) {
      field.Fail("invalid", "a step has one key, its action, as in `- drain: {node: general-0}`");
    } else if (name == kActionNames.end()) {
      const std::string_view meant =
          document::Closest(body.key(), {kActionNames.begin(), kActionNames.end()});
      field.At(body).Fail("unknown-field",
                          meant.empty()
                              ? fmt::format("not an action; they are {}", fmt::join(kActionNames, ", "))
                              : "not an action; did you mean " + api::Quote(meant) + "?");
    } else {
      ReadStep(field.At(body), *step, found);
    }
    if (!HasErrors(found)) {
      waited.nanoseconds += step->duration.nanoseconds;
      if (waited > api::Duration::Seconds(kMaxYearsInAll * kMaxWaitHours * 3600))
        field.Fail("input-limit", fmt::format("the waits come to more than {} years", kMaxYearsInAll));
    }
    if (!HasErrors(found)) steps.push_back(std::move(step));
  }
  diagnostics.insert(diagnostics.end(), found.begin(), found.end());
  return steps;
}

}  // namespace schedlab::simulation
