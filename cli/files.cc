#include "cli/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <memory>
#include <system_error>

#include "api/dump_report.h"
#include "cli/characters.h"
#include "cli/compression.h"
#include "cli/folder.h"
#include "cli/links.h"
#include "cli/table.h"
#include "document/csv.h"
#include "document/input_limits.h"
#include "document/parse.h"
#include "document/text.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;
using document::Content;

constexpr size_t kLongPipe = size_t{128} << 20;

void Report(const std::string& path, const std::string& problem, Diagnostics& diagnostics) {
  diagnostics.push_back({.code = "unreadable", .message = problem, .position = {path}});
}

// Stops just past the limit on a file's size.
std::error_code ReadAll(std::FILE* stream, size_t expected, std::string& text) {
  for (size_t block = std::min(expected, document::kMaxFileBytes) + 4096;
       std::feof(stream) == 0 && text.size() <= document::kMaxFileBytes; block = size_t{1} << 20) {
    const size_t have = text.size();
    // Doubling would hold a long pipe's text twice. Room that is not written to costs nothing.
    if (have > kLongPipe && have + block > text.capacity()) text.reserve(document::kMaxFileBytes + block);
    text.resize(have + block);
    text.resize(have + std::fread(text.data() + have, 1, block, stream));
    if (std::ferror(stream) != 0) return {errno, std::generic_category()};
  }
  return text.size() > document::kMaxFileBytes ? std::make_error_code(std::errc::file_too_large)
                                               : std::error_code();
}

std::error_code ReadFile(const std::string& path, std::string& text) {
  if (path == "-") return ReadAll(stdin, 0, text);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) return {errno, std::generic_category()};
  std::error_code not_regular;
  const auto size = fs::file_size(path, not_regular);
  if (!not_regular && size > document::kMaxFileBytes) return std::make_error_code(std::errc::file_too_large);
  return ReadAll(stream.get(), not_regular ? 0 : size, text);
}

// Nothing but spaces and a byte-order mark, in UTF-8 or UTF-16.
bool IsBlank(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return bytes.find_first_not_of(std::string_view(" \t\r\n\0", 5), 2) == std::string_view::npos;
  return bytes.find_first_not_of(" \t\r\n", bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0) ==
         std::string_view::npos;
}

// Such as 1.33, by the first node. Empty if there is none.
std::string ReleaseOfNodes(std::string_view text) {
  const size_t key = text.find("kubeletVersion");
  const std::string_view line = key == document::kNone ? "" : text.substr(key, 32);
  const size_t at = line.find("v1.");
  return at == document::kNone
             ? ""
             : std::string(line.substr(at + 1, line.find_first_not_of("0123456789", at + 3) - at - 1));
}

// A folder may hold any number of tables that are not for schedlab.
bool MayBeTrace(const fs::path& table, const std::vector<File>& files) {
  const std::string name = (table.extension() == ".gz" ? table.stem() : table.filename()).string();
  return std::ranges::any_of(files, [&](const File& file) {
    return document::Has(file.text, name) && document::Has(file.text, "Load");
  });
}

std::vector<File> LoadFolder(const std::string& path, Sources& sources, std::vector<Package>& packages,
                             Diagnostics& diagnostics) {
  Diagnostics problems;
  std::vector<std::string> listed = ListFolder(path, problems);
  sources.paths.insert(sources.paths.end(), listed.begin(), listed.end());
  const size_t count = listed.size();
  packages = TakePackages(path, listed, diagnostics);
  for (const Diagnostic& one : problems) {
    diagnostics.push_back(one);
    if (one.severity != Severity::kError) sources.doubts.push_back(one);
  }
  std::vector<File> files;
  std::vector<std::string> unrelated;
  bool any_objects = listed.size() < count;
  for (const std::string& found : listed) {
    if (document::IsTableName(found)) continue;
    std::optional<File> file = Load(found, diagnostics);
    if (!file) continue;
    const Content content = IsBlank(file->text) ? Content::kObjects : document::Sniff(file->text);
    if (content == Content::kObjects) {
      files.push_back(*std::move(file));
      any_objects = true;
      continue;
    }
    unrelated.push_back(fs::path(file->name).lexically_relative(AsUtf8(path)).string());
    if (content == Content::kNothing) files.push_back(*file);  // To a check it may be an empty change.
    if (content == Content::kMessage) {
      sources.doubts.push_back(
          {.code = "not-an-object",
           .message =
               "the file holds an error or other text, and no objects: did the command that wrote it fail?",
           .position = {file->name}});
    }
  }
  for (const std::string& found : listed) {
    if (!document::IsTableName(found) || !MayBeTrace(found, files)) continue;
    if (std::optional<File> file = Load(found, diagnostics)) files.push_back(*std::move(file));
  }
  if (!unrelated.empty()) {
    diagnostics.push_back({any_objects ? Severity::kNote : Severity::kError,
                           "unrelated-file",
                           fmt::format("no Kubernetes objects in {}: {}", Count(unrelated.size(), "file"),
                                       ListSome(unrelated, 5)),
                           {},
                           {path}});
  }
  return files;
}

}  // namespace

