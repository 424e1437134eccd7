#pragma once

#include <string>
#include <string_view>

// docs/plugins.md.
namespace schedlab::conformance {

// Writes the tables between the page's two marks from the plugins' descriptors.
std::string WritePluginsPage(std::string_view page);

}  // namespace schedlab::conformance
