#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "api/names.h"
#include "api/selector.h"
#include "api/well_known.h"
#include "config/dialect.h"
#include "framework/registry.h"
#include "framework/remedy.h"

// For the plugins' own files, with what most of them include. Each keeps its class to itself, and offers a
// descriptor to the table in in_tree.cc.
namespace schedlab::plugins {

using namespace framework;  // NOLINT(google-build-using-namespace): a plugin is written in these terms.

using config::PluginDescriptor;

// For PluginDescriptor::add.
template <typename T, const auto&... kConstants>
void Class(Registry& registry, std::string_view name) {
  registry.Add<T, kConstants...>(std::string(name));
}

// For PluginDescriptor::args. T is constructed from the release, or from nothing.
template <typename T>
std::shared_ptr<config::Args> Arguments([[maybe_unused]] const config::Release& release) {
  if constexpr (std::is_constructible_v<T, const config::Release&>) {
    return std::unique_ptr<config::Args>(new T(release));
  } else {
    return std::unique_ptr<config::Args>(new T());
  }
}

// What PreFilter has left for Filter. If it has not run, this fails every node and gives null.
template <typename T>
const T* ReadOrFail(CycleState<T>& state, const Cycle& cycle, NodeFilter& nodes, std::string_view verb,
                    std::string_view key) {
  const T* value = state.Read(cycle);
  if (value == nullptr) nodes.JudgeAll(MissingState(verb, key));
  return value;
}

// Why kube-scheduler cannot parse a selector, or nothing. The API server refuses such a selector in a new
// pod, but keeps one that was stored before it checked.
std::string ParseError(const std::optional<api::LabelSelector>& selector);

}  // namespace schedlab::plugins
