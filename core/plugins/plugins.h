#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "config/dialect.h"
#include "framework/registry.h"
#include "framework/remedy.h"

// For the plugins' own files. Each keeps its class to itself, and offers a descriptor to the table in
// in_tree.cc.
namespace schedlab::plugins {

using namespace framework;  // NOLINT(google-build-using-namespace): a plugin is written in these terms.

using config::PluginDescriptor;

// For PluginDescriptor::add. T is constructed from the constants if there are any, and otherwise as usual.
template <typename T, const auto&... kConstants>
void Class(Registry& registry, std::string_view name) {
  if constexpr (sizeof...(kConstants) == 0) {
    registry.Add<T>(std::string(name));
  } else {
    registry.Add<T>(std::string(name), [](const PluginContext&) { return T(kConstants...); });
  }
}

// For PluginDescriptor::args. T is constructed from the release, or from nothing.
template <typename T>
std::shared_ptr<config::Args> Arguments([[maybe_unused]] const config::Release& release) {
  if constexpr (std::is_constructible_v<T, const config::Release&>) {
    return std::make_shared<T>(release);
  } else {
    return std::make_shared<T>();
  }
}

}  // namespace schedlab::plugins
