#include <fmt/format.h>

#include <filesystem>

#include "answers/check.h"
#include "api/manifest.h"
#include "cli/check_output.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cli/table.h"
#include "cli/write_file.h"
#include "document/parse.h"
#include "suite/files.h"

namespace schedlab::cli {
namespace {

using conformance::FixtureCase;

constexpr const char* kFixturesExamples = R"(Examples:
  schedlab fixtures --filter node_name
  schedlab fixtures --shipped my-fixtures/ --filter taint --junit fixtures.xml
  schedlab fixtures my-fixtures/ --profile scheduler.yaml

Exit status: 0 if every case passed; 1 if one failed; 2 if a file was refused, or there was no case to run.)";

// Beside an installed command, or in the checkout whose build folder holds this one.
std::vector<std::string> ShippedFixtures() {
  for (const char* place : {"../share/schedlab", "../.."}) {
    std::vector<std::string> folders =
        conformance::OwnFixtureFolders((ProgramFolder() / place).lexically_normal().string());
    if (!folders.empty()) return folders;
  }
  throw std::runtime_error("schedlab's own fixtures were not found beside the command");
}

// The case with the profile's documents after its input. Nothing unless it runs a scenario under the default
// profile.
std::optional<FixtureCase> UnderProfile(FixtureCase one, document::Value profile, document::Tree& out) {
  const auto value_of = [&](std::string_view key) {
    return one.own[key].exists() ? one.own[key] : one.defaults[key];
  };
  const document::Value input = value_of("input");
  if (value_of("run").text() != "scenario" || !api::ReadManifest(input).scheduler_configurations.empty())
    return std::nullopt;
  const document::Value copy = out.OpenLike({}, one.own);
  for (const document::Value member : one.own) {
    if (member.key() != "input") out.Copy(member.key(), member);
  }
  out.OpenLike("input", input);
  for (const document::Value list : {input, profile}) {
    for (const document::Value object : list) out.Copy({}, object);
  }
  out.Close();
  out.Close();
  one.own = copy;
  return one;
}

class FixturesCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"fixtures", "Run table-driven tests of scheduling: schedlab's own, or yours",
                kFixturesExamples};
    usage.Add("FILE", &paths_, "Fixtures, or folders of them (default: those that come with schedlab)");
    usage.Add("--shipped", &shipped_, "Run those that come with schedlab as well");
    usage.Add("--filter", &filter_, "Run only the cases that have this in their names", "TEXT");
    usage.Add("--profile", &profile_file_,
              "Run the scenarios under this scheduler configuration, and skip other cases", "FILE");
    usage.Add("--junit", &junit_file_, "Also write JUnit XML to this file", "FILE");
    output_.Declare(usage, {"table", "wide", "junit", "results"});
    return usage;
  }

  int Execute() override {
    if (shipped_ || paths_.empty()) std::ranges::move(ShippedFixtures(), std::back_inserter(paths_));
    Diagnostics& diagnostics = report_.diagnostics;
    if (std::optional<File> file = profile_file_.empty() ? std::nullopt : Load(profile_file_, diagnostics))
      profile_ = document::Parse(std::move(file->name), std::move(file->text), diagnostics);
    if (profile_ && !HasErrors(diagnostics) &&
        api::ReadManifest(profile_->documents()).scheduler_configurations.empty())
      diagnostics.push_back({.code = "usage",
                             .message = "--profile needs a scheduler configuration, and this has none",
                             .position = {profile_->source().name()}});
    if (HasErrors(diagnostics)) return output_.Print(diagnostics, "");
    Sources inputs{{profile_file_}};
    ProgressLine progress("Running cases");
    for (const conformance::FixtureFile& file : conformance::LoadFixtures(paths_)) {
      inputs.paths.push_back(file.path);
      for (Diagnostic problem : file.problems) {
        problem.code = "bad-fixture";
        diagnostics.push_back(std::move(problem));
      }
      for (const conformance::Fixture& fixture : file.fixtures) {
        for (const FixtureCase& one : fixture.cases) RunOne(file.name + "." + one.name, one);
      }
      progress.Show(report_.cases.size(), 0);
    }
    if (report_.cases.empty() && !HasErrors(diagnostics))
      diagnostics.push_back({.code = "nothing-to-check", .message = "there is no case to run"});
    const std::string junit = CheckToJUnit(report_, "schedlab fixtures");
    if (!junit_file_.empty()) WriteFile(junit_file_, junit, inputs, IsXml, diagnostics);
    const std::string text = output_.format == "junit"     ? junit
                             : output_.format == "results" ? lines_
                                                           : lines_ + Totals();
    if (const int status = output_.Print(diagnostics, text)) return status;
    return failed_ > 0 ? kExitFailed : 0;
  }

 private:
  void RunOne(const std::string& name, const FixtureCase& written) {
    if (name.find(filter_) == std::string::npos) return;
    document::Tree tree;
    const std::optional<FixtureCase> one =
        profile_ ? UnderProfile(written, profile_->documents(), tree) : written;
    if (!one) {
      ++skipped_;
      return;
    }
    const conformance::Outcome outcome = RunCase(*one);
    CheckCase& result =
        report_.cases.emplace_back(CheckCase{.name = name, .position = written.own.position()});
    for (const Diagnostic& failure : outcome.failures) {
      result.status = CheckCase::Status::kFailed;
      result.message += (result.message.empty() ? "" : "\n") + conformance::Describe(failure);
    }
    failed_ += outcome.failures.empty() ? 0 : 1;
    if (output_.format == "results") {
      lines_ += fmt::format("{} {}\n", name, outcome.result.ToString());
    } else if (!outcome.failures.empty()) {
      lines_ += fmt::format("{} {}\n{}\n\n", Paint("Failed", Style::kBad), Printable(name),
                            PrintableLines(result.message));
    } else if (output_.wide()) {
      lines_ += fmt::format("{} {}\n", Paint("Passed", Style::kGood), Printable(name));
    }
  }

  std::string Totals() const {
    return fmt::format(
        "{} of {} passed{}.\n", report_.cases.size() - failed_, Count(report_.cases.size(), "case"),
        skipped_ > 0 ? fmt::format(", and {} that cannot take a profile were skipped", skipped_) : "");
  }

  std::vector<std::string> paths_;
  bool shipped_ = false;
  std::string filter_;
  std::string profile_file_;
  std::string junit_file_;
  Output output_;

  std::shared_ptr<const document::Tree> profile_;
  CheckResult report_;
  std::string lines_;
  size_t failed_ = 0;
  size_t skipped_ = 0;
};

}  // namespace

std::unique_ptr<Command> NewFixturesCommand() { return std::make_unique<FixturesCommand>(); }

}  // namespace schedlab::cli
