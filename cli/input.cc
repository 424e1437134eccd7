#include "cli/input.h"

#include "cli/http_transport.h"
#include "cli/threads.h"

namespace schedlab::cli {

void Input::DeclareFiles(Usage& usage, bool required) {
  usage.Add("FILE", &paths, "YAML or JSON files, folders of them, links, or - for standard input").required =
      required;
  usage.Add("-f,--filename", &paths, "The same, as kubectl takes them", "FILE");
  usage.Add("-n,--namespace", &options.default_namespace, "The namespace of objects that name none", "NAME");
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

Workspace Input::Load(Diagnostics& diagnostics) {
  Workspace workspace;
  workspace.SetFiles(ReadFiles(paths, options, sources, diagnostics), OnThreads);
  return workspace;
}

Run Input::Start(Diagnostics& diagnostics) {
  const Workspace workspace = Load(diagnostics);
  return {workspace, Options()};
}

RunOptions Input::Options() const {
  RunOptions complete = options;
  if (call_extenders) complete.extender_transport = NewHttpTransport();
  return complete;
}

}  // namespace schedlab::cli
