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
    bool is_in_tree = false;  // See Framework::RepeatsLastCycle for what is then known of it.
  };

  // Adds or replaces a plugin. T is copyable, and is constructed from a PluginContext or else from the
  // constants, of which there may be none.
  template <typename T, const auto&... kConstants>
  void Add(std::string name) {
    Add(std::move(name), Entry{PointsOf<T>(Points()), Construct<T, kConstants...>, Copy<T>});
  }

  // The same, with a function from a PluginContext to a T.
  template <typename T, typename Make>
  void Add(std::string name, const Make& make) {
    Add(std::move(name), EntryFor<T>(make));
  }

  void Add(std::string name, Entry entry) { entries_[std::move(name)] = std::move(entry); }

  template <typename T, typename Make>
  static Entry EntryFor(const Make& make) {
    return {PointsOf<T>(Points()),
            [make](const PluginContext& context) { return Owned(new T(make(context))); }, Copy<T>};
  }

  void MarkInTree(const std::string& name) { entries_.at(name).is_in_tree = true; }

  const std::map<std::string, Entry, std::less<>>& entries() const { return entries_; }

  config::PluginCatalog Catalog() const {
    config::PluginCatalog catalog;
    for (const auto& [name, entry] : entries_) catalog[name] = entry.points;
    return catalog;
  }

 private:
  using Points = ForEachPoint<std::type_identity>;
  using Owned = std::unique_ptr<Plugin>;  // A unique_ptr<T> for each plugin is slow to compile.

  template <typename T, const auto&... kConstants>
  static Owned Construct([[maybe_unused]] const PluginContext& context) {
    if constexpr (std::is_constructible_v<T, const PluginContext&>) {
      return Owned(new T(context));
    } else {
      return Owned(new T(kConstants...));
    }
  }

  template <typename T>
  static Owned Copy(const Plugin& plugin) {
    return Owned(new T(static_cast<const T&>(plugin)));
  }

  template <typename T, typename... Each>
  static std::bitset<config::kExtensionPointCount> PointsOf(std::tuple<std::type_identity<Each>...>) {
    std::bitset<config::kExtensionPointCount> points;
    size_t index = 0;
    (points.set(index++, std::is_base_of_v<Each, T>), ...);
    return points;
  }

  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace schedlab::framework
