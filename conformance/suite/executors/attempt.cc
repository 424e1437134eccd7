// `run: attempt`: one scheduling attempt within the run of a whole scenario.
#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "suite/cache_check.h"
#include "suite/case.h"
#include "suite/executors/attempt_replay.h"

namespace schedlab::conformance {
namespace {

Json WithKind(document::Value written, const char* api_version, const char* kind) {
  Json object = Json::Of(written);
  object["apiVersion"] = api_version;
  object["kind"] = kind;
  return object;
}

std::string ScenarioText(Case& test) {
  Json items = Json::List();
  for (const document::Value object : test["objects"]) items.Append(Json::Of(object));
  for (const document::Value node : test["nodes"]) items.Append(WithKind(node, "v1", "Node"));
  for (const document::Value pod : test["pods"]) items.Append(WithKind(pod, "v1", "Pod"));
  if (test["pod"].exists()) items.Append(WithKind(test["pod"], "v1", "Pod"));
  std::string text;
  for (const Json& item : items.children()) text += item.ToString() + "\n";
  return text;
}

std::string KeyOf(document::Value metadata, std::string_view default_namespace) {
  const std::string_view written = metadata["namespace"].text();
  return fmt::format("{}/{}", written.empty() ? default_namespace : written, metadata["name"].text());
}

Json RunAttempt(Case& test) {
  RunOptions options{.kubernetes = test.Get<std::string>("kubernetes"),
                     .default_namespace = test.Get<std::string>("namespace", "default"),
                     .scheduler_only = true};
  if (test["seed"].exists()) options.seed = static_cast<uint32_t>(test.Get<int64_t>("seed"));
  const std::string pod = test["of"].exists()
                              ? test.Get<std::string>("of")
                              : KeyOf(test.Require("pod")["metadata"], options.default_namespace);
  const auto wanted = test.Get<int64_t>("attempt", 1);
  Workspace workspace;
  workspace.SetFiles({{"scenario.json", ScenarioText(test)}});
  Run run(workspace, options);
  for (const Diagnostic& diagnostic : run.GetResult().diagnostics) {
    if (diagnostic.severity == Severity::kError || diagnostic.code == "unknown-field")
      test.Fail({}, diagnostic.message);
  }

  Run checked = run;
  if (const std::string stale = FinishCheckingCaches(checked); !stale.empty())
    test.Fail({}, "a cache is stale: " + stale);

  AttemptReplay replay(run);
  int64_t seen = 0;
  while (auto attempt = replay.Next()) {
    if ((*attempt)["pod"].text() == pod && ++seen == wanted) return std::move(*attempt);
  }
  test.Fail({}, fmt::format("the run made {} attempts for pod {}, and not {}", seen, pod, wanted));
}

const Executor kAttemptExecutor("attempt", RunAttempt);

}  // namespace
}  // namespace schedlab::conformance
