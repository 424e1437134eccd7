#include "suite/plugins_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "api/names.h"
#include "document/yaml_writer.h"
#include "legacy/legacy.h"
#include "plugins/in_tree.h"

namespace schedlab::conformance {
namespace {

std::string PluginLine(const config::PluginRow& row) {
  const config::PluginDescriptor& plugin = row.plugin;
  framework::Registry registry;
  plugin.add(registry, plugin.name);
  std::vector<std::string> points;
  for (size_t i = 0; i < config::kExtensionPointCount; ++i) {
    if (!registry.Catalog().begin()->second[i]) continue;
    const auto point = static_cast<config::ExtensionPoint>(i);
    points.emplace_back(KeyOf(point));
    if (point == config::ExtensionPoint::kScore && row.exists())
      points.back() += fmt::format(" ×{}", std::max(row.weight, 1));
  }
  std::vector<std::string> args;
  if (const auto defaults = plugin.args != nullptr ? plugin.args(config::DefaultRelease()) : nullptr) {
    document::Tree tree;
    for (const document::Value one : config::PrintMap(tree, {}, defaults->Members()))
      args.push_back(fmt::format("`{}: {}`", one.key(), document::YamlStyle().Flow(one)));
  }
  return fmt::format("| {} | {} | {} | {} |\n", plugin.name, api::Join(points, ", "), plugin.manual,
                     api::Join(args, ", "));
}

}  // namespace

std::string WritePluginsPage(std::string_view page) {
  constexpr std::string_view kBegin = "<!-- Written by: schedlab_fixtures write-plugins -->\n";
  const size_t begin = page.find(kBegin);
  const size_t end = page.find("<!-- End of what is written -->", begin);
  if (end == std::string_view::npos)
    throw std::runtime_error("docs/plugins.md has lost the marks of its tables");
  std::vector<config::PluginRow> rows = legacy::DialectOf(config::DefaultRelease(), false).plugins;
  std::ranges::sort(rows, {}, [](const config::PluginRow& row) { return row.plugin.name; });
  std::string text(page.substr(0, begin + kBegin.size()));
  using enum config::PluginRow::Presence;
  for (const auto& [presence, heading] : {std::pair(kOn, "On by default"),
                                          {kOff, "Off by default"},
                                          {kAbsent, "In later releases"},
                                          {kRemoved, "Removed from Kubernetes"}}) {
    std::string lines;
    for (const config::PluginRow& row : rows) lines += row.presence == presence ? PluginLine(row) : "";
    if (lines.empty()) continue;
    text += fmt::format(
        "\n## {}\n\n| Plugin | Extension points | What it does | Arguments, with their defaults |\n| --- | "
        "--- | --- | --- |\n{}",
        heading, lines);
  }
  return text + "\n" + std::string(page.substr(end));
}

}  // namespace schedlab::conformance
