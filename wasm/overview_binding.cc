// The NativeOverview of src/schedlab.d.ts.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wasm/interop.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {
namespace {

using emscripten::val;

std::string Text(const val& given, const char* key) {
  const val member = given[key];
  return member.isString() ? member.as<std::string>() : "";
}

Moment MomentOf(const val& given) {
  const bool of_attempt = given["attempt"].isNumber();
  return {given[of_attempt ? "attempt" : "step"].as<size_t>(), of_attempt};
}

PodQuery QueryOf(const val& given) {
  PodQuery query{Text(given, "node"), Text(given, "owner"), Text(given, "pod"), Text(given, "part")};
  if (const val limit = given["limit"]; limit.isNumber()) query.limit = limit.as<size_t>();
  if (const val waiting = given["waiting"]; waiting.isNumber()) query.waiting = waiting.as<size_t>();
  return query;
}

Setting SettingOf(const val& given) {
  return Text(given, "setting") == "scenario" ? Setting::kScenario : Setting::kConfiguration;
}

std::vector<editing::Operation> ChangesOf(const val& list) {
  using enum editing::Operation::Kind;
  std::vector<editing::Operation> changes;
  for (const val& one : list) {
    const std::string verb = Text(one, "verb");
    changes.push_back({.kind = verb == "set" ? kSet : (verb == "append" ? kAppend : kRemove),
                       .path = Text(one, "path"),
                       .value = Text(one, "json"),
                       .block_levels = static_cast<uint8_t>(one["blockLevels"].as<size_t>())});
  }
  return changes;
}

std::optional<std::string> Answer(const Run& run, const std::string& question, const val& given) {
  if (question == "digest") return Digest(run);
  if (question == "cluster") return ClusterAt(run, MomentOf(given));
  if (question == "pods") return PodsAt(run, MomentOf(given), QueryOf(given));
  if (question == "devices") return DevicesAt(run, MomentOf(given), Text(given, "node"));
  if (question == "attempt") return AccountOfAttempt(run, MomentOf(given).number);
  if (question == "pod") return AccountOfPod(run, Text(given, "namespace"), Text(given, "name"));
  if (question == "objects") return Objects(run, Text(given, "file"));
  if (question == "dumps") return Dumps(run);
  if (question == "changes") return Changes(run, given["after"].as<Run>());
  if (question == "vocabulary") return Vocabulary(run);
  if (question == "setting") return ReadSetting(run, SettingOf(given));
  if (question == "edits") return EditSetting(run, SettingOf(given), ChangesOf(given["changes"]));
  return std::nullopt;
}

// One function for all, since each signature adds its own glue to the module.
val OverviewJson(const Run& run, const std::string& question, const val& given) {
  return Guarded([&] {
    const std::optional<std::string> json = Answer(run, question, given);
    return json ? Decode(*json) : val::undefined();
  });
}

EMSCRIPTEN_BINDINGS(overview) { emscripten::function("overviewJson", &OverviewJson); }

}  // namespace
}  // namespace schedlab::overview
