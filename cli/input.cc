#include "cli/input.h"

#include <algorithm>
#include <iterator>

#include "api/names.h"
#include "api/object.h"
#include "cli/http_transport.h"
#include "cli/terminal.h"
#include "cli/threads.h"

namespace schedlab::cli {

std::string NamespaceInQuery(std::string_view pod) {
  const std::vector<std::string> parts = api::Split(pod, "/");
  const bool has_one = parts.size() == 3 || (parts.size() == 2 && api::KindCalled(parts[0]) == nullptr);
  return has_one && api::CheckDnsLabel(parts[0]).empty() ? parts[0] : "";
}

void Input::DeclareFiles(Usage& usage, bool required) {
  Option& files = usage.Add("FILE", &paths,
                            "YAML or JSON files, folders of them, charts, links, or - for standard input");
  files.required = required;
  files.unless = &is_live;
  usage.Add("-f,--filename", &paths, "The same, as kubectl takes them", "FILE");
  usage.Add("--live", &is_live, "Read the cluster that kubectl reaches, with `kubectl get` alone");
  live_.Declare(usage, "--live");
  usage.Add("-n,--namespace", &namespace_,
            "The namespace of objects that name none (default: the cluster's context's, or default)", "NAME");
  usage.Add("--values", &sources.helm.values, "A file of values for a Helm chart among the FILEs", "FILE");
  usage.Add("--set", &sources.helm.sets, "A value for that chart, as Helm takes it", "KEY=VALUE");
  usage.Add("--release", &sources.helm.release, "The name of its release (default: the chart's)", "NAME");
  usage.Add("--kubernetes", &options.kubernetes,
            "The release: 1.31 to 1.36, or 1.37, which no real scheduler has checked yet (default: the "
            "nodes', or 1.34)",
            "RELEASE");
  usage.Add("--feature-gates", &options.feature_gates,
            "Kubernetes' feature gates, over those of the Scenario", "NAME=BOOL,...");
  usage.Add("--legacy", &options.legacy, "Accept removed plugins, alpha annotations, v1beta2 and v1beta3");
  usage.Add("--config-map", &options.config_map,
            "Take the scheduler's configuration from this ConfigMap of the input", "[NAMESPACE/]NAME");
  usage.Add("--provider", &options.provider, "eks, gke, aks, openshift or none (default: read off the nodes)",
            "NAME");
  usage.Add("--apply", &options.apply,
            "client-side, server-side, helm3 or helm4 (default: as the dump shows)", "METHOD");
  usage.Add("--scheduler-only", &options.scheduler_only,
            "Ask the scheduler about the cluster as it stands, not how things end");
}

void Input::DeclareSeed(Usage& usage) {
  usage.Add("--seed", &options.seed, "Decides ties between nodes (default: the Scenario's, or 1)", "N");
}

void Input::DeclareScheduling(Usage& usage) {
  DeclareSeed(usage);
  usage.Add("--call-extenders", &call_extenders,
            "Call the configured extenders over HTTP, for all but binding");
}

std::vector<File> Input::ReadWithCluster(const std::vector<std::string>& own_paths,
                                         Diagnostics& diagnostics) {
  sources.has_namespace = !namespace_.empty();
  if (sources.has_namespace) options.default_namespace = namespace_;
  std::vector<File> files;
  if (is_live) {
    files.push_back(live_.Fetch(sources.has_namespace ? namespace_ : namespace_hint, diagnostics));
    TakeSettings(files[0], options, sources);
  }
  std::ranges::move(ReadFiles(own_paths, options, sources, diagnostics), std::back_inserter(files));
  return files;
}

void Input::CheckChartWasRead(Diagnostics& diagnostics) const {
  if (sources.helm.given() && sources.charts == 0 && !HasErrors(diagnostics))
    diagnostics.push_back(
        {.code = "usage",
         .message = "--values, --set and --release are for a Helm chart, and no FILE is one"});
}

Workspace Input::Load(Diagnostics& diagnostics) {
  Workspace workspace;
  SetFiles(workspace, ReadWithCluster(paths, diagnostics));
  CheckChartWasRead(diagnostics);
  return workspace;
}

Run Input::Start(Diagnostics& diagnostics) {
  const Workspace workspace = Load(diagnostics);
  return {workspace, Options()};
}

RunOptions Input::Options() const {
  RunOptions complete = options;
  complete.threads = AllThreads();
  if (call_extenders) complete.extender_transport = NewHttpTransport();
  return complete;
}

}  // namespace schedlab::cli
