#include "cli/live.h"

#include <fmt/format.h>

#include <mutex>
#include <stdexcept>

#include "api/dump_report.h"
#include "api/forms.h"
#include "cli/characters.h"
#include "cli/process.h"
#include "cli/terminal.h"
#include "cli/threads.h"
#include "document/text.h"

namespace schedlab::cli {
namespace {

using document::Has;

struct Listing {
  enum class Outcome : uint8_t { kRead, kReadInNamespace, kForbidden, kAbsent };

  Outcome outcome = Outcome::kRead;
  std::string json;
};

// kubectl's exit status is 1 whatever has failed, so only its words tell these apart.
bool IsForbidden(const ProgramRun& run) { return Has(run.errors, "(Forbidden)"); }
bool IsAbsent(const ProgramRun& run) {
  return Has(run.errors, "doesn't have a resource type") || Has(run.errors, "(NotFound)");
}

// What stands between `before` and the next of the characters `after`.
std::string Between(std::string_view text, std::string_view before, std::string_view after) {
  const size_t at = text.find(before);
  text.remove_prefix(at == document::kNone ? text.size() : at + before.size());
  return std::string(text.substr(0, text.find_first_of(after)));
}

class Kubectl {
 public:
  explicit Kubectl(const Live& live) : live_(live) {}

  // The only way in which kubectl is run.
  ProgramRun Get(const std::vector<std::string>& words) const {
    std::vector<std::string> arguments = {"kubectl", "get"};
    arguments.insert(arguments.end(), words.begin(), words.end());
    if (!live_.context.empty()) arguments.push_back("--context=" + live_.context);
    if (!live_.kubeconfig.empty()) arguments.push_back("--kubeconfig=" + live_.kubeconfig);
    std::optional<ProgramRun> run = RunProgram(arguments);
    if (!run)
      throw std::runtime_error(
          "there is no kubectl on the PATH, and schedlab reads a cluster only through that");
    if (run->status == 0 || IsForbidden(*run) || IsAbsent(*run)) return *std::move(run);
    // Its log of each retry comes before the cause.
    std::string_view last =
        std::string_view(run->errors).substr(0, run->errors.find_last_not_of(document::kSpace) + 1);
    last.remove_prefix(last.rfind('\n') + 1);
    throw std::runtime_error(fmt::format("`kubectl get {}` has failed: {}", words[0], Printable(last)));
  }

  // It names the context's namespace, whether it finds nothing there or may not look. It also goes first and
  // alone, so that the user logs in once.
  std::string AskNamespace() const {
    const std::string said = Get({"pods", "--field-selector=metadata.name=."}).errors;
    const std::string name =
        Between(said, "No resources found in ", " ") + Between(said, "in the namespace \"", "\"");
    return api::IsName(name) ? name : "";
  }

  Listing List(std::vector<std::string> words) const {
    words.insert(words.end(), {"-o", "json", "--show-managed-fields"});
    ProgramRun run = Get(words);
    if (run.status == 0) return {Listing::Outcome::kRead, std::move(run.output)};
    return {IsForbidden(run) ? Listing::Outcome::kForbidden : Listing::Outcome::kAbsent};
  }

  Listing List(const api::Kind& kind, const std::string& home) const {
    const size_t slash = kind.api_version.find('/');
    const std::string resource =
        kind.Plural() +
        (slash == document::kNone ? "" : fmt::format(".{}", kind.api_version.substr(0, slash)));
    Listing listing = List({resource, "-A"});
    if (listing.outcome != Listing::Outcome::kForbidden || home.empty() ||
        (!kind.namespaced && kind.name != "Namespace"))
      return listing;
    listing = List({resource, kind.namespaced ? "--namespace=" + home : home});
    listing.outcome = listing.outcome == Listing::Outcome::kRead ? Listing::Outcome::kReadInNamespace
                                                                 : Listing::Outcome::kForbidden;
    return listing;
  }

