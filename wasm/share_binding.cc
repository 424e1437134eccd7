// NativeSharing of src/schedlab.d.ts. src/share.ts adds compression, and makes the public API of it.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "result/json.h"
#include "share/share.h"
#include "wasm/interop.h"

namespace schedlab {
namespace {

using emscripten::val;

val Problem(const Diagnostic& diagnostic) {
  val problem = val::object();
  problem.set("code", Decode(diagnostic.code));
  problem.set("message", Decode(diagnostic.message));
  return problem;
}

SharedView SharedViewOf(const val& given) {
  const auto number = [&](const char* key) {
    return given[key].isNumber() ? std::optional(given[key].as<uint32_t>()) : std::nullopt;
  };
  return {given["name"].as<std::string>(), number("step"), number("node"), number("workload")};
}

val Make(const Run& run, const std::string& hide, const std::string& selected_pod, const val& view,
         const std::string& only) {
  return Guarded([&] {
    ShareOptions options{hide == "names" ? Hide::kSecretsAndNames : Hide::kSecrets, selected_pod, only};
    if (hide == "nothing") options.hide = Hide::kNothing;
    Share share = *MakeShare(run, options);
    if (!view.isUndefined()) share.scenario.view = SharedViewOf(view);
    return val(std::move(share));
  });
}

val FileOf(const Share& share) {
  return Guarded([&] { return Decode(ToJson(share.scenario)); });
}

val HiddenOf(const Share& share) { return Decode(ToString(share.hidden)); }

val CutOf(const Share& share) { return Decode(share.cut); }
val ErrorOf(const Share& share) {
  return Decode(share.diagnostics.empty() ? "" : share.diagnostics[0].message);
}

val DifferencesOf(const Share& share) {
  val list = val::array();
  for (const std::string& sentence : share.differences) list.call<void>("push", Decode(sentence));
  return list;
}

val JsonOf(const Share& share) {
  return Guarded([&] { return Decode(ToJson(share.result)); });
}

val MarkdownOf(const Share& share, const std::string& link) {
  return Guarded([&] { return Decode(ToMarkdown(share.result, link)); });
}

val Fragment(const val& deflated) {
  return Guarded([&] { return Decode(ToFragment(CopyBytes(deflated))); });
}

val Unpack(const val& link) {
  return Guarded([&] {
    Diagnostics problems;
    const std::optional<std::string> deflated = UnpackLink(CopyBytes(link), problems);
    return deflated ? ViewOf(*deflated).call<val>("slice") : Problem(problems.back());
  });
}

val Read(const val& file) {
  return Guarded([&] {
    Diagnostics problems;
    const std::optional<SharedScenario> scenario = ReadSharedFile(CopyBytes(file), problems);
    return scenario ? Decode(ToJson(*scenario)) : Problem(problems.back());
  });
}

bool StartsLink(const val& start) { return IsLink(CopyBytes(start)); }
bool StartsFile(const val& start) { return IsSharedFile(CopyBytes(start)); }
val Corrupt() { return Problem(CorruptLink()); }
val Oversized() { return Problem(OversizedLink()); }

EMSCRIPTEN_BINDINGS(sharing) {
  emscripten::class_<Share>("Share")
      .function("file", &FileOf)
      .function("hidden", &HiddenOf)
      .function("cut", &CutOf)
      .function("error", &ErrorOf)
      .function("differences", &DifferencesOf)
      .function("json", &JsonOf)
      .function("markdown", &MarkdownOf);
  emscripten::function("makeShare", &Make);
  emscripten::function("toFragment", &Fragment);
  emscripten::function("unpackLink", &Unpack);
  emscripten::function("readSharedFile", &Read);
  emscripten::function("isLink", &StartsLink);
  emscripten::function("isSharedFile", &StartsFile);
  emscripten::function("corruptLink", &Corrupt);
  emscripten::function("oversizedLink", &Oversized);
  emscripten::constant("longLink", static_cast<uint32_t>(kLongLink));
  emscripten::constant("maxLink", static_cast<uint32_t>(kMaxLink));
  emscripten::constant("maxInflatedBytes", static_cast<uint32_t>(kMaxInflatedBytes));
}

}  // namespace
}  // namespace schedlab
