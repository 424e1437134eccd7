#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "cli/config_command.h"
#include "cli/run_command.h"

namespace {

using schedlab::cli::kExitRefused;

constexpr const char* kRunExamples = R"(Examples:
  schedlab run nodes.yaml pods.yaml
  schedlab run manifests/ --explain
  kubectl get nodes,pods,pv,pvc,sc,pdb,svc,rs,sts -A -o json | schedlab run -

Exit status: 0 if it ran, even if pods stay Pending; 2 if input was refused.)";

constexpr const char* kConfigExamples = R"(Examples:
  schedlab config
  schedlab config scheduler.yaml -o json
  schedlab config old-configmap.yaml --config-map kube-system/scheduler --legacy

Exit status: 0 if it printed the configuration; 2 if some input was refused.)";

constexpr const char* kFilesHelp = "YAML or JSON files, folders of them, or - for standard input";

// The options that say how to read the input.
void AddInputOptions(CLI::App& command, schedlab::RunOptions& options) {
  command.add_option("--kubernetes", options.kubernetes, "The release to answer for, such as 1.34");
  command.add_option("-n,--namespace", options.default_namespace, "The namespace of objects that name none")
      ->capture_default_str();
  command.add_flag("--legacy", options.legacy,
                   "Accept removed plugins, alpha annotations, v1beta2 and v1beta3");
  command
      .add_option("--config-map", options.config_map,
                  "Take the scheduler's configuration from this ConfigMap of the input")
      ->type_name("[NAMESPACE/]NAME");
}

int Main(int argc, char** argv) {
  CLI::App app("Where will these pods go, and why? The decisions of kube-scheduler, without a cluster.",
               "schedlab");
  app.set_version_flag("--version", "schedlab " SCHEDLAB_VERSION);
  app.require_subcommand(1);

  schedlab::cli::RunArguments arguments;
  CLI::App* run = app.add_subcommand("run", "Schedule the pods that have no node, and print where they go");
  run->add_option("FILE", arguments.paths, kFilesHelp)->required();
  run->add_option("-o,--output", arguments.output, "How to print the result")
      ->check(CLI::IsMember({"table", "json", "yaml"}))
      ->capture_default_str();
  run->add_flag("--explain", arguments.explain, "Give every node's verdict and scores for each pod");
  AddInputOptions(*run, arguments.options);
  run->add_option("--seed", arguments.options.seed,
                  "Decides ties between nodes (default: the Scenario's, or 1)");
  CLI::Option* call = run->add_flag("--call-extenders", arguments.call_extenders,
                                    "Call the configured extenders over HTTP, for all but binding");
  run->add_flag("--call-extender-binds", arguments.options.extender_binds,
                "Also ask them to bind, which changes the cluster that they work for")
      ->needs(call);
  run->add_option("--metrics", arguments.metrics_file,
                  "Write the scheduler's metrics to this file, as Prometheus text")
      ->type_name("FILE");
  run->footer(kRunExamples);

  schedlab::cli::ConfigArguments config_arguments;
  CLI::App* config = app.add_subcommand("config", "Print the effective scheduler configuration, as v1");
  config->add_option("FILE", config_arguments.paths, kFilesHelp);
  config->add_option("-o,--output", config_arguments.output, "How to print it")
      ->check(CLI::IsMember({"yaml", "json"}))
      ->capture_default_str();
  AddInputOptions(*config, config_arguments.options);
  config->footer(kConfigExamples);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitRefused;
  }
  return config->parsed() ? schedlab::cli::ConfigCommand(config_arguments)
                          : schedlab::cli::RunCommand(arguments);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return Main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "schedlab: error: %s\n", error.what());
    return kExitRefused;
  }
}
