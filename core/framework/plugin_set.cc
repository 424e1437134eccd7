#include "framework/plugin_set.h"

namespace schedlab::framework {

PluginSet::PluginSet(config::ResolvedPlugins resolved, const Registry& registry,
                     const config::Release& release, const config::PluginArgs& args, Diagnostics& diagnostics)
    : resolved_(std::make_shared<const config::ResolvedPlugins>(std::move(resolved))) {
  for (const auto& point : *resolved_) {
    for (const config::Plugin& enabled : point) {
      if (std::ranges::find(instances_, enabled.name, &Instance::name) != instances_.end()) continue;
      const Registry::Entry& entry = registry.entries().at(enabled.name);
      is_in_tree_ &= entry.is_in_tree;
      instances_.push_back({enabled.name,
                            entry.make({release, args, args.written.Get(enabled.name), diagnostics}),
                            entry.copy});
    }
  }
  Link();
}

PluginSet::PluginSet(const PluginSet& other) : resolved_(other.resolved_), is_in_tree_(other.is_in_tree_) {
  instances_.reserve(other.size());
  for (const auto& [name, plugin, copy] : other.instances_) instances_.push_back({name, copy(*plugin), copy});
  Link();
}

Plugin* PluginSet::Find(std::string_view name) const {
  const auto found = std::ranges::find(instances_, name, &Instance::name);
  return found != instances_.end() ? found->plugin.get() : nullptr;
}

void PluginSet::Link() {
  size_t point = 0;
  const auto link = [&]<typename Point>(std::vector<Enabled<Point>>& list) {
    for (const config::Plugin& enabled : (*resolved_)[point++]) {
      const auto instance = std::ranges::find(instances_, enabled.name, &Instance::name);
      list.push_back({dynamic_cast<Point*>(instance->plugin.get()), instance->name,
                      static_cast<size_t>(instance - instances_.begin()), enabled.weight});
    }
  };
  std::apply([&](auto&... lists) { (link(lists), ...); }, lists_);
}

}  // namespace schedlab::framework
