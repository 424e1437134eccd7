#include "api/device_selector.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "api/device.h"
#include "api/names.h"

namespace schedlab::api {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view kLumen = "gpu.lumen.example";

Device LumenGpu() {
  Device device;
  device.attributes = {{"model", {.string_value = "Lumen-A80 SXM"}},
                       {"family", {.string_value = "aurora"}},
                       {"modes", {.string_value = "fp16,bf16,int8"}},
                       {"serial", {.string_value = "00420"}},
                       {"blank", {.string_value = ""}},
                       {"site", {.string_value = "Zürich-Ω"}},
                       {"pattern", {.string_value = "a(b"}},
                       {"index", {.int_value = 3}},
                       {"offset", {.int_value = -7}},
                       {"huge", {.int_value = 9007199254740993}},
                       {"ecc", {.bool_value = true}},
                       {"shared", {.bool_value = false}},
                       {"firmware", {.version_value = "2.10.1"}},
                       {"runtime", {.version_value = "12.4.0-rc.2+build.9"}},
                       {"gpu.lumen.example/slot", {.int_value = 12}},
                       {"bus.example/root", {.string_value = "pci0000:3a"}},
                       {"bus.example/numa", {.int_value = 1}}};
  device.capacity = {{"memory", {*Quantity::Parse("80Gi")}}, {"cores", {*Quantity::Parse("108")}}};
  return device;
}

std::string SpelledOut(std::string text) {
  text = Join(Split(text, "$G"), fmt::format("device.attributes[\"{}\"]", kLumen));
  text = Join(Split(text, "$C"), fmt::format("device.capacity[\"{}\"]", kLumen));
  return Join(Split(text, "$A"), "device.attributes");
}

struct Recording {
  std::string_view expression;
  std::string_view outcome;
};

#include "api/device_selector_recordings.inc"

std::string OutcomeOf(std::string_view recorded, SelectorDialect dialect) {
  const bool asks_value = recorded.starts_with("S ") || recorded.starts_with("F ");
  std::string expression(recorded.substr(asks_value ? 2 : 0));
  if (recorded.starts_with("S ")) expression = "{'': true}[string(" + expression + ")]";
  if (recorded.starts_with("F ")) expression = "{'': true}['%s'.format([dyn(" + expression + ")])]";
  const CompiledSelector selector(SpelledOut(expression), dialect);
  if (!selector.errors().empty()) return "refused";
  if (selector.estimated_cost() > kMaxSelectorCost) return "costly";
  const SelectorMatch match = selector.Match(kLumen, LumenGpu());
  if (!match.error) return asks_value ? "= " : match.matches ? "true" : "false";
  constexpr std::string_view kTold = "no such key: ";
  const std::string& message = match.error->message;
  return asks_value && message.starts_with(kTold) ? "= " + message.substr(kTold.size()) : "error";
}

TEST(DeviceSelector, AgreesWithKubernetesOnNewExpressions) {
  for (const auto& [expression, outcome] : kNewExpressions) {
    EXPECT_EQ(OutcomeOf(expression, {.list_functions = false, .consumable_capacity = false}), outcome)
        << expression;
  }
}

TEST(DeviceSelector, AgreesWithKubernetesOnStoredExpressions) {
  for (const auto& [expression, outcome] : kStoredExpressions)
    EXPECT_EQ(OutcomeOf(expression, {}), outcome) << expression;
}

// Two loops over the numbers below `count`.
std::string PairsBelow(int count, std::string_view test) {
  std::string list = "[0";
  for (int i = 1; i < count; ++i) list += fmt::format(",{}", i);
  return fmt::format("{0}].all(a,{0}].all(b,{1}))", list, test);
}

TEST(DeviceSelector, MeetsTheLimitsOnCostWhereKubernetesDoes) {
  EXPECT_LE(CompiledSelector(PairsBelow(376, "a+b>=0")).estimated_cost(), kMaxSelectorCost);
  EXPECT_GT(CompiledSelector(PairsBelow(377, "a+b>=0")).estimated_cost(), kMaxSelectorCost);

  // The estimate of startsWith goes by the prefix, and its cost by the whole.
  const auto outcome = [](int count) {
    return OutcomeOf(
        fmt::format("cel.bind(s,'{}',{})", std::string(2000, 'a'), PairsBelow(count, "s.startsWith('a')")),
        {});
  };
  EXPECT_EQ(outcome(70), "true");
  EXPECT_EQ(outcome(71), "error");
}

TEST(DeviceSelector, IsRefusedInTheWordsOfTheApiServer) {
  EXPECT_EQ(CompiledSelector(R"(3 in ["3"])").refusal(),
            "compilation failed: ERROR: <input>:1:3: found no matching overload for '@in' applied to '(int, "
            "list(string))'\n | 3 in [\"3\"]\n | ..^");
  EXPECT_EQ(CompiledSelector("int('x')").refusal(), "must evaluate to bool or the unknown type, not int");
  EXPECT_FALSE(CompiledSelector("int('x')").is_refusal_internal());

  const CompiledSelector constant("int('x') == 1");
  EXPECT_EQ(constant.refusal(), "program instantiation failed: type conversion error from 'string' to 'int'");
  EXPECT_TRUE(constant.is_refusal_internal());
  EXPECT_TRUE(constant.Match(kLumen, LumenGpu()).error);
}

TEST(DeviceSelector, ExplainsEachClauseWithWhatItRead) {
  const CompiledSelector selector(
      SpelledOut("device.driver != '' && cel.bind(gpu, $G, (gpu.index > 5 || gpu['index'] > gpu.slot) && "
                 "gpu['no-such'] == 1) "
                 "&& $C.memory.isInteger()"));
  std::vector<std::string> told;
  const auto outcomes = selector.Explain(kLumen, LumenGpu());
  for (size_t i = 0; i < outcomes.size(); ++i) {
    told.push_back(
        fmt::format("{}: {}", selector.clauses()[i].Of(selector.expression()),
                    outcomes[i].error ? outcomes[i].error->message : fmt::to_string(outcomes[i].matches)));
    for (const auto& read : outcomes[i].reads)
      told.push_back(read.path + " is " + read.value.value_or("missing"));
  }
  EXPECT_THAT(told,
              ElementsAre("device.driver != '': true", "device.driver is \"gpu.lumen.example\"",
                          "(gpu.index > 5 || gpu['index'] > gpu.slot): false", SpelledOut("$G.index is 3"),
                          SpelledOut("$G.slot is 12"), "gpu['no-such'] == 1: no such key: no-such",
                          SpelledOut("$G[\"no-such\"] is missing"), SpelledOut("$C.memory.isInteger(): true"),
                          SpelledOut("$C.memory is 80Gi")));
}

TEST(DeviceSelector, IsCompiledOnceForEachTextAndDialect) {
  const SelectorCache cache;
  const DeviceSelector selector{.expression = "[2, 1].sort()[0] == 1"};
  const CompiledSelector& stored = cache.Compile(selector);
  EXPECT_EQ(&SelectorCache(cache).Compile(DeviceSelector(selector)), &stored);
  EXPECT_TRUE(stored.errors().empty());
  EXPECT_FALSE(cache.Compile(selector, {.list_functions = false}).errors().empty());
}

}  // namespace
}  // namespace schedlab::api
