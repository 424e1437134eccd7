#pragma once

#include <memory>

#include "cli/command.h"

// Each is defined in the file of its name, and listed in main.cc.
namespace schedlab::cli {

std::unique_ptr<Command> NewRunCommand();
std::unique_ptr<Command> NewDiffCommand();
std::unique_ptr<Command> NewCapacityCommand();
std::unique_ptr<Command> NewResilienceCommand();
std::unique_ptr<Command> NewCheckCommand();

std::unique_ptr<Command> NewExplainCommand();

std::unique_ptr<Command> NewConfigCommand();

std::unique_ptr<Command> NewShareCommand();

std::unique_ptr<Command> NewServeCommand();

}  // namespace schedlab::cli
