#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "config/resolve_plugins.h"
#include "framework/registry.h"

namespace schedlab::framework {

template <typename Point>
struct Enabled {
  Point* plugin;
  std::string_view name;
  size_t index;    // The same at every point of one plugin, and below PluginSet::size().
  int32_t weight;  // At Score.
};

// The plugin instances of one profile, and their order at each extension point.
class PluginSet {
 public:
  // Every name in `resolved` is in the registry.
  PluginSet(config::ResolvedPlugins resolved, const Registry& registry, const config::Release& release,
            const config::PluginArgs& args, Diagnostics& diagnostics);
  PluginSet(const PluginSet& other);
  PluginSet(PluginSet&&) = default;
  PluginSet& operator=(const PluginSet&) = delete;

  size_t size() const { return instances_.size(); }
  bool is_in_tree() const { return is_in_tree_; }
  // Null if the profile does not enable it.
  Plugin* Find(std::string_view name) const;

  template <typename Point>
  const std::vector<Enabled<Point>>& At() const {
    return std::get<List<Point>>(lists_);
  }

 private:
  template <typename Point>
  using List = std::vector<Enabled<Point>>;
  struct Instance {
    std::string_view name;
    std::unique_ptr<Plugin> plugin;
    std::unique_ptr<Plugin> (*copy)(const Plugin&);
  };

  void Link();

  std::shared_ptr<const config::ResolvedPlugins> resolved_;  // Owns the names, for all copies.
  std::vector<Instance> instances_;
  ForEachPoint<List> lists_;
  bool is_in_tree_ = true;
};

}  // namespace schedlab::framework
