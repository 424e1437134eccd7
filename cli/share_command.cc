#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "api/names.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/links.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "cli/write_file.h"
#include "result/json.h"
#include "share/share.h"

namespace schedlab::cli {
namespace {

constexpr const char* kShareExamples = R"(Examples:
  schedlab share nodes.yaml pods.yaml
  schedlab share manifests/ --page https://example.com/schedlab/ -o markdown
  schedlab share --live --only deployment/web --hide names
  schedlab share dump.json --hide names --save scenario.json

Any command takes the link, or the saved file, in place of a FILE. Nothing is uploaded: the link holds it all.

Exit status: 0 if it was made, even if hiding changes the outcome; 2 if input was refused, or no link can hold it.)";

class ShareCommand : public Command {
 public:
  Usage Declare() override {
    const char* page = std::getenv("SCHEDLAB_PAGE");
    page_ = page != nullptr && *page != '\0' ? page : fmt::format("http://127.0.0.1:{}/", kDefaultPort);
    output_.format = "link";

    Usage usage{"share", "Make a link that reproduces the result, with what may be secret hidden",
                kShareExamples};
    input_.DeclareFiles(usage);
    input_.DeclareSeed(usage);
    usage.Add("--hide", &hide_, "What to hide; names means secrets too", "WHAT").choices = {
        "secrets", "names", "nothing"};
    usage.Add("--select", &pod_, "The pod that the page is to show", "[NAMESPACE/]POD");
    usage.Add("--only", &only_, "Share just what this pod's explanation needs", "POD");
    usage.Add("--page", &page_, "The playground's address, also read from SCHEDLAB_PAGE", "URL");
    usage.Add("--save", &file_, "Write a shared file instead of a link", "FILE");
    output_.Declare(usage, {"link", "markdown"});
    return usage;
  }

  int Execute() override {
    Diagnostics diagnostics;
    if (!page_.starts_with("http://") && !page_.starts_with("https://"))
      diagnostics.push_back(
          {.code = "usage", .message = "the page's address must start with https:// or http://"});
    if (!only_.empty() && !pod_.empty())
      diagnostics.push_back(
          {.code = "usage", .message = "--only selects its pod, so it goes without --select"});
    input_.namespace_hint = NamespaceInQuery(only_);
    Run run = input_.Start(diagnostics);
    if (HasErrors(diagnostics)) return output_.Print(diagnostics, "");
    Finish(run);
    const ShareOptions options{ChosenHiding(), SelectedPod(run, diagnostics), only_};
    if (HasErrors(diagnostics)) return output_.Print(diagnostics, "");

    // Input with an error is worth sharing too.
    for (Diagnostic& one : run.GetResult().diagnostics) {
      if (one.severity == Severity::kError) diagnostics.push_back(std::move(one));
    }
    const Share share =
        *MakeShare(std::move(run), options,
                   ProgressLine(only_.empty() ? "Running the hidden form" : "Cutting down, runs").Callback());
    if (HasErrors(share.diagnostics)) return output_.Print(share.diagnostics, "");
    if (!share.cut.empty()) diagnostics.push_back({Severity::kNote, "cut-down", share.cut});
    if (const std::string hidden = ToString(share.hidden); !hidden.empty())
      diagnostics.push_back({Severity::kNote, "hidden", hidden});
    for (const std::string& difference : share.differences)
      diagnostics.push_back({Severity::kWarning, "outcome-differs", "in the shared form: " + difference});

    const std::string link = Deliver(ToJson(share.scenario), diagnostics);
    if (output_.format == "markdown")
      return output_.Print(diagnostics, PrintableLines(ToMarkdown(share.result, link)));
    return output_.Print(diagnostics, link.empty() ? "" : link + "\n");
  }

 private:
  Hide ChosenHiding() const {
    if (hide_ == "nothing") return Hide::kNothing;
    return hide_ == "names" ? Hide::kSecretsAndNames : Hide::kSecrets;
  }

  std::string SelectedPod(const Run& run, Diagnostics& diagnostics) const {
    if (pod_.empty()) return {};
    const std::vector<std::string> parts = api::Split(pod_, "/");
    const std::string home = parts.size() > 1 ? parts[0] : run.options().default_namespace;
    if (parts.size() > 2 || !run.Explain(home, parts.back())) {
      diagnostics.push_back(
          {.code = "usage",
           .message = fmt::format("the result has no pod {} in namespace {}", parts.back(), home)});
    }
    return home + "/" + parts.back();
  }

  // The link, if one is wanted and possible.
  std::string Deliver(const std::string& shared_file, Diagnostics& diagnostics) const {
    if (!file_.empty()) {
      WriteFile(file_, shared_file + "\n", input_.sources, IsSharedFile, diagnostics);
      return {};
    }
    const std::optional<std::string> link = MakeLink(page_, shared_file);
    const std::string_view offer =
        only_.empty() ? "--only POD shares just what one pod needs, and --save FILE writes a file instead"
                      : "--save FILE writes a file instead, which the command and the page open";
    if (!link) {
      diagnostics.push_back(
          {.code = "link-too-long", .message = fmt::format("no link can hold this much; {}", offer)});
    } else if (link->size() > kLongLink) {
      diagnostics.push_back(
          {Severity::kWarning, "link-too-long",
           fmt::format("the link has {} characters, and chat tools may cut it; {}", link->size(), offer)});
    }
    return link.value_or("");
  }

  Input input_;
  Output output_;
  std::string hide_ = "secrets";
  std::string pod_;
  std::string only_;
  std::string page_;
  std::string file_;
};

}  // namespace

std::unique_ptr<Command> NewShareCommand() { return std::make_unique<ShareCommand>(); }

}  // namespace schedlab::cli
