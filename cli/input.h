#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/live.h"
#include "schedlab.h"

namespace schedlab::cli {

// Of a pod or a workload as `explain` takes it. Empty if it names none.
std::string NamespaceInQuery(std::string_view pod);

// The files and options that every command takes.
class Input {
 public:
  std::vector<std::string> paths;
  RunOptions options;
  bool call_extenders = false;
  bool is_live = false;
  std::string namespace_hint;  // Where to read the cluster, if others are forbidden and -n names none.
  Sources sources;             // Of what has been read so far.

  // FILE... and -f, and the options that say how to read them. Declare other positional arguments first.
  void DeclareFiles(Usage& usage, bool required = true);
  void DeclareSeed(Usage& usage);
  // --seed and --call-extenders.
  void DeclareScheduling(Usage& usage);

  // The live cluster's dump, if one was asked for, and then the files at these paths. Call it before any
  // ReadFiles. What cannot be read is reported. A link among the paths fills in the options that were not
  // given.
  std::vector<File> ReadWithCluster(const std::vector<std::string>& own_paths, Diagnostics& diagnostics);
  // The same for `paths`.
  Workspace Load(Diagnostics& diagnostics);
  // A run of what Load gives.
  Run Start(Diagnostics& diagnostics);
  // `options`, with a way to reach extenders if that was asked for. Load first.
  RunOptions Options() const;
  // Reports Helm's options if no chart has been read.
  void CheckChartWasRead(Diagnostics& diagnostics) const;

 private:
  Live live_;
  std::string namespace_;
};

}  // namespace schedlab::cli
