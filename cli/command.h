#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// What a subcommand tells main.cc, which alone includes the parser: it is slow to compile.
namespace schedlab::cli {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitRefused = 2;
inline constexpr int kExitUnknown = 3;

struct Option {
  // A bool is a flag. A list takes one value each time it is given, and options that share a list fill it in
  // the order of the command line. A map is of feature gates.
  using Target = std::variant<bool*, std::string*, uint32_t*, std::optional<uint32_t>*,
                              std::vector<std::string>*, std::map<std::string, bool>*>;

  std::string names;  // "-o,--output", or "FILE" for a positional argument.
  Target target;      // What it holds beforehand is shown as the default.
  std::string help;
  std::string value_name;
  std::vector<std::string> choices;
  bool required = false;         // A list may not stay empty.
  std::string needs;             // An earlier option, by its long name.
  const bool* unless = nullptr;  // A flag with which a list is not required.
  std::string implied;           // The value that it has if it is given without one.
};

// The help and the options of one subcommand.
struct Usage {
  std::string name;
  std::string summary;
  std::string examples;  // And the exit statuses.
  std::deque<Option> options;

  Option& Add(std::string names, Option::Target target, std::string help, std::string value_name = "") {
    return options.emplace_back(Option{std::move(names), target, std::move(help), std::move(value_name)});
  }
};

class Command {
 public:
  virtual ~Command() = default;

  // The options point at members of this command.
  virtual Usage Declare() = 0;
  // Called once they are filled in. Returns the exit status.
  virtual int Execute() = 0;
};

}  // namespace schedlab::cli
