#pragma once

#include "testing/scenario.h"

namespace schedlab::test {

inline std::string StandInPlugin(const std::string& name, const std::string& sections) {
  return Doc("schedlab/v1", "StandInPlugin", "metadata: {name: " + name + "}, " + sections);
}

// A stand-in named Fake, and a profile that enables it wherever it has a section.
inline std::string Fake(const std::string& sections, const std::string& plugins = "") {
  return StandInPlugin("Fake", sections) +
         Config("profiles: [{plugins: {multiPoint: {enabled: [{name: Fake}]}" + Member(plugins) + "}}]");
}

inline std::string TwoNodes() { return Node("a", "disk: ssd") + Node("b", "disk: hdd"); }

}  // namespace schedlab::test
