#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"

namespace schedlab::cli {
namespace {

constexpr const char* kConfigExamples = R"(Examples:
  schedlab config
  schedlab config scheduler.yaml -o json
  schedlab config old-configmap.yaml --config-map kube-system/scheduler --legacy

Exit status: 0 if it printed the configuration; 2 if some input was refused.)";

class ConfigCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"config", "Print the effective scheduler configuration, as v1", kConfigExamples};
    input_.DeclareFiles(usage, /*required=*/false);
    output_.Declare(usage, {"yaml", "json"});
    return usage;
  }

  int Execute() override {
    Diagnostics diagnostics;
    const Run run = input_.Start(diagnostics);
    const Diagnostics found = run.GetResult().diagnostics;
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    // The configuration has no place for diagnostics, so all go to standard error.
    const Output all{"wide"};
    // After an error, the defaults could stand where a file that was not read has a configuration.
    if (HasErrors(diagnostics)) return all.Print(diagnostics, "");
    const std::string json = run.EffectiveConfiguration();
    return all.Print(diagnostics, output_.format == "json" ? json + "\n" : JsonToYaml(json));
  }

 private:
  Input input_;
  Output output_{"yaml"};
};

}  // namespace

std::unique_ptr<Command> NewConfigCommand() { return std::make_unique<ConfigCommand>(); }

}  // namespace schedlab::cli
