#include "api/config_map.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

using document::Value;

std::string_view TakeLine(std::string_view& text) {
  std::string_view line = document::Take(text, '\n');
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

// `text` with the blank lines and indentation that put each character where it is in `file`, below the line
// of its key. Nothing if it does not stand there line for line.
std::optional<std::string> InPlace(std::string_view text, std::string_view file, int key_line) {
  for (int i = 0; i < key_line; ++i) TakeLine(file);
  std::string placed(key_line, '\n');
  std::optional<size_t> indent;
  while (!text.empty()) {
    const std::string_view line = TakeLine(text);
    const std::string_view written = TakeLine(file);
    if (line.find_first_not_of(' ') != std::string_view::npos) {
      if (!indent) indent = written.size() - std::min(written.size(), line.size());
      if (written != std::string(*indent, ' ').append(line)) return std::nullopt;
    }
    // These mean something only in the first column.
    const bool marker = line.starts_with("---") || line.starts_with("...") || line.starts_with('%');
    placed.append(marker ? line : written).append("\n");
  }
  return placed;
}

}  // namespace

std::vector<Value> SchedulerEntries(Value config_map) {
  std::vector<Value> entries;
  for (const Value entry : config_map["data"]) {
    const auto has = [&](std::string_view word) { return document::Has(entry.text(), word); };
    const bool policy =
        has("kind") && has("Policy") &&
        (entry.key() == "policy.cfg" || has("predicates") || has("priorities") || has("extenders"));
    if (policy || has("kubescheduler.config.k8s.io/") || has("KubeSchedulerConfiguration"))
      entries.push_back(entry);
  }
  return entries;
}

Manifest ReadEntry(const Manifest& outer, Value config_map, Value entry) {
  const document::Source& file = outer.source();
  if (auto placed = InPlace(entry.text(), file.text(), entry.position().line)) {
    return ReadManifest(file.name(), *std::move(placed));
  }
  return ReadManifest(fmt::format("{} ({} {}, {})", file.name(),
                                  entry.key() == "rawConfig" ? "SchedulerConfiguration" : "ConfigMap",
                                  MentionName(config_map), Mention(entry.key(), IsLabelValue)),
                      std::string(entry.text()));
}

}  // namespace schedlab::api
