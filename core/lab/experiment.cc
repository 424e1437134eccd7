#include "lab/experiment.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/object.h"
#include "document/parse.h"
#include "document/text.h"
#include "simulation/input_parts.h"

namespace schedlab::lab {
namespace {

using document::Field;
using document::Type;
using document::Value;

bool IsSetting(Value value) { return !value.is_null() && value.type() < Type::kList; }

Policy ReadPolicy(Field field) {
  Policy policy;
  auto name = [&](Field one) {
    if (one.value().type() == Type::kNumber || one.Expect(Type::kString)) policy.name = one.value().text();
  };
  field.Read({{"name", name}, {"profile", policy.profile}, {"objects", policy.objects}});
  if (policy.name.empty()) field.Fail("invalid", "needs a `name`");
  field["profile"].Expect(Type::kMap);
  field["objects"].Expect(Type::kList);
  return policy;
}

void ReadSweep(Field field, Sweep& sweep) {
  sweep.position = field.value().position();
  field.Read({{"object", sweep.object}, {"field", sweep.field}, {"values", sweep.values}});
  if (sweep.object.empty() || sweep.field.empty() || sweep.values.empty())
    field.Fail("invalid", "needs `object`, `field` and `values`");
  if (!std::ranges::all_of(sweep.values, IsSetting))
    field["values"].Fail("invalid", "must be a list of numbers or texts");
}

void ReadWritten(Value written, Experiment& out, Diagnostics& diagnostics) {
  document::Decoding decoding{written, "Experiment", diagnostics, true};
  decoding.fields = api::ReadSchemas;
  const Field field(written, decoding);
  int64_t seeds = out.seeds;
  auto policies = [&](Field list) {
    if (!list.Expect(Type::kList)) return;
    for (const Value one : list.value()) {
      if (out.policies.size() > kMaxVariants) return;
      Policy policy = ReadPolicy(list.At(one));
      if (std::ranges::count(out.policies, policy.name, &Policy::name) > 0)
        list.At(one)["name"].Fail("invalid", "an earlier policy has this name");
      out.policies.push_back(std::move(policy));
    }
  };
  auto sweep = [&](Field one) { ReadSweep(one, out.sweep); };
  field.Read({"apiVersion",
              "kind",
              "metadata",
              {"policies", policies},
              {"seeds", seeds},
              {"groupBy", out.group_by},
              {"sweep", sweep}});
  if (seeds < 1 || seeds > int64_t{kMaxSeeds}) {
    field["seeds"].Fail("invalid", fmt::format("must be from 1 to {}", kMaxSeeds));
  } else {
    out.seeds = static_cast<uint32_t>(seeds);
  }
  if (!out.group_by.empty() && !api::IsLabelKey(out.group_by))
    field["groupBy"].Fail("invalid", "must be the key of a label");
}

// A field may have = between brackets, and a value may have anything.
std::optional<Sweep> ParseSweep(std::string_view text) {
  Sweep sweep{std::string(document::Take(text, ':'))};
  size_t end = 0;
  for (bool in_brackets = false; end < text.size() && (in_brackets || text[end] != '='); ++end)
    in_brackets = text[end] == '[' || (in_brackets && text[end] != ']');
  if (sweep.object.empty() || end == 0 || end == text.size()) return std::nullopt;
  sweep.field = text.substr(0, end);
  Diagnostics faults;
  sweep.tree = document::Parse("--sweep", fmt::format("values: [{}]", text.substr(end + 1)), faults);
  for (const Value map : sweep.tree->documents()) {
    for (const Value value : map["values"]) sweep.values.push_back(value);
  }
  return faults.empty() && !sweep.values.empty() && std::ranges::all_of(sweep.values, IsSetting)
             ? std::optional(sweep)
             : std::nullopt;
}

}  // namespace

Experiment ReadExperiment(const simulation::Manifests& manifests, const LabQuestion& question,
                          Diagnostics& diagnostics) {
  std::vector<Value> written;
  for (const auto& manifest : manifests)
    written.insert(written.end(), manifest->experiments.begin(), manifest->experiments.end());
  Experiment experiment;
  if (!written.empty()) ReadWritten(simulation::Last(written, diagnostics), experiment, diagnostics);

  const auto refuse = [&](std::string why) {
    diagnostics.push_back({.code = "bad-question", .message = std::move(why)});
  };
  experiment.seeds = question.seeds.value_or(experiment.seeds);
  if (experiment.seeds < 1 || experiment.seeds > kMaxSeeds)
    refuse(fmt::format("the seeds must be from 1 to {}", kMaxSeeds));
  if (!question.group_by.empty()) {
    experiment.group_by = question.group_by;
    if (!api::IsLabelKey(question.group_by)) refuse("pods are grouped by the key of a label");
  }
  if (const std::optional<Sweep> sweep = ParseSweep(question.sweep)) {
    experiment.sweep = *sweep;
  } else if (!question.sweep.empty()) {
    refuse("write the sweep as KIND/NAME:FIELD=VALUE,VALUE, such as nodepool/general:count=10,20");
  }
  if (!question.policies.empty()) experiment.policies.clear();
  if (experiment.policies.empty()) experiment.policies.push_back({"as given"});
  for (const auto& [name, files] : question.policies) {
    if (std::ranges::count(experiment.policies, name, &Policy::name) > 0)
      refuse("two policies are called " + api::Quote(name));
    experiment.policies.push_back({.name = name, .files = files.manifests()});
  }
  if (experiment.policies.size() * std::max<size_t>(1, experiment.sweep.values.size()) > kMaxVariants) {
    diagnostics.push_back(
        {.code = "input-limit",
         .message =
             fmt::format("the policies times the values of the sweep may come to at most {}", kMaxVariants),
         .position = written.empty() ? Position() : written.back().position()});
  }
  return experiment;
}

}  // namespace schedlab::lab
