#include "cli/output.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdio>
#include <map>
#include <utility>

#include "cli/live.h"
#include "cli/terminal.h"
#include "document/parse.h"
#include "document/yaml_writer.h"

namespace schedlab::cli {
namespace {

constexpr size_t kShownOfOneCode = 10;
constexpr size_t kUsualPipeBytes = 64 << 10;

bool Write(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

// Its reader and the command then take turns less often. If standard output is no pipe, nothing happens.
void WidenPipe() {
#ifdef __linux__
  constexpr int kBytes = 1 << 20;
  fcntl(fileno(stdout), F_SETPIPE_SZ, kBytes);
#endif
}

Style StyleOfSeverity(Severity severity) {
  if (severity == Severity::kError) return Style::kBad;
  return severity == Severity::kWarning ? Style::kWarning : Style::kFaint;
}

}  // namespace

std::string ToText(const Diagnostic& diagnostic) {
  const auto& [file, line, column] = diagnostic.position;
  const std::string place =
      line > 0 && file != kLiveFileName ? fmt::format("{}:{}:{}", file, line, column) : file;
  return fmt::format("{}: {}: {} [{}]\n", Paint(place.empty() ? "schedlab" : place, Style::kBold, stderr),
                     Paint(ToString(diagnostic.severity), StyleOfSeverity(diagnostic.severity), stderr),
                     Printable(diagnostic.message), diagnostic.code);
}

std::string JsonToYaml(std::string json) {
  Diagnostics none;
  const document::YamlStyle style{.plain = document::YamlStyle::Plain::kProse, .list_indent = 2};
  return style.Documents(document::Parse("", std::move(json), none)->documents());
}

bool PrintMore(std::string_view text) {
  if (text.size() > kUsualPipeBytes) WidenPipe();
  if (Write(stdout, text)) return true;
  std::perror("schedlab: error: cannot write the result");
  return false;
}

void Output::Declare(Usage& usage, std::vector<std::string> formats) {
  usage.Add("-o,--output", &format, "How to print the answer", "FORMAT").choices = std::move(formats);
}

int Output::Print(const Diagnostics& diagnostics, std::string_view text) const {
  std::map<std::string_view, size_t> counts;
  for (const Diagnostic& diagnostic : diagnostics) {
    // JSON and YAML hold the diagnostics, but an error should be seen even when they go to a file.
    if (diagnostic.severity == Severity::kError || wide() ||
        (!is_data() && ++counts[diagnostic.code] <= kShownOfOneCode)) {
      Write(stderr, ToText(diagnostic));
    }
  }
  for (const auto& [code, count] : counts) {
    if (count <= kShownOfOneCode) continue;
    Write(stderr, ToText({Severity::kNote, std::string(code),
                          fmt::format("{} more of this kind; -o json lists all", count - kShownOfOneCode)}));
  }
  return !PrintMore(text) || HasErrors(diagnostics) ? kExitRefused : 0;
}

std::string Output::AsData(std::string json) const {
  json = AsUtf8(std::move(json));
  return format == "json" ? std::move(json) + "\n" : JsonToYaml(std::move(json));
}

}  // namespace schedlab::cli
