#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// This process and others. system/ has these for a native command, and wasm/command/ for Node.
namespace schedlab::cli {

struct ProgramRun {
  int status = 0;
  std::string output;
  std::string errors;
};

// Runs a program of the PATH with these arguments, and no shell. Each of `settings` is NAME=VALUE, for its
// environment. Nothing if there is no such program. It is stopped if it prints more than a file may hold.
std::optional<ProgramRun> RunProgram(const std::vector<std::string>& arguments,
                                     const std::vector<std::string>& settings = {});

// Where the command is installed. Empty if the system does not tell.
std::filesystem::path ProgramFolder();

bool IsTerminal(int descriptor);

}  // namespace schedlab::cli
