#include <fmt/format.h>

#include "answers/census.h"
#include "api/config_map.h"
#include "document/encoder.h"
#include "simulation/input.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {
namespace {

using document::Value;
using editing::EditedText;

struct Written {
  Value value;
  const api::Manifest* manifest = nullptr;
};

// The last, and one in a ConfigMap comes after all others.
Written InForce(const simulation::Input& input, Setting setting) {
  Written last;
  const auto look = [&](const api::Manifest& manifest, const std::vector<Value>& documents) {
    if (!documents.empty()) last = {documents.back(), &manifest};
  };
  for (const auto& file : input.manifests)
    look(*file, setting == Setting::kScenario ? file->scenarios : file->scheduler_configurations);
  if (setting == Setting::kScenario) return last;
  for (const auto& entry : input.embedded) look(*entry, entry->scheduler_configurations);
  return last;
}

// An entry of a ConfigMap that stands in its file line for line is read under the file's name, and its edits
// are the file's. Any other is a string, which has to be replaced whole.
std::optional<std::string> EditsOfFile(const simulation::Input& input, const document::Source& source,
                                       const EditedText& edited) {
  for (const auto& manifest : input.manifests) {
    if (manifest->source().name() == source.name()) return document::Serialize(edited.Edits());
  }
  std::optional<std::string> edits;
  for (const auto& manifest : input.manifests) {
    for (const Value config_map : manifest->config_maps) {
      for (const Value entry : api::SchedulerEntries(config_map)) {
        if (entry.text() != source.text() ||
            api::ReadEntry(*manifest, config_map, entry).source().name() != source.name()) {
          continue;
        }
        EditedText outer(manifest->source());
        const editing::Operation set{editing::Operation::Kind::kSet, config_map,
                                     fmt::format("data[{}]", entry.key()), answers::Quoted(edited.text())};
        if (Apply(set, outer)) edits = document::Serialize(outer.Edits());
      }
    }
  }
  return edits;
}

}  // namespace

std::optional<std::string> ReadSetting(const Run& run, Setting setting) {
  const Written written = InForce(run.input(), setting);
  if (written.manifest == nullptr) return std::nullopt;
  return document::JsonObject([&](document::Encoder& out) {
    Encode(out, written.value.position());
    out.Put("members", written.value);
  });
}

std::optional<std::string> EditSetting(const Run& run, Setting setting,
                                       std::vector<editing::Operation> changes) {
  const Written written = InForce(run.input(), setting);
  if (written.manifest == nullptr) return std::nullopt;
  EditedText edited(written.manifest->source());
  for (editing::Operation& change : changes) {
    change.object = written.value;
    if (!Apply(change, edited)) return std::nullopt;
  }
  return EditsOfFile(run.input(), written.manifest->source(), edited);
}

}  // namespace schedlab::overview
