#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/files.h"
#include "schedlab.h"

namespace schedlab::cli {

// The files and options that every command takes.
struct Input {
  std::vector<std::string> paths;
  RunOptions options;
  bool call_extenders = false;
  Sources sources;  // Of what has been read so far.

  // FILE... and -f, and the options that say how to read them. Declare other positional arguments first.
  void DeclareFiles(Usage& usage, bool required = true);
  void DeclareSeed(Usage& usage);
  // --seed and --call-extenders.
  void DeclareScheduling(Usage& usage);

  // What cannot be read is reported. A link among the paths fills in the options that were not given.
  Workspace Load(Diagnostics& diagnostics);
  // A run of what Load gives.
  Run Start(Diagnostics& diagnostics);
  // `options`, with a way to reach extenders if that was asked for. Load first.
  RunOptions Options() const;
};

}  // namespace schedlab::cli