 private:
  const Live& live_;
};

// What is not in the table of kinds: the autoscalers' objects, and those in which providers keep their
// schedulers' settings.
std::vector<std::vector<std::string>> ExtrasFor(std::string_view nodes) {
  std::vector<std::vector<std::string>> extras = {
      {"configmaps", "cluster-autoscaler-status", "cluster-autoscaler-priority-expander",
       "--namespace=kube-system", "--ignore-not-found"},
      {"nodepools.karpenter.sh"}};
  if (Has(nodes, "openshift.io/")) extras.push_back({"schedulers.config.openshift.io"});
  if (Has(nodes, "kubernetes.azure.com/")) extras.push_back({"schedulerconfigurations.aks.azure.com"});
  return extras;
}

// Without their brackets. For one name kubectl prints no list.
std::string_view ItemsOf(std::string_view json) {
  if (Has(json.substr(0, 100), "\"items\"")) {
    json = json.substr(0, json.rfind(']'));
    json.remove_prefix(json.find('[') + 1);
  }
  return json.substr(0, json.find_last_not_of(document::kSpace) + 1);
}

}  // namespace

void Live::Declare(Usage& usage, const std::string& needs) {
  usage.Add("--context", &context, "kubectl's context", "NAME").needs = needs;
  usage.Add("--kubeconfig", &kubeconfig, "kubectl's configuration", "FILE").needs = needs;
}

std::string AsList(const std::vector<std::string_view>& items) {
  std::string list = "{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n";
  const size_t start = list.size();
  for (const std::string_view some : items) {
    if (!some.empty()) list.append(list.size() > start ? "," : "").append(some);
  }
  return list += "\n    ],\n    \"kind\": \"List\"\n}\n";
}

File Live::Fetch(std::string namespace_name, Diagnostics& diagnostics) const {
  if (!api::IsName(namespace_name))
    throw std::runtime_error("that is not the name of a namespace: " + Printable(namespace_name));
  const Kubectl kubectl(*this);
  if (std::string own = kubectl.AskNamespace(); namespace_name.empty()) namespace_name = std::move(own);
  const std::vector<api::Kind>& kinds = api::Kinds();
  std::vector<Listing> listings(kinds.size());
  ProgressLine progress("Reading the cluster, kinds");
  std::mutex showing;
  size_t done = 0;
  OnThreads(kinds.size(), [&](size_t i) {
    listings[i] = kubectl.List(kinds[i], namespace_name);
    const std::scoped_lock lock(showing);
    progress.Show(++done, kinds.size());
  });

  api::DumpReport report{namespace_name};
  for (size_t i = 0; i < kinds.size(); ++i) {
    const std::array<std::vector<std::string>*, 4> lists = {nullptr, &report.in_one_namespace,
                                                            &report.forbidden, &report.absent};
    if (std::vector<std::string>* list = lists.at(static_cast<size_t>(listings[i].outcome)))
      list->emplace_back(kinds[i].name);
  }
  if (report.Lacks("Node") && report.Lacks("Pod"))
    throw std::runtime_error(
        fmt::format("this user may list neither nodes nor the pods of the namespace \"{}\"; -n names another",
                    namespace_name));
  const auto nodes = static_cast<size_t>(api::FindKind("Node") - kinds.data());
  for (const std::vector<std::string>& words :
       report.Lacks("Node") ? std::vector<std::vector<std::string>>() : ExtrasFor(listings[nodes].json)) {
    if (listings.emplace_back(kubectl.List(words)).outcome != Listing::Outcome::kForbidden) continue;
    diagnostics.push_back(
        {Severity::kNote,
         "left-out",
         fmt::format("forbidden to this user: {}, which may tell how pools grow or pods are scored",
                     words[0]),
         {},
         {kLiveFileName}});
  }

  const std::string first = ToJson(report);
  std::vector<std::string_view> items = {first};
  for (const Listing& listing : listings) items.push_back(ItemsOf(listing.json));
  return {kLiveFileName, AsList(items)};
}

}  // namespace schedlab::cli
