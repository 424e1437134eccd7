#include <algorithm>
#include <chrono>

#include "cli/commands.h"
#include "cli/explained_run.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "cli/text_output.h"
#include "cli/write_file.h"

namespace schedlab::cli {
namespace {

constexpr const char* kRunExamples = R"(Examples:
  schedlab run nodes.yaml pods.yaml
  schedlab run -f nodes.yaml -f manifests/ --explain
  schedlab run dump.json steps.yaml --events -o wide
  schedlab run --live -o json

Exit status: 0 if it ran, even if pods stay Pending; 2 if input was refused.)";

int64_t Now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool IsMetrics(std::string_view text) { return text.starts_with("# HELP scheduler_"); }

class RunCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"run", "Schedule the pods that have no node, and print where they go", kRunExamples};
    input_.DeclareFiles(usage);
    output_.Declare(usage);
    usage.Add("--explain", &explain_, "Give every node's verdict and scores for each pod");
    usage.Add("--events", &events_, "List what happened, in order");
    input_.DeclareScheduling(usage);
    usage
        .Add("--call-extender-binds", &input_.options.extender_binds,
             "Also ask them to bind, which changes the cluster that they work for")
        .needs = "--call-extenders";
    usage.Add("--metrics", &metrics_file_, "Write the scheduler's metrics to this file, as Prometheus text",
              "FILE");
    return usage;
  }

  int Execute() override {
    Diagnostics unreadable;
    if (!metrics_file_.empty()) input_.options.metrics_clock = Now;
    Run& run = run_.emplace(input_.Start(unreadable));
    Finish(run);
    if (output_.format == "json" && !explain_) return PrintJson(run, unreadable);
    Result& result = result_ = run.GetResult();
    AddExtras(run, result);
    return explain_ ? PrintExplained(run, result, unreadable, output_)
                    : output_.Print(result, unreadable, ResultToText);
  }

 private:
  void AddExtras(const Run& run, Result& result) {
    if (events_) result.events = run.Events();
    if (!metrics_file_.empty())
      WriteFile(metrics_file_, run.Metrics(), input_.sources, IsMetrics, result.diagnostics);
  }

  int PrintJson(const Run& run, const Diagnostics& earlier) {
    int status = 0;
    std::vector<std::string> pieces = run.ResultAsJson([&](Result& result) {
      AddExtras(run, result);
      result.diagnostics.insert(result.diagnostics.begin(), earlier.begin(), earlier.end());
      status = output_.Print(result.diagnostics, {});
    });
    pieces.back() += '\n';
    const auto print = [](std::string& piece) { return PrintMore(AsUtf8(std::move(piece))); };
    return std::ranges::all_of(pieces, print) ? status : kExitRefused;
  }

  Input input_;
  Output output_;
  // Members, which the process leaves to the system.
  std::optional<Run> run_;
  Result result_;
  bool explain_ = false;
  bool events_ = false;
  std::string metrics_file_;
};

}  // namespace

std::unique_ptr<Command> NewRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace schedlab::cli