std::optional<File> LoadAsItIs(const std::string& path, Diagnostics& diagnostics) {
  File file{path == "-" ? "<stdin>" : AsUtf8(path)};
  const std::error_code error = ReadFile(path, file.text);
  if (!error) return file;
  if (error == std::errc::file_too_large) {
    diagnostics.push_back(document::FileTooLarge(file.name));
  } else {
    Report(file.name, "cannot read the file: " + error.message(), diagnostics);
  }
  return std::nullopt;
}

std::optional<File> Load(const std::string& path, Diagnostics& diagnostics) {
  std::optional<File> file = LoadAsItIs(path, diagnostics);
  if (!file || !file->text.starts_with("\x1F\x8B")) return file;
  auto inflated = Inflate(file->text, Format::kGzip, document::kMaxFileBytes);
  if (auto* text = std::get_if<std::string>(&inflated)) return File{std::move(file->name), std::move(*text)};
  if (const Fault fault = std::get<Fault>(inflated); fault == Fault::kTooLarge) {
    diagnostics.push_back(document::FileTooLarge(file->name));
  } else {
    Report(file->name, fault == Fault::kCutOff ? "the gzip file is cut off" : "the gzip file is damaged",
           diagnostics);
  }
  return std::nullopt;
}

void TakeSettings(const File& file, RunOptions& options, Sources& sources) {
  if (sources.helm.kubernetes.empty()) sources.helm.kubernetes = ReleaseOfNodes(file.text);
  // The report is the first item of the list, and has no map inside.
  const std::string_view start = std::string_view(file.text).substr(0, 4096);
  const size_t kind = start.find(fmt::format("\"{}\"", api::kDumpReportKind));
  const size_t open = start.rfind('{', kind);
  if (sources.has_namespace || kind == document::kNone || open == document::kNone) return;
  Diagnostics ignored;
  const auto tree =
      document::Parse({}, std::string(start.substr(open, start.find('}', kind) + 1 - open)), ignored);
  for (const document::Value report : tree->documents()) {
    sources.has_namespace = !report["namespace"].text().empty();
    if (sources.has_namespace) options.default_namespace = report["namespace"].text();
  }
}

std::vector<File> ReadFiles(const std::vector<std::string>& paths, RunOptions& options, Sources& sources,
                            Diagnostics& diagnostics) {
  std::vector<File> files;
  std::vector<std::pair<size_t, Package>> packages;  // Each with its place among the files.
  const auto doubt_if_blank = [&](const File& file) {
    // As a failed kubectl leaves it, or a chart that renders nothing.
    if (!IsBlank(file.text)) return;
    diagnostics.push_back({Severity::kWarning, "empty-file", "the file is empty", {}, {file.name}});
    sources.doubts.push_back({.code = "empty-file",
                              .message = "the file is empty: did the command that wrote it fail?",
                              .position = {file.name}});
  };
  const auto take = [&](File file) {
    if (!IsLink(file.text) && !IsSharedFile(file.text)) {
      doubt_if_blank(file);
      TakeSettings(file, options, sources);
      files.push_back(std::move(file));
    } else if (std::optional<SharedScenario> scenario = OpenShared(std::move(file), diagnostics)) {
      options = scenario->Complete(options);
      std::ranges::move(scenario->files, std::back_inserter(files));
    }
  };
  for (const std::string& path : paths) {
    std::error_code reported_later;
    if (IsLink(path)) {
      take({"<link>", path});
    } else if (path != "-" && fs::is_directory(path, reported_later)) {
      std::vector<Package> found;
      for (File& file : LoadFolder(path, sources, found, diagnostics)) take(std::move(file));
      for (Package& package : found) packages.emplace_back(files.size(), std::move(package));
    } else {
      sources.paths.push_back(path);
      if (std::optional<File> file = Load(path, diagnostics)) take(*std::move(file));
    }
  }
  // These come last, as any dump may name the namespace of a chart.
  const auto charts = static_cast<size_t>(
      std::ranges::count_if(packages, [](const auto& one) { return one.second.is_chart; }));
  sources.charts += charts;
  if (charts > 1 && sources.helm.given()) {
    diagnostics.push_back({.code = "usage",
                           .message = fmt::format(
                               "--values, --set and --release are for one chart, and there are {}", charts)});
    return files;
  }
  ptrdiff_t added = 0;
  for (const auto& [place, package] : packages) {
    std::optional<File> file = Render(package, sources.helm, options, diagnostics);
    if (!file) continue;
    doubt_if_blank(*file);
    files.insert(files.begin() + static_cast<ptrdiff_t>(place) + added++, *std::move(file));
  }
  return files;
}

}  // namespace schedlab::cli
