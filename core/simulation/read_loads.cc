// Brings each Load together with the table that it names.
#include <fmt/format.h>

#include "api/field_error.h"
#include "api/forms.h"
#include "api/trace.h"
#include "simulation/input_parts.h"

namespace schedlab::simulation {
namespace {

// Without its folders, and without .gz.
std::string_view StemOfPath(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return path.substr(0, path.size() - (path.ends_with(".gz") ? 3 : 0));
}

api::Ref<api::Load> Complete(const api::Ref<api::Load>& load, const RunOptions& options, Input& input) {
  if (!load->mapping) return load;
  const std::vector<const api::Manifest*> tables = TablesCalled(load->mapping->file, input.manifests);
  if (tables.size() != 1) {
    input.diagnostics.push_back(load->metadata.Diagnose(
        Severity::kError, "unknown-trace",
        fmt::format("Load {}: {}", api::Quote(load->metadata.name),
                    tables.empty()
                        ? "its trace is not in the input; give it with the other files, under a name "
                          "that ends in .csv or .tsv"
                        : "several files have the name of its trace; name it with its folder"),
        "trace.file"));
    return nullptr;
  }
  if (HasErrors(tables[0]->diagnostics)) return nullptr;
  for (const api::Ref<api::Load>& known : options.loads) {
    if (known->metadata.origin == load->metadata.origin && known->trace->table == tables[0]->trees.front())
      return known;
  }
  return api::WithTrace(*load, tables[0]->trees.front(), input.diagnostics);
}

void WarnOfUnusedTables(const std::vector<api::Ref<api::Load>>& loads, Input& input) {
  for (const auto& manifest : input.manifests) {
    const auto reads_it = [&](const api::Ref<api::Load>& load) {
      return load->mapping &&
             api::Contains(TablesCalled(load->mapping->file, input.manifests), manifest.get());
    };
    if (!manifest->is_table || std::ranges::any_of(loads, reads_it)) continue;
    input.diagnostics.push_back({Severity::kWarning,
                                 "unknown-trace",
                                 "no Load has this file as its `trace.file`, so it is not read",
                                 {},
                                 {manifest->source().name()}});
  }
}

}  // namespace

std::vector<const api::Manifest*> TablesCalled(std::string_view name, const Manifests& manifests) {
  std::vector<const api::Manifest*> tables;
  for (const auto& manifest : manifests) {
    if (manifest->is_table && StemOfPath(manifest->source().name()) == StemOfPath(name))
      tables.push_back(manifest.get());
  }
  const auto is_in_folder = [&](const api::Manifest* table) {
    return table->source().name().ends_with(name);
  };
  if (std::ranges::any_of(tables, is_in_folder)) std::erase_if(tables, std::not_fn(is_in_folder));
  return tables;
}

void ReadLoads(const RunOptions& options, Input& input) {
  std::vector<api::Ref<api::Load>> written;
  for (const auto& manifest : input.manifests) {
    for (const api::Ref<api::Load>& load : manifest->loads) {
      std::erase_if(written, [&](const api::Ref<api::Load>& earlier) {
        if (earlier->metadata.name != load->metadata.name) return false;
        Last({earlier->metadata.origin, load->metadata.origin}, input.diagnostics);
        return true;
      });
      written.push_back(load);
    }
  }
  WarnOfUnusedTables(written, input);
  for (const api::Ref<api::Load>& load : written) {
    if (api::Ref<api::Load> whole = Complete(load, options, input)) input.loads.push_back(std::move(whole));
  }
  const auto waits = [](const auto& step) { return step->action == Action::kWait; };
  if (input.loads.empty() || options.in_lab || std::ranges::any_of(input.steps, waits)) return;
  input.diagnostics.push_back(input.loads.front()->metadata.Diagnose(
      Severity::kNote, "load-not-played",
      "a Load's pods arrive only while a step waits, so this run has none; the lab plays all of it"));
}

}  // namespace schedlab::simulation
