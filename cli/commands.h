#pragma once

#include <array>
#include <memory>

#include "cli/command.h"

// The table of subcommands. Each is defined in the file of its name.
namespace schedlab::cli {

using NewCommand = std::unique_ptr<Command>();

NewCommand NewRunCommand, NewExplainCommand, NewDiffCommand, NewCapacityCommand, NewResilienceCommand,
    NewScaleDownCommand, NewNodesCommand, NewSavingsCommand, NewLabCommand, NewCheckCommand, NewConfigCommand,
    NewDumpCommand, NewShareCommand, NewServeCommand, NewFixturesCommand;

// In the order of the help.
inline constexpr std::array kCommands = {
    NewRunCommand,       NewExplainCommand, NewDiffCommand,    NewCapacityCommand, NewResilienceCommand,
    NewScaleDownCommand, NewNodesCommand,   NewSavingsCommand, NewLabCommand,      NewCheckCommand,
    NewConfigCommand,    NewDumpCommand,    NewShareCommand,   NewServeCommand,    NewFixturesCommand};

}  // namespace schedlab::cli
