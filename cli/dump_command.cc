#include <sys/stat.h>
#include <unistd.h>

#include "api/dump_report.h"
#include "api/manifest.h"
#include "cli/commands.h"
#include "cli/compression.h"
#include "cli/live.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cli/threads.h"
#include "cli/write_file.h"
#include "document/parse.h"
#include "document/text.h"
#include "document/yaml_writer.h"
#include "share/share.h"

namespace schedlab::cli {
namespace {

constexpr const char* kDumpExamples = R"(Examples:
  schedlab dump today.json
  schedlab dump --context staging staging.json.gz
  schedlab dump --hide names > to-post.json

It runs only `kubectl get`, and never asks for Secrets. Any command takes the file in place of --live.

Exit status: 0 if it was saved; 2 if kubectl is missing or has failed, or the file cannot be written.)";

bool IsOwnDump(std::string_view text) { return document::Has(text.substr(0, 200), api::kDumpReportKind); }

class DumpCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"dump", "Save all of a live cluster that bears on scheduling", kDumpExamples};
    usage.Add("FILE", &file_, "Where to save it, readable by you alone (default: standard output)");
    usage.Add("--hide", &hide_, "Hide secrets, or with `names` those too, so that it can be posted", "[WHAT]")
        .implied = "secrets";
    usage.Add("-n,--namespace", &namespace_,
              "The namespace to read where others are forbidden (default: the context's)", "NAME");
    live_.Declare(usage, "");
    return usage;
  }

  int Execute() override {
    Diagnostics diagnostics;
    // In `--hide FILE` the parser takes the file for the flag's value.
    if (file_.empty() && hide_.find_first_of("./") != std::string::npos)
      file_ = std::exchange(hide_, "secrets");
    if (!hide_.empty() && hide_ != "secrets" && hide_ != "names")
      return Refuse("--hide takes secrets or names");
    if (file_ == "-") file_.clear();
    if (file_.empty() && IsTerminal(STDOUT_FILENO))
      return Refuse("name a file to save it in, such as dump.json");

    Workspace workspace;
    workspace.SetFiles({live_.Fetch(namespace_, diagnostics)}, OnThreads);
    const api::Manifest& manifest = *workspace.manifests()[0];
    for (const Diagnostic& one : manifest.diagnostics) {
      if (one.code == "left-out" || one.severity == Severity::kError) diagnostics.push_back(one);
    }
    std::string text = hide_.empty() ? std::string(manifest.source().text()) : Hidden(workspace, diagnostics);
    if (file_.ends_with(".gz")) text = Deflate(text, Format::kGzip);
    if (!file_.empty()) {
      WriteFile(file_, text, {}, IsOwnDump, diagnostics, Readers::kOwner);
      return Output().Print(diagnostics, "");
    }
    if (struct stat out{}; fstat(STDOUT_FILENO, &out) == 0 && S_ISREG(out.st_mode))
      fchmod(STDOUT_FILENO, S_IRUSR | S_IWUSR);
    return Output().Print(diagnostics, text);
  }

 private:
  static int Refuse(std::string why) {
    return Output().Print({{.code = "usage", .message = std::move(why)}}, "");
  }

  // Hiding gives what it has kept of an autoscaler as a second file.
  std::string Hidden(const Workspace& workspace, Diagnostics& diagnostics) const {
    const Share share =
        *MakeShare(Run(workspace, {}), {hide_ == "names" ? Hide::kSecretsAndNames : Hide::kSecrets});
    if (const std::string hidden = ToString(share.hidden); !hidden.empty())
      diagnostics.push_back({Severity::kNote, "hidden", hidden});
    for (const std::string& difference : share.differences)
      diagnostics.push_back({Severity::kWarning, "outcome-differs", "in the hidden form: " + difference});
    std::vector<std::string> objects;
    for (const File& file : share.scenario.files) {
      Diagnostics none;
      const auto tree = document::Parse({}, file.text, none);
      for (const document::Value value : tree->documents()) {
        for (const document::Value item : value["items"])
          objects.push_back(document::YamlStyle{.json = true, .step = 1}.Spread(item, 0));
        if (!value["items"].exists())
          objects.push_back(document::YamlStyle{.json = true, .step = 1}.Spread(value, 0));
      }
    }
    return AsList({objects.begin(), objects.end()});
  }

  Live live_;
  std::string file_;
  std::string hide_;
  std::string namespace_;
};

}  // namespace

std::unique_ptr<Command> NewDumpCommand() { return std::make_unique<DumpCommand>(); }

}  // namespace schedlab::cli
