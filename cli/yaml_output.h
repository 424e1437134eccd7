#pragma once

#include <string>

namespace schedlab::cli {

// The same data as block-style YAML.
std::string JsonToYaml(std::string json);

}  // namespace schedlab::cli
