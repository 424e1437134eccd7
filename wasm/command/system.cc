// What cli/system/ does for the native command, through Node. See start.js.
#include <emscripten/val.h>

#include <stdexcept>

#include "cli/compression.h"
#include "cli/http_transport.h"

#include "cli/process.h"
#include "cli/threads.h"
#include "document/for_each.h"
#include "document/input_limits.h"

namespace schedlab::cli {
namespace {

using emscripten::val;

val Node() { return val::module_property("node"); }

val BytesOf(std::string_view text) {
  return val(emscripten::typed_memory_view(text.size(), reinterpret_cast<const uint8_t*>(text.data())));
}

}  // namespace

std::optional<ProgramRun> RunProgram(const std::vector<std::string>& arguments,
                                     const std::vector<std::string>& settings) {
  const val run =
      Node().call<val>("run", val::array(arguments), val::array(settings), document::kMaxFileBytes);
  if (run.isUndefined()) return std::nullopt;
  return ProgramRun{run["status"].as<int>(), run["stdout"].as<std::string>(),
                    run["stderr"].as<std::string>()};
}

std::filesystem::path ProgramFolder() { return Node()["folder"].as<std::string>(); }

bool IsTerminal(int descriptor) { return Node().call<bool>("isTerminal", descriptor); }

std::string Deflate(std::string_view text, Format format) {
  return Node().call<std::string>("deflate", BytesOf(text), format == Format::kGzip);
}

std::variant<std::string, Fault> Inflate(std::string_view bytes, Format format, size_t limit) {
  const val inflated = Node().call<val>("inflate", BytesOf(bytes), format == Format::kGzip, limit);
  auto text = inflated.as<std::string>();
  if (!inflated.isString()) return text;
  return text == "ERR_BUFFER_TOO_LARGE" ? Fault::kTooLarge
         : text == "Z_BUF_ERROR"        ? Fault::kCutOff
                                        : Fault::kDamaged;
}

size_t ThreadCount() { return 1; }

void OnThreads(size_t count, const std::function<void(size_t)>& work) { OneByOne(count, work); }

std::shared_ptr<ExtenderTransport> NewHttpTransport() {
  throw std::runtime_error(
      "--call-extenders needs the native command; describe the extender with a StandInExtender");
}

}  // namespace schedlab::cli
