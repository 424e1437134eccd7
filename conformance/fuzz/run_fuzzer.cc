// Any input runs to its end, and every question about it has an answer in JSON.
#include <algorithm>
#include <array>
#include <random>

#include "answers/capacity.h"
#include "answers/check.h"
#include "answers/diff.h"
#include "answers/explain.h"
#include "answers/fixes.h"
#include "answers/nodes.h"
#include "answers/resilience.h"
#include "answers/savings.h"
#include "answers/scale_down.h"
#include "conformance/fuzz/require.h"
#include "document/parse.h"
#include "document/scalar.h"
#include "result/json.h"
#include "share/share.h"
#include "wasm/overview/overview.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed);
extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size, const uint8_t* second,
                                            size_t second_size, uint8_t* out, size_t max_size, unsigned seed);
// NOLINTEND(readability-identifier-naming)

namespace schedlab::fuzz {
namespace {

// A large cluster that is within the limits only costs time.
bool IsSlow(document::Value value) {
  const std::string_view key = value.key();
  if (key == "count" || key == "replicas" || key == "parallelism" || key == "min") {
    const int64_t number = document::ToInteger(value.text()).value_or(0);
    if (number > 20 && number <= 500'000) return true;
  }
  return std::any_of(value.begin(), value.end(), IsSlow);
}

// One of the questions that take further runs.
std::string Ask(const Run& run, const std::string& pod, size_t choice) {
  const auto json = [](const auto& answer) { return answer ? ToJson(*answer) : "null"; };
  switch (choice % 10) {
    case 0:
      return json(FindFixes(run, pod, [tries = 0](size_t, size_t) mutable { return ++tries < 30; }));
    case 1:
      return json(MeasureCapacity(run, {.max = 5}));
    case 2:
      return json(TestResilience(run, {}));
    case 3:
      return json(Check(run.workspace(), {}));
    case 4:
      return json(Compare(run.workspace(), {}, run.workspace(), {.kubernetes = "1.31", .legacy = true}));
    case 5:
      return ToJson(MakeShare(run, {Hide::kSecretsAndNames}).value().scenario);
    case 6:
      return json(PlanScaleDown(run, {}));
    case 7:
      return json(MeasureNodes(run, {}));
    case 8:
      return json(MeasureSavings(run, {"MostAllocated"}));
    default:
      return overview::Vocabulary(run);
  }
}

bool RunAndAsk(const std::string& text) {
  Diagnostics none;
  if (IsSlow(document::Parse({}, text, none)->documents())) return false;
  Workspace workspace;
  workspace.SetFiles({{"in", text}});
  Run run(workspace, {});
  run.Finish();
  Result result = run.GetResult(/*explain=*/true);
  result.events = run.Events();
  RequireJson(ToJson(result));
  RequireJson(overview::ClusterAt(run, {result.steps.size()}).value_or("null"));
  ToMarkdown(result);
  const auto waiting = std::ranges::find_if(result.pods, IsWaiting);
  std::string pod;
  if (!result.pods.empty()) {
    const PodResult& chosen = waiting != result.pods.end() ? *waiting : result.pods.front();
    pod = chosen.namespace_name + "/" + chosen.name;
  }
  RequireJson(ToJson(ExplainPod(run, pod)));
  RequireJson(Ask(run, pod, text.size()));
  return true;
}

// Random bytes mostly break the syntax, so most mutations change a word or a line instead.
class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  size_t Below(size_t end) { return random_() % std::max<size_t>(end, 1); }

  // A stretch between two of the marks, near a random place.
  std::string_view Between(std::string_view text, std::string_view marks) {
    const size_t start = text.find_last_of(marks, Below(text.size())) + 1;
    return text.substr(start, text.find_first_of(marks, start) - start);
  }

  // The word after a colon.
  std::string_view Value(std::string_view text) {
    const size_t start = std::min(text.find(": ", Below(text.size())), text.size() - 2) + 2;
    return text.substr(
        start, text.find_first_of("{[", start) == start ? 0 : text.find_first_of(",]}\n", start) - start);
  }

  std::string_view Document(std::string_view text) {
    const size_t start = text.rfind("\n---", Below(text.size())) + 1;
    return text.substr(start, text.find("\n---", start) + 1 - start);
  }

  std::string Mutate(std::string_view text) {
    static constexpr auto kExtremes = std::to_array<std::string_view>({"0",
                                                                       "-1",
                                                                       "1",
                                                                       "3",
                                                                       "2147483647",
                                                                       "-2147483648",
                                                                       "9223372036854775807",
                                                                       "-9223372036854775808",
                                                                       "7Ei",
                                                                       "1e15",
                                                                       "1n",
                                                                       "100%",
                                                                       "0%",
                                                                       "2147483647%",
                                                                       "8760h",
                                                                       "null",
                                                                       "true",
                                                                       "''",
                                                                       "[]",
                                                                       "{}",
                                                                       "[null]",
                                                                       "[{}]",
                                                                       "é",
                                                                       "0001-01-01T00:00:00Z",
                                                                       "9999-12-31T23:59:59Z"});
    const auto replace = [&](std::string_view part, std::string_view by) {
      return std::string(text).replace(part.data() - text.data(), part.size(), by);
    };
    switch (Below(8)) {
      case 0:
        return replace(Between(text, "\n"), "");
      case 1:
        return replace(Between(text, "\n"), Between(text, "\n"));
      case 2:
        return replace(Document(text), "");
      case 3:
        return replace(Value(text), Value(text));
      default:
        return replace(Value(text), kExtremes.at(Below(kExtremes.size())));
    }
  }

 private:
  std::minstd_rand random_;
};

size_t Put(const std::string& text, uint8_t* out, size_t max_size) {
  const size_t size = std::min(text.size(), max_size);
  std::copy_n(text.begin(), size, out);
  return size;
}

}  // namespace
}  // namespace schedlab::fuzz

using schedlab::fuzz::Mutator;
using schedlab::fuzz::Put;
using schedlab::fuzz::Text;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return schedlab::fuzz::RunAndAsk(Text(data, size)) ? 0 : -1;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  Mutator mutator(seed);
  if (size < 2 || mutator.Below(8) == 0) return LLVMFuzzerMutate(data, size, max_size);
  return Put(mutator.Mutate(Text(data, size)), data, max_size);
}

// One input, and a document of the other.
size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size, const uint8_t* second,
                                 size_t second_size, uint8_t* out, size_t max_size, unsigned seed) {
  const std::string other = Text(second, second_size);
  return Put(Text(first, first_size).append("\n---\n").append(Mutator(seed).Document(other)), out, max_size);
}
