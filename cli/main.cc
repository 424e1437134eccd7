#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "api/field_error.h"
#include "cli/commands.h"
#include "config/feature_gates.h"

namespace schedlab::cli {
namespace {

constexpr const char* kFooter = R"(Examples:
  schedlab explain --live
  schedlab check manifests/ --live
  schedlab run nodes.yaml manifests/

"schedlab COMMAND --help" has the options of a command, and more examples.)";

using List = std::vector<std::string>;

// One command's options, given to the parser.
class Subcommand {
 public:
  Subcommand(CLI::App& app, Usage usage)
      : usage_(std::move(usage)), parser_(app.add_subcommand(usage_.name, usage_.summary)) {
    for (const Option& option : usage_.options) {
      CLI::Option* added =
          std::visit([&](auto* target) { return this->Add(option, *target); }, option.target);
      if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
      if (!option.value_name.empty()) added->type_name(option.value_name);
      if (!option.implied.empty()) added->expected(0, 1)->default_str(option.implied);
      if (!option.needs.empty()) added->needs(parser_->get_option(option.needs));
    }
  }

  bool chosen() const { return parser_->parsed(); }
  const std::string& examples() const { return usage_.examples; }

  // Throws as the parser does.
  void FillLists() const {
    std::map<const CLI::Option*, size_t> taken;
    for (const CLI::Option* option : parser_->parse_order()) {
      if (const auto list = lists_.find(option); list != lists_.end())
        list->second->push_back(option->results().at(taken[option]++));
    }
    for (const Option& option : usage_.options) {
      List* const* list = std::get_if<List*>(&option.target);
      if (option.required && list != nullptr && (*list)->empty() &&
          (option.unless == nullptr || !*option.unless))
        throw CLI::RequiredError(option.names);
    }
  }

 private:
  CLI::Option* Add(const Option& option, bool& flag) {
    return parser_->add_flag(option.names, flag, option.help);
  }

  CLI::Option* Add(const Option& option, List& list) {
    CLI::Option* added = parser_->add_option(option.names, CLI::callback_t(), option.help)->take_all();
    if (added->get_positional()) added->expected(0, -1)->allow_extra_args();
    lists_[added] = &list;
    return added->type_name("TEXT");
  }

  CLI::Option* Add(const Option& option, config::GateSettings& gates) {
    const auto parse = [&gates, flag = option.names](const std::string& text) {
      if (const auto fault = config::ParseGates(text, gates))
        throw CLI::ValidationError(flag, "expected NAME=true or NAME=false, but found " + api::Quote(*fault));
    };
    return parser_->add_option(option.names, CLI::callback_t(), option.help)->take_all()->each(parse);
  }

  template <typename T>
  CLI::Option* Add(const Option& option, T& value) {
    CLI::Option* added = parser_->add_option(option.names, value, option.help)->required(option.required);
    if (value != T()) added->capture_default_str();
    return added;
  }

  Usage usage_;
  CLI::App* parser_;
  std::map<const CLI::Option*, List*> lists_;
};

// The parser's own footer would reflow the examples.
void PrintHelp(const CLI::App& app, const std::vector<Subcommand>& subcommands, std::FILE* stream) {
  const auto chosen = std::ranges::find_if(subcommands, &Subcommand::chosen);
  const std::string footer = chosen != subcommands.end() ? chosen->examples() : kFooter;
  std::fprintf(stream, "%s\n%s\n", app.help().c_str(), footer.c_str());
}

int Main(int argc, char** argv) {
  CLI::App app("Where will these pods go, and why? The decisions of kube-scheduler, without a cluster.",
               "schedlab");
  app.set_version_flag("--version", "schedlab " SCHEDLAB_VERSION);
  app.require_subcommand(0, 1);
  std::vector<std::unique_ptr<Command>> commands;
  std::vector<Subcommand> subcommands;
  subcommands.reserve(kCommands.size());
  commands.reserve(std::size(kCommands));
  std::vector<Usage> usages;
  for (NewCommand* const make : kCommands) {
    usages.push_back(commands.emplace_back(make())->Declare());
    if (argc < 2 || usages.back().name != std::string_view(argv[1])) continue;
    // To give the parser the others too would take a millisecond.
    commands.erase(commands.begin(), commands.end() - 1);
    usages.erase(usages.begin(), usages.end() - 1);
    break;
  }
  for (Usage& usage : usages) subcommands.emplace_back(app, std::move(usage));

  try {
    app.parse(argc, argv);
    for (const Subcommand& subcommand : subcommands) {
      if (subcommand.chosen()) subcommand.FillLists();
    }
  } catch (const CLI::CallForHelp&) {
    PrintHelp(app, subcommands, stdout);
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitRefused;
  }
  for (size_t i = 0; i < commands.size(); ++i) {
    // This leaves the command standing, as taking a large run apart is slow.
    if (subcommands[i].chosen()) std::exit(commands[i]->Execute());
  }
  PrintHelp(app, subcommands, stderr);
  return kExitRefused;
}

}  // namespace
}  // namespace schedlab::cli

int main(int argc, char** argv) {
  try {
    return schedlab::cli::Main(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("schedlab: error: out of memory\n", stderr);
    return schedlab::cli::kExitRefused;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "schedlab: error: %s\n", error.what());
    return schedlab::cli::kExitRefused;
  }
}
