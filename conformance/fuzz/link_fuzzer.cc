// Any bytes, taken as a link or as what a link holds, open or give an error. What opens can be shared again.
#include "cli/compression.h"
#include "cli/links.h"
#include "conformance/fuzz/require.h"

namespace schedlab::fuzz {
namespace {

void Open(const std::string& text) {
  Diagnostics diagnostics;
  const auto scenario = cli::OpenShared({"in", text}, diagnostics);
  Require(scenario.has_value() != HasErrors(diagnostics), "it opens, or there is an error");
  if (!scenario) return;
  const std::string json = ToJson(*scenario);
  RequireJson(json);
  const auto again = cli::OpenShared({"in", json}, diagnostics);
  Require(again && ToJson(*again) == json, "a shared file reads back");
}

void Check(const std::string& text) {
  if (text.starts_with('{')) {
    Open("#" + ToFragment(cli::Deflate(text)));  // No mutation gets past the checksum.
  } else {
    Open(text);
  }
}

}  // namespace
}  // namespace schedlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  schedlab::fuzz::Check(schedlab::fuzz::Text(data, size));
  return 0;
}
