#include "cli/render.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "api/forms.h"
#include "api/names.h"
#include "cli/characters.h"
#include "cli/files.h"
#include "cli/kustomization.h"
#include "cli/process.h"
#include "cli/table.h"
#include "config/release.h"
#include "document/parse.h"
#include "document/text.h"
#include "framework/remedy.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

bool IsInside(const fs::path& file, const fs::path& folder) {
  const fs::path relative = file.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

void NotRendered(const Position& place, std::string why, Diagnostics& diagnostics) {
  diagnostics.push_back({.code = "not-rendered", .message = std::move(why), .position = place});
}

// Neither a flag, nor the name of a remote repository.
std::string AsLocalPath(const fs::path& path) {
  return path.is_absolute() || *path.begin() == "." || *path.begin() == ".." ? path.string()
                                                                             : "./" + path.string();
}

std::string CommandLine(const Arguments& arguments) {
  std::string line;
  for (const std::string& one : arguments)
    line += (line.empty() ? "" : " ") + framework::ShellQuoted(AsUtf8(one));
  return line;
}

// Helm would fetch what a schema of values refers to, in a packed subchart too.
bool HasRemoteSchema(const fs::path& chart) {
  std::error_code error;
  for (fs::recursive_directory_iterator at(chart, fs::directory_options::follow_directory_symlink, error),
       end;
       !error && at != end; at.increment(error)) {
    if (at->path().filename() != "values.schema.json" && at->path().extension() != ".tgz") continue;
    Diagnostics ignored;
    const std::string text = Load(at->path().string(), ignored).value_or(File()).text;
    // A schema's own address makes its relative references remote as well.
    for (size_t ref = text.find("\"$ref\""); ref != document::kNone; ref = text.find("\"$ref\"", ref + 1)) {
      const size_t quote = text.find('"', ref + 6);
      if (quote != document::kNone && text.compare(quote + 1, 1, "#") != 0) return true;
    }
  }
  return false;
}

std::string TextOf(const fs::path& file) {
  Diagnostics ignored;
  return LoadAsItIs(file.string(), ignored).value_or(File()).text;
}

// Otherwise Helm would print nothing, and the manifests beside the Chart.yaml would be lost.
bool HasSomethingToRender(const fs::path& chart_yaml) {
  std::error_code absent;
  return fs::exists(chart_yaml.parent_path() / "templates", absent) ||
         fs::exists(chart_yaml.parent_path() / "charts", absent) ||
         document::Has(TextOf(chart_yaml), "dependencies:");
}

std::string ChartName(const fs::path& chart) {
  Diagnostics ignored;
  const auto tree = document::Parse({}, TextOf(chart / "Chart.yaml"), ignored);
  const std::string name =
      tree->documents().size() > 0 ? api::ToLower((*tree->documents().begin())["name"].text()) : "";
  return api::CheckDnsSubdomain(name).empty() ? name : "release-name";
}

Arguments HelmArguments(const fs::path& chart, const HelmSettings& helm, const RunOptions& options) {
  Arguments arguments = {
      "helm", "template", "--skip-tests", "--namespace=" + options.default_namespace,
      fmt::format("--kube-version={}", !options.kubernetes.empty() ? options.kubernetes
                                       : !helm.kubernetes.empty()  ? helm.kubernetes
                                                                   : config::DefaultRelease().name)};
  for (const std::string& file : helm.values) arguments.push_back("--values=" + file);
  for (const std::string& setting : helm.sets) arguments.push_back("--set=" + setting);
  if (HasRemoteSchema(chart)) arguments.emplace_back("--skip-schema-validation");
  arguments.insert(arguments.end(),
                   {"--", helm.release.empty() ? ChartName(chart) : helm.release, AsLocalPath(chart)});
  return arguments;
}

// Takes their files out of `files`.
void ChooseKustomization(const std::string& folder, const std::vector<fs::path>& all,
                         std::vector<std::string>& files, std::vector<Package>& packages,
                         Diagnostics& diagnostics) {
  std::vector<KustomizationReach> reaches;
  reaches.reserve(all.size());
  for (const fs::path& one : all) reaches.push_back(ReachOf(one));
  std::vector<std::string> their_files;
  std::erase_if(files, [&](const std::string& file) {
    const auto holds = [own = fs::weakly_canonical(file)](const KustomizationReach& reach) {
      return reach.files.contains(own) || reach.folders.contains(own.parent_path());
    };
    const bool is_theirs =
        std::ranges::any_of(all, [&](const fs::path& one) { return IsInside(file, one); }) ||
        std::ranges::any_of(reaches, holds);
    if (is_theirs) their_files.push_back(file);
    return is_theirs;
  });
  std::vector<std::string> roots;
  const KustomizationReach* chosen = nullptr;
  for (size_t i = 0; i < all.size(); ++i) {
    const auto includes = [own = fs::weakly_canonical(all[i])](const KustomizationReach& other) {
      return other.folders.contains(own);
    };
    if ((reaches[i].is_component && all.size() > 1) || std::ranges::any_of(reaches, includes)) continue;
    roots.push_back(all[i].string());
    chosen = &reaches[i];
  }
  if (roots.size() != 1) {
    return NotRendered(
        {AsUtf8(folder)},
        roots.empty()
            ? "its kustomizations include one another, or are all components"
            : AsUtf8(fmt::format("it has {} kustomizations that no other includes; give one of them: {}",
                                 roots.size(), ListSome(roots, 20))),
        diagnostics);
  }
  packages.push_back({roots[0]});
  std::vector<std::string> unused;
  for (const std::string& file : their_files) {
    const fs::path own = fs::weakly_canonical(file);
    if (!IsKustomizationName(file) && !chosen->files.contains(own) &&
        !chosen->folders.contains(own.parent_path()))
      unused.push_back(AsUtf8(file));
  }
  if (!unused.empty()) {
    diagnostics.push_back(
        {Severity::kWarning,
         "unrelated-file",
         fmt::format("not read, as the kustomization does not use them: {}; name any that you want",
                     ListSome(unused, 5)),
         {},
         {AsUtf8(folder)}});
  }
}

}  // namespace

