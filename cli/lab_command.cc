#include <fmt/format.h>

#include <filesystem>
#include <mutex>

#include "answers/explain.h"
#include "api/field_error.h"
#include "api/load.h"
#include "cli/commands.h"
#include "cli/explain_text.h"
#include "cli/input.h"
#include "cli/lab_text.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "cli/threads.h"
#include "lab/lab.h"

namespace schedlab::cli {
namespace {

constexpr const char* kLabExamples = R"(Examples:
  schedlab lab examples/policies/gpu-packing.yaml
  schedlab lab nodes.yaml load.yaml --policy bin-packing.yaml --seeds 10
  schedlab lab nodes.yaml load.yaml --sweep nodepool/general:count=3,4,6 -o csv
  schedlab lab nodes.yaml trace.yaml jobs.csv --explain past-6 --at 50m

Exit status: 0 if it ran, whichever policy wins; 2 if input was refused, or a run was stopped.)";

class LabCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"lab", "Play a load under several policies and seeds, and compare the outcomes",
                kLabExamples};
    input_.DeclareFiles(usage);
    usage.Add(
        "--policy", &policies_,
        "Compare the input as given with the input plus this file, in place of the Experiment's policies",
        "FILE");
    usage.Add("--sweep", &question_.sweep, "Play each of these values of one field", "KIND/NAME:FIELD=A,B");
    usage.Add("--seeds", &question_.seeds, "How many seeds to play (default: the Experiment's, or 5)", "N");
    usage.Add("--by", &question_.group_by, "Give the waits for each value of this label of the pods", "KEY");
    usage.Add("--one-thread", &one_thread_, "Play one run at a time, which takes less memory");
    usage.Add("--at", &at_, "With --explain: the moment, counted from the beginning of the loads", "TIME");
    usage.Add("--explain", &pod_, "Only explain this pod, under the first seed", "POD").needs = "--at";
    usage.Add("--of", &variant_, "With --explain: the column of the table (default: the first)", "NAME")
        .needs = "--explain";
    output_.Declare(usage, {"table", "wide", "json", "yaml", "csv"});
    usage.Add("--seed", &input_.options.seed, "The first of the seeds (default: the Scenario's, or 1)", "N");
    return usage;
  }

  int Execute() override {
    Diagnostics earlier;
    const Workspace workspace = input_.Load(earlier);
    for (const std::string& path : policies_) {
      LabPolicyFiles& policy = question_.policies.emplace_back(LabPolicyFiles{PolicyName(path)});
      policy.files.SetFiles(ReadFiles({path}, input_.options, input_.sources, earlier));
    }
    if (pod_.empty() && !at_.empty())
      earlier.push_back({.code = "bad-question", .message = "--at goes with --explain"});
    if (HasErrors(earlier)) return Print({}, earlier);
    Lab lab(workspace, input_.options, question_);
    if (!pod_.empty()) return Explain(lab, earlier);
    Play(lab);
    return Print(lab.Report(), earlier);
  }

 private:
  // The file's name without its ending, unless another policy has that too.
  std::string PolicyName(const std::string& path) const {
    const auto stem_of = [](const std::string& one) { return std::filesystem::path(one).stem().string(); };
    return AsUtf8(stem_of(path).empty() || std::ranges::count(policies_, stem_of(path), stem_of) > 1
                      ? path
                      : stem_of(path));
  }

  void Play(Lab& lab) const {
    ProgressLine progress("Playing the load, in percent");
    std::mutex showing;
    lab.Finish(one_thread_ ? OneByOne : OnThreads, [&](size_t done, size_t total) {
      const std::scoped_lock lock(showing);
      progress.Show(100 * done / total, 100);
      return true;
    });
  }

  int Print(LabReport report, const Diagnostics& earlier) const {
    return output_.Print(report, earlier, [&](const LabReport& whole, bool wide) {
      return output_.format == "csv" ? AsUtf8(ToCsv(whole)) : LabToText(whole, wide);
    });
  }

  int Explain(const Lab& lab, Diagnostics earlier) const {
    const LabReport report = lab.Report();
    if (report.variants.empty()) return Print(report, earlier);
    const auto variant = variant_.empty() ? report.variants.begin()
                                          : std::ranges::find(report.variants, variant_, &LabVariant::name);
    const std::optional<api::Duration> time = api::ParseLongDuration(at_);
    const auto refuse = [&](std::string why) {
      earlier.push_back({.code = "bad-question", .message = std::move(why)});
      return output_.Print(earlier, "");
    };
    if (variant == report.variants.end())
      return refuse("no policy or value is called " + api::Quote(variant_));
    if (!time || time->nanoseconds < 0) return refuse("--at takes a time such as 90s, 9h30m or 2d");
    if (output_.format == "csv") return refuse("an explanation cannot be printed as CSV");
    const std::optional<Run> run =
        lab.At(variant - report.variants.begin(), report.seeds[0], time->nanoseconds / 1'000'000'000,
               ProgressLine("Playing the load, in seconds").Callback());
    PodExplanation explanation = ExplainPod(*run, pod_);
    return output_.Print(explanation, earlier, ExplanationToText);
  }

  Input input_;
  Output output_;
  LabQuestion question_;
  std::vector<std::string> policies_;
  bool one_thread_ = false;
  std::string pod_;
  std::string at_;
  std::string variant_;
};

}  // namespace

std::unique_ptr<Command> NewLabCommand() { return std::make_unique<LabCommand>(); }

}  // namespace schedlab::cli
