#include "cli/links.h"

#include <utility>

#include "cli/compression.h"

namespace schedlab::cli {
namespace {

std::optional<SharedScenario> Open(std::string text, Diagnostics& diagnostics) {
  if (!IsLink(text)) return ReadSharedFile(std::move(text), diagnostics);
  const std::optional<std::string> deflated = UnpackLink(text, diagnostics);
  if (!deflated) return std::nullopt;
  auto inflated = Inflate(*deflated, Format::kZlib, kMaxInflatedBytes);
  if (auto* file = std::get_if<std::string>(&inflated)) return ReadSharedFile(std::move(*file), diagnostics);
  diagnostics.push_back(std::get<Fault>(inflated) == Fault::kTooLarge ? OversizedLink() : CorruptLink());
  return std::nullopt;
}

}  // namespace

std::optional<std::string> MakeLink(std::string_view page, std::string_view shared_file) {
  if (shared_file.size() > kMaxInflatedBytes) return std::nullopt;
  std::string link = std::string(page.substr(0, page.find('#'))) + "#" + ToFragment(Deflate(shared_file));
  if (link.size() > kMaxLink) return std::nullopt;
  return link;
}

std::optional<SharedScenario> OpenShared(File file, Diagnostics& diagnostics) {
  std::optional<SharedScenario> scenario = Open(std::move(file.text), diagnostics);
  if (!scenario) diagnostics.back().position = {file.name};
  return scenario;
}

}  // namespace schedlab::cli
