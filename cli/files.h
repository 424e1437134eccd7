#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/render.h"
#include "schedlab.h"

namespace schedlab::cli {

// What reading has come across.
struct Sources {
  std::vector<std::string> paths;  // Of every file that was opened, with `-` for standard input.
  // Signs that a part of the input is missing. They are errors to a command that must judge all of it.
  Diagnostics doubts;
  HelmSettings helm;
  size_t charts = 0;           // How many were rendered, or failed to be.
  bool has_namespace = false;  // Whether a flag or a dump has named the default one.
};

// What a dump settles before a chart is rendered: its nodes' release and, if it is one of `schedlab dump`,
// the default namespace, which is its context's.
void TakeSettings(const File& file, RunOptions& options, Sources& sources);

// Reads each path: a file, `-` for standard input, or a folder, of which it takes the .yaml, .yml and .json
// files that hold objects, at any depth, in order of name, and the traces that those name. A chart or a
// kustomization in a folder is rendered. Any file may be in gzip. A link, a file that holds one and a shared
// file each give their scenario's files, and complete `options`. What cannot be read is reported.
std::vector<File> ReadFiles(const std::vector<std::string>& paths, RunOptions& options, Sources& sources,
                            Diagnostics& diagnostics);

// One file, or `-`. Nothing, with an error, if it cannot be read.
std::optional<File> LoadAsItIs(const std::string& path, Diagnostics& diagnostics);
// The same, out of gzip if it is in that.
std::optional<File> Load(const std::string& path, Diagnostics& diagnostics);

}  // namespace schedlab::cli
