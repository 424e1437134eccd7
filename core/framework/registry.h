#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "config/configuration.h"
#include "config/resolve_plugins.h"
#include "framework/plugin.h"

namespace schedlab::framework {

// In the order of config::ExtensionPoint.
template <template <typename> typename Each>
using ForEachPoint =
    std::tuple<Each<PreEnqueuePlugin>, Each<QueueSortPlugin>, Each<PreFilterPlugin>, Each<FilterPlugin>,
               Each<PostFilterPlugin>, Each<PreScorePlugin>, Each<ScorePlugin>, Each<ReservePlugin>,
               Each<PermitPlugin>, Each<PreBindPlugin>, Each<BindPlugin>, Each<PostBindPlugin>>;

// What a plugin is made from. It need not outlive the constructor.
struct PluginContext {
  const config::Release& release;
  const config::PluginArgs& args;
  document::Value written_args;  // The `args` of its pluginConfig, for a plugin that decodes its own.
  Diagnostics& diagnostics;      // An error here refuses the configuration.
};

// The plugins that a configuration may name.
class Registry {
 public:
  struct Entry {
    std::bitset<config::kExtensionPointCount> points;
    std::function<std::unique_ptr<Plugin>(const PluginContext&)> make;
    std::unique_ptr<Plugin> (*copy)(const Plugin&);
  };

  // Adds or replaces a plugin. T is copyable, and is constructed from a PluginContext or from nothing.
  template <typename T>
  void Add(std::string name) {
    Add<T>(std::move(name), []([[maybe_unused]] const PluginContext& context) {
      if constexpr (std::is_constructible_v<T, const PluginContext&>) {
        return T(context);
      } else {
        return T();
      }
    });
  }

  // The same, with a function from a PluginContext to a T.
  template <typename T, typename Make>
  void Add(std::string name, const Make& make) {
    Add(std::move(name), EntryFor<T>(make));
  }

  void Add(std::string name, Entry entry) { entries_[std::move(name)] = std::move(entry); }

  template <typename T, typename Make>
  static Entry EntryFor(const Make& make) {
    return {PointsOf<T>(ForEachPoint<std::type_identity>()),
            [make](const PluginContext& context) -> std::unique_ptr<Plugin> {
              return std::make_unique<T>(make(context));
            },
            [](const Plugin& plugin) -> std::unique_ptr<Plugin> {
              return std::make_unique<T>(static_cast<const T&>(plugin));
            }};
  }

  const std::map<std::string, Entry, std::less<>>& entries() const { return entries_; }

  config::PluginCatalog Catalog() const {
    config::PluginCatalog catalog;
    for (const auto& [name, entry] : entries_) catalog[name] = entry.points;
    return catalog;
  }

 private:
  template <typename T, typename... Points>
  static std::bitset<config::kExtensionPointCount> PointsOf(std::tuple<std::type_identity<Points>...>) {
    std::bitset<config::kExtensionPointCount> points;
    size_t index = 0;
    (points.set(index++, std::is_base_of_v<Points, T>), ...);
    return points;
  }

  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace schedlab::framework
