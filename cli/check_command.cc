#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "answers/check.h"
#include "api/manifest.h"
#include "cli/check_output.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "cli/write_file.h"

namespace schedlab::cli {
namespace {

constexpr const char* kCheckExamples = R"(Examples:
  schedlab check nodes.yaml manifests/
  schedlab check nodes.yaml manifests/ scenario.yaml --seeds 20
  schedlab check manifests/ --live
  schedlab check --baseline cluster.json manifests/ -o github --junit report.xml

Exit status: 0 if it passed; 1 if a pod does not run, a rollout stalls, a drain is blocked or an expectation
is not met; 2 if input was refused, or there was nothing to check; 3 if nothing failed, but a case is
Unknown, as it hangs on something that is not modelled or not in the input.)";

// Each doubt becomes an error, in place of its warning if it has one.
void Refuse(const Diagnostics& doubts, Diagnostics& diagnostics) {
  for (const Diagnostic& doubt : doubts) {
    std::erase_if(diagnostics, [&](const Diagnostic& one) {
      return one.code == doubt.code && one.position.file == doubt.position.file;
    });
    diagnostics.push_back(doubt);
    diagnostics.back().severity = Severity::kError;
  }
}

// A folder may hold a file of the baseline, or a copy of its dump. To apply one again could undo the change.
bool Repeats(const File& file, const File& given, const Workspace& baseline) {
  if (file.text != given.text) return false;
  const auto is_stored = [](const api::DecodedObject& one) {
    return api::MetadataOf(one.object).IsFromCluster();
  };
  std::error_code not_on_disk;
  return std::filesystem::equivalent(given.name, file.name, not_on_disk) ||
         std::ranges::any_of(baseline.manifests(), [&](const auto& one) {
           return one->source().name() == given.name && std::ranges::any_of(one->objects, is_stored);
         });
}

class CheckCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"check", "Fail unless every pod runs, or does as a Scenario expects", kCheckExamples};
    input_.DeclareFiles(usage);
    output_.Declare(usage, {"table", "wide", "json", "yaml", "junit", "github"});
    usage.Add("--junit", &junit_file_, "Also write JUnit XML to this file", "FILE");
    usage.Add("--seeds", &check_.seeds, "Run this many times, each with the next seed", "N");
    usage.Add("--baseline", &baseline_paths_,
              "Apply the files to this cluster, and fail only on what they make worse", "DUMP");
    usage.Add("--allow-unknown", &check_.allow_unknown, "Pass even if a case is Unknown");
    input_.DeclareScheduling(usage);
    return usage;
  }

  int Execute() override {
    Diagnostics unreadable;
    CheckResult result = Answer(unreadable);
    // What could not be read is why there is nothing.
    if (HasErrors(unreadable))
      std::erase_if(result.diagnostics, [](const Diagnostic& one) { return one.code == "nothing-to-check"; });
    result.diagnostics.insert(result.diagnostics.begin(), unreadable.begin(), unreadable.end());
    if (!junit_file_.empty())
      WriteFile(junit_file_, CheckToJUnit(result), input_.sources, IsXml, result.diagnostics);
    if (Print(result) != 0 || HasErrors(result.diagnostics)) return kExitRefused;
    if (result.Has(CheckCase::Status::kFailed)) return kExitFailed;
    return result.Passed() ? 0 : kExitUnknown;
  }

 private:
  CheckResult Answer(Diagnostics& unreadable) {
    Sources& sources = input_.sources;
    Workspace workspace;
    std::vector<File> files = input_.ReadWithCluster(baseline_paths_, unreadable);
    if (!baseline_paths_.empty() || input_.is_live) {
      SetFiles(workspace, files);
      check_.baseline = workspace;
    }
    // A support bundle has the errors of what it could not collect.
    std::erase_if(sources.doubts, [](const Diagnostic& one) { return one.code == "not-an-object"; });
    const auto baseline_size = std::ssize(files);
    for (File& file : ReadFiles(input_.paths, input_.options, sources, unreadable)) {
      const auto is_repeated = [&](const File& given) { return Repeats(file, given, workspace); };
      if (std::none_of(files.begin(), files.begin() + baseline_size, is_repeated))
        files.push_back(std::move(file));
    }
    SetFiles(workspace, std::move(files));
    Refuse(sources.doubts, unreadable);
    input_.CheckChartWasRead(unreadable);
    ProgressLine progress("Checking seeds");
    return *Check(workspace, input_.Options(), check_, progress.Callback());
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
