// Times the way from text to objects, and for YAML the parser alone, which sets the pace.
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include <sstream>
#include <string>
#include <utility>

#include "speed/benchmarks.h"

namespace schedlab::speed {
namespace {

void Read(benchmark::State& state, const File& file) {
  Workspace workspace;
  while (state.KeepRunning()) {
    state.PauseTiming();
    workspace = {};
    File copy = file;
    state.ResumeTiming();
    workspace.Put(std::move(copy));
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(file.text));
  RequireAccepted(state, Run(workspace, {}).GetResult());
}

class IgnoreEvents : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {
  }
  void OnMapEnd() override {}
};

void BareYamlEvents(benchmark::State& state, const File& file) {
  std::istringstream stream(file.text);
  IgnoreEvents handler;
  while (state.KeepRunning()) {
    stream.clear();
    stream.seekg(0);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(handler)) {
    }
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(file.text));
}

}  // namespace

void RegisterReaders(const File& file) {
  const bool json = file.name.ends_with(".json");
  Register(json ? "ReadJson" : "ReadYaml", file, [&file](auto& state) { Read(state, file); });
  if (!json) Register("BareYamlEvents", file, [&file](auto& state) { BareYamlEvents(state, file); });
}

}  // namespace schedlab::speed
