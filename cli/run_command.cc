#include "cli/run_command.h"

#include <chrono>
#include <cstdio>

#include "cli/files.h"
#include "cli/http_transport.h"
#include "cli/text_output.h"
#include "cli/yaml_output.h"

namespace schedlab::cli {
namespace {

bool Print(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

int64_t Now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string Render(const Result& result, std::string_view output) {
  if (output == "table") return ToText(result);
  return (output == "json" ? ToJson(result) : JsonToYaml(ToJson(result))) + "\n";
}

}  // namespace

int RunCommand(const RunArguments& arguments) {
  Diagnostics unreadable;
  Workspace workspace;
  workspace.SetFiles(ReadFiles(arguments.paths, unreadable));
  RunOptions options = arguments.options;
  if (!arguments.metrics_file.empty()) options.metrics_clock = Now;
  if (arguments.call_extenders) options.extender_transport = NewHttpTransport();
  Run run(workspace, options);
  run.Finish();
  Result result = run.GetResult(arguments.explain);
  result.diagnostics.insert(result.diagnostics.begin(), unreadable.begin(), unreadable.end());

  if (!arguments.metrics_file.empty()) WriteFile(arguments.metrics_file, run.Metrics(), result.diagnostics);

  // JSON and YAML hold the diagnostics, but an error should be seen even when they go to a file.
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (arguments.output == "table" || diagnostic.severity == Severity::kError)
      Print(stderr, ToText(diagnostic));
  }
  if (!Print(stdout, Render(result, arguments.output))) {
    std::perror("schedlab: error: cannot write the result");
    return kExitRefused;
  }
  return HasErrors(result.diagnostics) ? kExitRefused : 0;
}

}  // namespace schedlab::cli
