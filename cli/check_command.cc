#include <algorithm>
#include <iterator>
#include <utility>

#include "answers/check.h"
#include "cli/check_output.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "cli/threads.h"
#include "cli/write_file.h"

namespace schedlab::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  schedlab check nodes.yaml manifests/
  schedlab check nodes.yaml manifests/ scenario.yaml --seeds 20
  schedlab check --baseline cluster.json manifests/ -o github --junit report.xml

Exit status: 0 if it passed; 1 if an expectation failed or, where there is none, a pod does not run or a
rollout stalls; 2 if input was refused.)";

class CheckCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"check", "Fail unless a Scenario's expectations hold or, without any, every pod runs",
                kExamples};
    input_.DeclareFiles(usage);
    output_.Declare(usage, {"table", "wide", "json", "yaml", "junit", "github"});
    usage.Add("--junit", &junit_file_, "Also write JUnit XML to this file", "FILE");
    usage.Add("--seeds", &check_.seeds, "Run this many times, each with the next seed", "N");
    usage.Add("--baseline", &baseline_paths_,
              "Apply the files to this cluster, and fail only on what they make worse", "DUMP");
    input_.DeclareScheduling(usage);
    return usage;
  }

  int Execute() override {
    Diagnostics unreadable;
    CheckResult result = Answer(unreadable);
    result.diagnostics.insert(result.diagnostics.begin(), unreadable.begin(), unreadable.end());
    if (!junit_file_.empty()) WriteFile(junit_file_, CheckToJUnit(result), result.diagnostics);
    if (Print(result) != 0 || HasErrors(result.diagnostics)) return kExitRefused;
    return result.Passed() ? 0 : kExitFailed;
  }

 private:
  CheckResult Answer(Diagnostics& unreadable) {
    Workspace workspace;
    std::vector<File> files = ReadFiles(baseline_paths_, input_.options, unreadable);
    if (!baseline_paths_.empty()) {
      workspace.SetFiles(files, OnThreads);
      check_.baseline = workspace;
    }
    // A folder may hold the dump too, which would undo the manifests that come before it.
    std::vector<File> change = ReadFiles(input_.paths, input_.options, unreadable);
    std::erase_if(change,
                  [&](const File& file) { return std::ranges::count(files, file.text, &File::text) > 0; });
    const bool only_baseline = change.empty() && !baseline_paths_.empty();
    std::ranges::move(change, std::back_inserter(files));
    workspace.SetFiles(std::move(files), OnThreads);
    ProgressLine progress("Checking seeds");
    CheckResult result = *Check(workspace, input_.Options(), check_, progress.Callback());
    if (only_baseline && !result.cases.empty() && !HasErrors(unreadable) && result.Passed()) {
      result.diagnostics.push_back(
          {Severity::kWarning, "nothing-to-check",
           "this check passes without testing anything: the files hold only the baseline"});
    }
    return result;
  }

  int Print(CheckResult& result) const {
    if (output_.format == "github") return output_.Print({}, CheckToGitHub(result));
    if (output_.format == "junit") return output_.Print(result.diagnostics, CheckToJUnit(result));
    return output_.Print(result, {}, CheckToText);
  }

  Input input_;
  Output output_;
  CheckOptions check_;
  std::vector<std::string> baseline_paths_;
  std::string junit_file_;
};

}  // namespace

std::unique_ptr<Command> NewCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace schedlab::cli
