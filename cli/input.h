#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "schedlab.h"

namespace schedlab::cli {

// The files and options that every command takes.
struct Input {
  std::vector<std::string> paths;
  RunOptions options;
  bool call_extenders = false;

  // FILE... and -f, and the options that say how to read them. Declare other positional arguments first.
  void DeclareFiles(Usage& usage, bool required = true);
  // --seed and --call-extenders.
  void DeclareScheduling(Usage& usage);

  // What cannot be read is reported.
  Workspace Load(Diagnostics& diagnostics) const;
  // `options`, with a way to reach extenders if that was asked for.
  RunOptions Options() const;
};

}  // namespace schedlab::cli
