#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <system_error>
#include <utility>

#include "cli/commands.h"
#include "cli/input.h"
#include "cli/links.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cli/serve/http_server.h"
#include "share/share.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kServeExamples = R"(Examples:
  schedlab serve
  schedlab serve nodes.yaml manifests/
  schedlab serve --live

It listens on 127.0.0.1 until it is interrupted. Files are read again when the page is reloaded.

Exit status: 2 if the files or the page cannot be read, or the port is taken.)";

// The page fetches what this element names.
constexpr std::string_view kScenarioElement = R"(<meta name="schedlab-scenario" content="scenario.json">)";

constexpr auto kTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript"},
    {".css", "text/css"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".woff2", "font/woff2"},
    {".txt", "text/plain; charset=utf-8"},
});

// Beside an installed command, or in the checkout whose build folder holds this one. Empty if there is none.
fs::path FindPage() {
  std::error_code error;
  const fs::path bin = ProgramFolder();
  if (bin.empty()) return {};
  for (const char* place : {"../share/schedlab/playground", "../../web/dist", "../../../web/dist"}) {
    if (fs::exists(bin / place / "index.html", error)) return bin / place;
  }
  return {};
}

// By path. As all is read at the start, no request ever names a file.
std::map<std::string, Resource> ReadPage(const fs::path& folder) {
  std::map<std::string, Resource> page;
  std::error_code error;
  if (folder.empty() || !fs::exists(folder / "index.html", error)) return page;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const auto type =
        std::ranges::find_if(kTypes, [&](const auto& one) { return entry.path().extension() == one.first; });
    if (type == kTypes.end() || !entry.is_regular_file()) continue;
    std::ostringstream body;
    body << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    page["/" + entry.path().lexically_relative(folder).generic_string()] = {std::string(type->second),
                                                                            body.str()};
  }
  return page;
}

class ServeCommand : public Command {
 public:
  Usage Declare() override {
    Usage usage{"serve", "Serve the playground on this machine, with these files loaded", kServeExamples};
    input_.DeclareFiles(usage, /*required=*/false);
    input_.DeclareSeed(usage);
    usage.Add("--port", &port_, "The port to listen on, or 0 for any free one", "N");
    usage.Add("--page-dir", &folder_, "The built playground, if it is not found beside the command",
              "FOLDER");
    return usage;
  }

  int Execute() override {
#ifdef __EMSCRIPTEN__
    return Refuse("no-page", "the npm package has no playground; `schedlab serve` needs the native command");
#endif
    if (port_ > UINT16_MAX) return Refuse("usage", "--port must be at most 65535");
    page_ = ReadPage(folder_.empty() ? FindPage() : fs::path(folder_));
    if (page_.empty()) {
      return Refuse("no-page", folder_.empty()
                                   ? "the playground was not found beside the command; build it with "
                                     "ci/play, or name its folder with --page-dir"
                                   : folder_ + " has no index.html, so it is not the built playground");
    }
    Diagnostics diagnostics;
    if (!input_.paths.empty() || input_.is_live) {
      first_run_ = Input(input_).Start(diagnostics);
      std::string& index = page_.at("/index.html").body;
      index.insert(std::min(index.size(), index.find("</head>")), kScenarioElement);
    }
    if (const int status = Output().Print(diagnostics, "")) return status;

    const std::string why = ServeOnLoopback(
        static_cast<uint16_t>(port_),
        [this](const std::string& path, const auto& peer) { return Find(path, peer); },
        [](int port) {
          Output().Print({}, fmt::format("The playground is at http://127.0.0.1:{}/\n", port));
        });
    return Refuse("cannot-listen",
                  fmt::format("cannot listen on port {}: {}; --port chooses another", port_, why));
  }

 private:
  static int Refuse(std::string code, std::string message) {
    return Output().Print({{.code = std::move(code), .message = std::move(message)}}, "");
  }

  Resource ReadScenario(Peer peer) const {
    if (peer == Peer::kOtherUser)
      return {"text/plain", "the files are only for the user who started schedlab serve", 403};
    Diagnostics diagnostics;
    const Run run = CanReadAgain() ? Input(input_).Start(diagnostics) : *first_run_;
    const auto error = std::ranges::find(diagnostics, Severity::kError, &Diagnostic::severity);
    if (error != diagnostics.end()) return {"text/plain", error->position.file + ": " + error->message, 500};
    return {"application/json",
            ToJson(peer == Peer::kOwner ? ScenarioOf(run) : MakeShare(run, {})->scenario)};
  }

  // A pipe can be read only once, and a cluster is not asked again behind its user's back.
  bool CanReadAgain() const {
    return !input_.is_live && std::ranges::none_of(input_.paths, [](const std::string& path) {
      std::error_code missing;
      return path == "-" || fs::is_other(path, missing) || path.starts_with("/dev/");
    });
  }

  std::optional<Resource> Find(const std::string& path, const std::function<Peer()>& peer) const {
    if (path == "/scenario.json" && first_run_) return ReadScenario(peer());
    const auto found = page_.find(path == "/" ? "/index.html" : path);
    return found != page_.end() ? std::optional(found->second) : std::nullopt;
  }

  Input input_;
  uint32_t port_ = kDefaultPort;
  std::string folder_;
  std::map<std::string, Resource> page_;
  std::optional<Run> first_run_;
};

}  // namespace

std::unique_ptr<Command> NewServeCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace schedlab::cli
