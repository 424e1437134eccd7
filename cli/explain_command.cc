#include "answers/explain.h"
#include "cli/commands.h"
#include "cli/explain_text.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/patch.h"
#include "cli/terminal.h"

namespace schedlab::cli {
namespace {

constexpr const char* kExplainExamples = R"(Examples:
  schedlab explain report nodes.yaml manifests/ report.yaml
  schedlab explain deployment/web -f dump.json -n shop
  schedlab explain report nodes.yaml manifests/ report.yaml --patch 1 | patch -p0

Exit status: 0 if it explained the pod, even a Pending one; 2 if there is no such pod or fix, if no patch
can make that fix, or if input was refused.)";

class ExplainCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"explain", "Say why a pod is Pending and what would place it, or why it got its node",
                kExplainExamples};
    usage.Add("POD", &pod_, "NAME, NAMESPACE/NAME, or a workload such as deployment/web").required = true;
    input_.DeclareFiles(usage);
    output_.Declare(usage);
    usage.Add("--no-fixes", &no_fixes_,
              "Do not look for fixes, which takes a run of the input for each guess");
    usage.Add("--patch", &patch_, "Print fix number N alone, for git apply or patch -p0", "N");
    input_.DeclareScheduling(usage);
    return usage;
  }

  int Execute() override {
    Diagnostics earlier;
    Run run = input_.Start(earlier);
    Finish(run);
    PodExplanation explanation = ExplainPod(run, pod_);
    if (explanation.pod && IsWaiting(*explanation.pod) && (patch_ || !no_fixes_)) {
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
  std::string pod_;
  Input input_;
  Output output_;
  bool no_fixes_ = false;
  std::optional<uint32_t> patch_;
};

}  // namespace

std::unique_ptr<Command> NewExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace schedlab::cli
