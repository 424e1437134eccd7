#pragma once

#include <string>
#include <vector>

#include "schedlab.h"

namespace schedlab::cli {

inline constexpr int kExitRefused = 2;

struct RunArguments {
  std::vector<std::string> paths;
  std::string output = "table";
  bool explain = false;
  bool call_extenders = false;
  std::string metrics_file;
  RunOptions options;
};

// `schedlab run`. Returns the exit status.
int RunCommand(const RunArguments& arguments);

}  // namespace schedlab::cli
