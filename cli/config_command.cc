#include "cli/config_command.h"

#include <cstdio>

#include "cli/files.h"
#include "cli/run_command.h"
#include "cli/text_output.h"
#include "cli/yaml_output.h"

namespace schedlab::cli {

int ConfigCommand(const ConfigArguments& arguments) {
  Diagnostics diagnostics;
  Workspace workspace;
  workspace.SetFiles(ReadFiles(arguments.paths, diagnostics));
  const Run run(workspace, arguments.options);
  const Diagnostics found = run.GetResult().diagnostics;
  diagnostics.insert(diagnostics.end(), found.begin(), found.end());
  for (const Diagnostic& diagnostic : diagnostics) std::fputs(ToText(diagnostic).c_str(), stderr);
  // After an error, the defaults could stand where a file that was not read has a configuration.
  if (HasErrors(diagnostics)) return kExitRefused;

  const std::string json = run.EffectiveConfiguration();
  const std::string text = arguments.output == "json" ? json : JsonToYaml(json);
  if (std::puts(text.c_str()) == EOF || std::fflush(stdout) != 0) {
    std::perror("schedlab: error: cannot write the configuration");
    return kExitRefused;
  }
  return 0;
}

}  // namespace schedlab::cli
