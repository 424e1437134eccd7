#include <fmt/format.h>

#include <filesystem>

#include "answers/explain.h"
#include "cli/commands.h"
#include "cli/explain_text.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/patch.h"
#include "cli/terminal.h"
#include "cli/waiting_text.h"
#include "document/text.h"
#include "share/link.h"

namespace schedlab::cli {
namespace {

constexpr const char* kExplainExamples = R"(Examples:
  schedlab explain --live
  schedlab explain deployment/web --live
  schedlab explain report nodes.yaml manifests/ report.yaml
  schedlab explain deployment/web -f dump.json -n shop
  schedlab explain report nodes.yaml manifests/ report.yaml --patch 1 | patch -p0

Without a POD it explains all that waits, grouped by cause.

Exit status: 0 if it explained the pod, even a Pending one; 2 if there is no such pod or fix, if no patch
can make that fix, or if input was refused.)";

class ExplainCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"explain", "Say why a pod is Pending and what would place it, or why it got its node",
                kExplainExamples};
    usage.Add("POD", &pod_, "NAME, NAMESPACE/NAME, or a workload such as deployment/web");
    input_.DeclareFiles(usage, /*required=*/false);
    output_.Declare(usage);
    usage.Add("--no-fixes", &no_fixes_,
              "Do not look for fixes, which takes a run of the input for each guess");
    usage.Add("--patch", &patch_, "Print fix number N alone, for git apply or patch -p0", "N");
    input_.DeclareScheduling(usage);
    return usage;
  }

  int Execute() override {
    Diagnostics earlier;
    if (NamesFile()) input_.paths.insert(input_.paths.begin(), std::exchange(pod_, ""));
    if (input_.paths.empty() && !input_.is_live)
      return output_.Print(
          {{.code = "usage", .message = "give a FILE, or --live for the cluster that kubectl reaches"}}, "");
    input_.namespace_hint = NamespaceInQuery(pod_);
    Run& run = run_.emplace(input_.Start(earlier));
    Finish(run);
    if (pod_.empty()) return ExplainAll(run, earlier);
    PodExplanation explanation = ExplainPod(run, pod_);
    if (std::error_code absent; !explanation.pod && std::filesystem::is_directory(pod_, absent)) {
      explanation.diagnostics.back().message += fmt::format("; for the folder, write {}/", pod_);
    }
    if (explanation.needs_fix && (patch_ || !no_fixes_)) {
      ProgressLine progress("Trying fixes");
      explanation.fixes = FindFixes(run, pod_, progress.Callback());
    }
    if (!patch_) return output_.Print(explanation, earlier, ExplanationToText);

    earlier.insert(earlier.end(), explanation.diagnostics.begin(), explanation.diagnostics.end());
    const std::vector<Fix> fixes = explanation.fixes.value_or(Fixes()).fixes;
    if (*patch_ >= 1 && *patch_ <= fixes.size()) {
      const std::string patch = MakePatch(run, fixes[*patch_ - 1].edits, input_.sources, earlier);
      return output_.Print(earlier, patch);
    }
    if (explanation.pod) {
      earlier.push_back({.code = "unknown-fix",
                         .message = "there is no fix " + std::to_string(*patch_) + ": " +
                                    explanation.pod->name + " has " +
                                    (fixes.empty() ? "none" : std::to_string(fixes.size()))});
    }
    return output_.Print(earlier, "");
  }

 private:
  // A folder may share its name with a workload, and then the workload is meant.
  bool NamesFile() const {
    std::error_code absent;
    if (pod_ == "-" || IsLink(pod_)) return true;
    const std::filesystem::file_status status = std::filesystem::status(pod_, absent);
    const bool is_like_path = pod_.starts_with('.') || pod_.starts_with('/') || pod_.ends_with('/');
    const bool has_ending =
        document::IsOneOf(std::filesystem::path(pod_).extension().string(), ".yaml .yml .json .gz .txt");
    const bool is_alone = input_.paths.empty() && !input_.is_live;
    return is_like_path || (has_ending && (exists(status) || is_alone)) || (exists(status) && is_alone);
  }

  int ExplainAll(const Run& run, Diagnostics& earlier) const {
    if (patch_) return output_.Print({{.code = "usage", .message = "--patch needs a POD"}}, "");
    WaitingQuestion question;
    if (no_fixes_ || output_.wide()) question.groups_with_fixes = no_fixes_ ? 0 : SIZE_MAX;
    Waiting waiting = *ExplainWaiting(run, question, ProgressLine("Explaining").Callback());
    return output_.Print(waiting, earlier, WaitingToText);
  }

  std::string pod_;
  Input input_;
  Output output_;
  std::optional<Run> run_;  // A member, which the process leaves to the system.
  bool no_fixes_ = false;
  std::optional<uint32_t> patch_;
};

}  // namespace

std::unique_ptr<Command> NewExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace schedlab::cli