std::vector<Package> TakePackages(const std::string& folder, std::vector<std::string>& files,
                                  Diagnostics& diagnostics) {
  std::vector<fs::path> charts;
  for (const fs::path file : files) {
    if (file.filename() == "Chart.yaml" && HasSomethingToRender(file)) charts.push_back(file.parent_path());
  }
  const auto is_in = [](const std::vector<fs::path>& folders) {
    return [&folders](const fs::path& path) {
      return std::ranges::any_of(folders,
                                 [&](const fs::path& one) { return one != path && IsInside(path, one); });
    };
  };
  std::erase_if(files, is_in(charts));
  std::vector<fs::path> kustomizations;
  for (const fs::path file : files) {
    if (IsKustomizationName(file) && !api::Contains(kustomizations, file.parent_path()))
      kustomizations.push_back(file.parent_path());
  }
  std::vector<Package> packages;
  for (const fs::path& chart : charts) {
    if (!is_in(charts)(chart) && !is_in(kustomizations)(chart))
      packages.push_back({chart, /*is_chart=*/true});
  }
  if (!kustomizations.empty()) ChooseKustomization(folder, kustomizations, files, packages, diagnostics);
  return packages;
}

std::optional<File> Render(const Package& package, const HelmSettings& helm, const RunOptions& options,
                           Diagnostics& diagnostics) {
  const Position place{AsUtf8(package.folder.string())};
  const std::string path = AsLocalPath(package.folder);
  std::vector<Arguments> ways = {{"kustomize", "build", path}, {"kubectl", "kustomize", path}};
  if (package.is_chart) {
    if (std::ranges::any_of(
            helm.values, [](const std::string& file) { return document::Has(file, "://") || file == "-"; })) {
      NotRendered(place, "--values takes files: schedlab fetches nothing", diagnostics);
      return std::nullopt;
    }
    ways = {HelmArguments(package.folder, helm, options)};
  } else if (const std::optional<Position> remote = ReachOf(package.folder).remote) {
    NotRendered(*remote,
                fmt::format("this is remote, and schedlab fetches nothing; if you trust it, run `{} > "
                            "rendered.yaml` and give that",
                            CommandLine(ways[1])),
                diagnostics);
    return std::nullopt;
  }
  for (const Arguments& arguments : ways) {
    std::optional<ProgramRun> run =
        RunProgram(arguments, {"HELM_NO_PLUGINS=1", "HELM_PLUGINS=/dev/null", "GIT_ALLOW_PROTOCOL="});
    if (!run) continue;
    // The value of a --set may be a password.
    Arguments shown = arguments;
    std::ranges::replace_if(
        shown, [](const std::string& one) { return one.starts_with("--set="); }, "--set=...");
    if (run->status != 0) {
      run->errors.resize(std::min<size_t>(run->errors.find_last_not_of(document::kSpace) + 1, 1000));
      std::ranges::replace(run->errors, '\n', ' ');
      NotRendered(
          place,
          fmt::format("`{}` has failed: {}", CommandLine(shown), api::WithoutAddresses(AsUtf8(run->errors))),
          diagnostics);
      return std::nullopt;
    }
    diagnostics.push_back(
        {Severity::kNote, "rendered", fmt::format("rendered with `{}`", CommandLine(shown)), {}, place});
    return File{place.file + " (rendered)", std::move(run->output)};
  }
  NotRendered(place,
              package.is_chart ? fmt::format("this is a Helm chart, and there is no helm on the PATH; give "
                                             "the output of `helm template {}`",
                                             AsUtf8(path))
                               : fmt::format("this is a kustomization, and there is no kustomize or kubectl "
                                             "on the PATH; give the output of `kustomize build {}`",
                                             AsUtf8(path)),
              diagnostics);
  return std::nullopt;
}

}  // namespace schedlab::cli
