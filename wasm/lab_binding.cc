// NativeLab of src/schedlab.d.ts.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "lab/lab.h"
#include "wasm/interop.h"

namespace schedlab {
namespace {

Lab StartLab(const Run& run, const emscripten::val& given) {
  return Guarded([&] {
    LabQuestion question{.group_by = given["groupBy"].as<std::string>(),
                         .sweep = given["sweep"].as<std::string>()};
    if (given["seeds"].isNumber()) question.seeds = given["seeds"].as<uint32_t>();
    return Lab(run.workspace(), run.options(), question);
  });
}

LabProgress AdvanceLab(Lab& lab, size_t steps) {
  return Guarded([&] { return lab.Advance(steps); });
}

emscripten::val LabJson(const Lab& lab) {
  return Guarded([&] { return Decode(ToJson(lab.Report())); });
}

// Null if there is no such variant.
std::unique_ptr<Run> LabAt(const Lab& lab, size_t variant, uint32_t seed, uint32_t time) {
  return Guarded([&] {
    std::optional<Run> run = lab.At(variant, seed, time);
    return run ? std::make_unique<Run>(*std::move(run)) : nullptr;
  });
}

EMSCRIPTEN_BINDINGS(lab) {
  emscripten::value_object<LabProgress>("LabProgress")
      .field("finished", &LabProgress::finished)
      .field("runs", &LabProgress::runs)
      .field("share", &LabProgress::share);
  emscripten::class_<Lab>("Lab")
      .function("advance", &AdvanceLab)
      .function("reportJson", &LabJson)
      .function("at", &LabAt);
  emscripten::function("startLab", &StartLab, emscripten::return_value_policy::take_ownership());
}

}  // namespace
}  // namespace schedlab
