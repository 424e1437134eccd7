// What src/schedlab.d.ts declares. src/index.ts makes the public API of it.

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <emscripten/val.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "answers/check.h"
#include "answers/diff.h"
#include "answers/explain.h"
#include "answers/fixes.h"
#include "api/names.h"
#include "config/feature_gates.h"
#include "document/encoder.h"
#include "document/parse.h"
#include "schedlab.h"
#include "wasm/interop.h"
#include "wasm/questions.h"

namespace schedlab {
namespace {

using emscripten::val;

template <typename Answer>
val JsonIfAny(const std::optional<Answer>& answer) {
  return answer ? Decode(ToJson(*answer)) : val::undefined();
}

OnProgress Calling(const val& callback) {
  return [&callback](size_t done, size_t total) { return callback(done, total).isTrue(); };
}

void SetFiles(Workspace& workspace, const val& list, const val& on_read) {
  Guarded([&] {
    std::vector<File> files;
    for (const val& file : list) files.push_back({file["name"].as<std::string>(), CopyBytes(file["bytes"])});
    workspace.SetFiles(std::move(files), OneByOne, [&](size_t count) { on_read(count); });
  });
}

void PutFile(Workspace& workspace, const std::string& name, const val& bytes, const val& on_read) {
  Guarded([&] { workspace.Put({name, CopyBytes(bytes)}, [&](size_t count) { on_read(count); }); });
}

bool MayHoldObjects(const val& bytes) {
  return Guarded([&] { return document::MayHoldObjects(CopyBytes(bytes)); });
}

Run Start(Workspace& workspace, const val& given) {
  return Guarded([&] {
    RunOptions options;
    if (const val v = given["kubernetes"]; v.isString()) options.kubernetes = v.as<std::string>();
    if (const val v = given["seed"]; v.isNumber()) options.seed = v.as<uint32_t>();
    if (const val v = given["namespace"]; v.isString()) options.default_namespace = v.as<std::string>();
    options.config_map = given["configMap"].as<std::string>();
    options.provider = given["provider"].as<std::string>();
    options.apply = given["apply"].as<std::string>();
    options.scheduler_only = given["schedulerOnly"].isTrue();
    for (const val& gate : given["featureGates"])
      options.feature_gates[gate[0].as<std::string>()] = gate[1].isTrue();
    options.legacy = given["legacy"].isTrue();
    if (given["metrics"].isTrue())
      options.metrics_clock = [] { return static_cast<int64_t>(emscripten_get_now() * 1e6); };
    return workspace.Start(std::move(options));
  });
}

Progress Advance(Run& run, size_t attempts) {
  return Guarded([&] { return run.Advance(attempts); });
}

val ResultJson(const Run& run, bool explain) {
  return Guarded([&] {
    return Decode(explain ? ToJson(run.GetResult(explain)) : api::Join(run.ResultAsJson([](Result&) {}), ""));
  });
}

val ExplainJson(const Run& run, const std::string& namespace_name, const std::string& name) {
  return Guarded([&] { return JsonIfAny(run.Explain(namespace_name, name)); });
}

val EventsJson(const Run& run) {
  return Guarded([&] { return Decode(ToJson(run.Events())); });
}

val AttemptJson(const Run& run, size_t attempt) {
  return Guarded([&] { return JsonIfAny(run.ExplainAttempt(attempt)); });
}

val StateJson(const Run& run, size_t step) {
  return Guarded([&] { return JsonIfAny(run.StateAfter(step)); });
}

val ReleasesJson() {
  const auto write_gate = [](document::Encoder& out, const config::FeatureGate& gate) {
    out.Put("name", gate.name);
    out.Put("stage", gate.stage);
    out.Put("default", gate.is_on);
    out.Put("effect", gate.effect);
    out.Put("needs", gate.needs);
  };
  const auto write_release = [&](document::Encoder& out, const config::Release& release) {
    out.Put("name", release.name);
    out.Put("patch", release.patch);
    out.Put("checked", release.checked);
    out.PutList("gates", [&] {
      for (const config::FeatureGate& gate : config::SwitchableGatesOf(release))
        out.Write([&] { write_gate(out, gate); });
    });
  };
  return Decode(document::JsonObject([&](document::Encoder& out) {
    out.PutList("releases", [&] {
      for (const config::Release& release : config::Releases())
        out.Write([&] { write_release(out, release); });
    });
  }));
}

val WhyJson(const Run& run, const std::string& pod) {
  return Guarded([&] { return Decode(ToJson(ExplainPod(run, pod))); });
}

// These four work on copies, since `on_progress` may advance or dispose of a run.

val FixesJson(const Run& run, const std::string& pod, const val& on_progress) {
  return Guarded([&] { return JsonIfAny(FindFixes(Run(run), pod, Calling(on_progress))); });
}

void Take(const val& given, bool& out) { out = given.isTrue(); }
void Take(const val& given, std::string& out) { out = given.as<std::string>(); }
void Take(const val& given, std::optional<uint32_t>& out) { out = given.as<uint32_t>(); }
void Take(const val& given, std::vector<std::string>& out) {
  out = emscripten::vecFromJSArray<std::string>(given);
}

val AnswerJson(const Run& run, const std::string& wanted, const val& given, const val& on_progress) {
  return Guarded([&] {
    val json;
    ForEachQuestion(
        [&]<typename Question, typename Answer>(const char* name, Ask<Question, Answer> ask, const char*) {
          if (name != wanted) return;
          Question question;
          for (const Parameter& parameter : ParametersOf(question)) {
            const val member = given[parameter.name];
            if (!member.isUndefined())
              std::visit([&](auto* target) { Take(member, *target); }, parameter.target);
          }
          json = JsonIfAny(ask(Run(run), question, Calling(on_progress)));
        });
    return json;
  });
}

val DiffJson(const Run& before, const Run& after, const val& on_progress) {
  return Guarded([&] {
    return JsonIfAny(Compare(before.workspace(), RunOptions(before.options()), after.workspace(),
                             RunOptions(after.options()), Calling(on_progress)));
  });
}

val CheckJson(const Run& run, uint32_t seeds, bool allow_unknown, const val& baseline,
              const val& on_progress) {
  return Guarded([&] {
    CheckOptions check{.seeds = seeds, .allow_unknown = allow_unknown};
    if (!baseline.isNull()) check.baseline = baseline.as<Run>().workspace();
    return JsonIfAny(Check(run.workspace(), RunOptions(run.options()), check, Calling(on_progress)));
  });
}

val ConfigurationJson(const Run& run) {
  return Guarded([&] { return Decode(run.EffectiveConfiguration()); });
}

val Metrics(const Run& run) {
  return Guarded([&] { return Decode(run.Metrics()); });
}

EMSCRIPTEN_BINDINGS(schedlab) {
  emscripten::value_object<Progress>("Progress")
      .field("attempted", &Progress::attempted)
      .field("queued", &Progress::queued)
      .field("done", &Progress::done);
  emscripten::function("mayHoldObjects", &MayHoldObjects);
  emscripten::function("releasesJson", &ReleasesJson);
  emscripten::class_<Run>("Run")
      .function("advance", &Advance)
      .function("resultJson", &ResultJson)
      .function("explainJson", &ExplainJson)
      .function("eventsJson", &EventsJson)
      .function("attemptJson", &AttemptJson)
      .function("stateJson", &StateJson)
      .function("whyJson", &WhyJson)
      .function("fixesJson", &FixesJson)
      .function("answerJson", &AnswerJson)
      .function("diffJson", &DiffJson)
      .function("checkJson", &CheckJson)
      .function("configurationJson", &ConfigurationJson)
      .function("metrics", &Metrics);
  emscripten::class_<Workspace>("Workspace")
      .constructor()
      .function("setFiles", &SetFiles)
      .function("putFile", &PutFile)
      .function("start", &Start, emscripten::return_value_policy::take_ownership());
}

}  // namespace
}  // namespace schedlab
