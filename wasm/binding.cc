// What src/schedlab.d.ts declares. src/index.ts makes the public API of it.

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <emscripten/val.h>

#include <exception>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "schedlab.h"

namespace schedlab {
namespace {

using emscripten::val;

// A C++ exception would reach JavaScript without its message, so it becomes an Error here.
template <typename Body>
auto Guarded(const Body& body) {
  val message;
  try {
    return body();
  } catch (const std::bad_alloc&) {
    message = val("schedlab ran out of memory");
  } catch (const std::exception& error) {
    message = val(error.what());
  }
  val::global("Error").new_(message).throw_();
}

std::string CopyBytes(const val& bytes) {
  std::string text(bytes["length"].as<size_t>(), '\0');
  val(emscripten::typed_memory_view(text.size(), reinterpret_cast<uint8_t*>(text.data())))
      .call<void>("set", bytes);
  return text;
}

// A view from which TextDecoder reads at once; returning a std::string would copy it twice more.
val Decode(const std::string& utf8) {
  const val bytes(emscripten::typed_memory_view(utf8.size(), reinterpret_cast<const uint8_t*>(utf8.data())));
  return val::global("TextDecoder").new_().call<val>("decode", bytes);
}

void SetFiles(Workspace& workspace, const val& list) {
  Guarded([&] {
    std::vector<File> files;
    for (const val& file : list) files.push_back({file["name"].as<std::string>(), CopyBytes(file["bytes"])});
    workspace.SetFiles(std::move(files));
  });
}

Run Start(const Workspace& workspace, const val& given) {
  return Guarded([&] {
    RunOptions options;
    if (const val v = given["kubernetes"]; v.isString()) options.kubernetes = v.as<std::string>();
    if (const val v = given["seed"]; v.isNumber()) options.seed = v.as<uint32_t>();
    if (const val v = given["namespace"]; v.isString()) options.default_namespace = v.as<std::string>();
    options.legacy = given["legacy"].isTrue();
    if (given["metrics"].isTrue())
      options.metrics_clock = [] { return static_cast<int64_t>(emscripten_get_now() * 1e6); };
    return Run(workspace, options);
  });
}

Progress Advance(Run& run, size_t attempts) {
  return Guarded([&] { return run.Advance(attempts); });
}

val ResultJson(const Run& run, bool explain) {
  return Guarded([&] { return Decode(ToJson(run.GetResult(explain))); });
}

val ExplainJson(const Run& run, const std::string& namespace_name, const std::string& name) {
  return Guarded([&] {
    const std::optional<PodResult> pod = run.Explain(namespace_name, name);
    return pod ? Decode(ToJson(*pod)) : val::undefined();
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
  emscripten::class_<Run>("Run")
      .function("advance", &Advance)
      .function("resultJson", &ResultJson)
      .function("explainJson", &ExplainJson)
      .function("configurationJson", &ConfigurationJson)
      .function("metrics", &Metrics);
  emscripten::class_<Workspace>("Workspace")
      .constructor()
      .function("setFiles", &SetFiles)
      .function("start", &Start, emscripten::return_value_policy::take_ownership());
}

}  // namespace
}  // namespace schedlab
