#pragma once

#include <string>
#include <vector>

#include "schedlab.h"

namespace schedlab::cli {

struct ConfigArguments {
  std::vector<std::string> paths;
  std::string output = "yaml";
  RunOptions options;
};

// `schedlab config`. Returns the exit status.
int ConfigCommand(const ConfigArguments& arguments);

}  // namespace schedlab::cli
