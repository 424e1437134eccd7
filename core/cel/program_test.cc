#include "cel/program.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "cel/parser.h"

namespace schedlab::cel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Type kHostName = AtMost(63, kStringType);
constexpr Type kHostZones = AtMost(8, ListOf(&kHostName));
constexpr auto kHostFields = std::to_array<Field>(
    {{"name", &kHostName}, {"cores", &kIntType}, {"zones", &kHostZones}, {"note", &kStringType}});
constexpr Type kHostType{Kind::kObject, "Host", {}, kHostFields};

// It has no note.
class Host final : public Object {
 public:
  explicit Host(int64_t cores) : Object(kHostType), cores_(cores) {}

  std::optional<Value> Get(size_t field, Context& context) const override {
    asked.push_back(kHostFields[field].name);
    if (field == 0) return Value::String("gpu-1");
    if (field == 1) return Value::Int(cores_);
    if (field == 2) return context.List(std::array{Value::String("a"), Value::String("b")});
    return std::nullopt;
  }

  mutable std::vector<std::string_view> asked;

 private:
  int64_t cores_;
};

constexpr auto kHostFunctions = std::to_array<Function>(
    {{".twice(int) int", [](const Call& call) { return Value::Int(2 * call[0].integer()); }}});

const Environment& HostEnvironment() {
  static const Environment kEnvironment({{"host", &kHostType}}, {}, kHostFunctions);
  return kEnvironment;
}

std::string RunOn(const Program& program, const Host& host, uint64_t cost_limit = kDefaultCostLimit) {
  if (!program.errors().empty()) return program.errors().front().message;
  Context context(cost_limit);
  return Show(program.Evaluate(std::array{Value::Of(&host)}, context), context);
}

std::string ResultOf(std::string_view expression, uint64_t cost_limit = kDefaultCostLimit) {
  return RunOn(Program(HostEnvironment(), expression), Host(4), cost_limit);
}

// line:column, what is underlined, and the message.
std::string FirstErrorOf(std::string_view expression) {
  const Program program(HostEnvironment(), expression);
  if (program.errors().empty()) return "none";
  const Error& error = program.errors().front();
  const Position at = PositionAt(expression, error.at);
  return fmt::format("{}:{} «{}» {}", at.line, at.column, error.span.Of(expression), error.message);
}

std::string Repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// Binds x to `first`, and then so many times to `next`.
std::string Rebinding(std::string_view first, std::string_view next, int times, std::string_view body) {
  return fmt::format("cel.bind(x, {}, {}{}{}", first, Repeated(fmt::format("cel.bind(x, {}, ", next), times),
                     body, Repeated(")", times + 1));
}

TEST(Program, AsksTheHostOnlyForWhatItNeeds) {
  const Program program(HostEnvironment(), "cel.bind(n, host.name, host.cores > 4 && n + n == 'gpu-1gpu-1')");
  const Host small(2);
  const Host large(8);
  EXPECT_EQ(RunOn(program, small), "false");
  EXPECT_EQ(RunOn(program, large), "true");
  EXPECT_THAT(small.asked, ElementsAre("cores"));
  EXPECT_THAT(large.asked, ElementsAre("cores", "name"));
}

TEST(Program, SeesAnObjectAsAMapOfTheFieldsThatAreSet) {
  EXPECT_EQ(ResultOf("host"), R"({"name": "gpu-1", "cores": 4, "zones": ["a", "b"]})");
  EXPECT_EQ(ResultOf("[has(host.name), has(host.note)]"), "[true, false]");
  EXPECT_EQ(ResultOf("dyn(host).cores.twice()"), "8");
  EXPECT_EQ(ResultOf("host.note"), "no such key: note");
}

TEST(Program, EstimatesFromTheDeclaredSizes) {
  const Program bounded(HostEnvironment(), "host.zones.exists(z, z.contains('a'))");
  EXPECT_EQ(bounded.estimated_cost(), 2 + 1 + (8 * (3 + 1 + 1 + 7)));

  constexpr std::string_view kEndless = "host.cores > 1 && host.note.contains('a')";
  const Program endless(HostEnvironment(), kEndless);
  EXPECT_GT(endless.estimated_cost(), kDefaultCostLimit);
  EXPECT_EQ(endless.costliest().Of(kEndless), "host.note.contains('a')");
}

TEST(Program, PlacesAnErrorInsideTheExpression) {
  EXPECT_EQ(FirstErrorOf("'é' == host.name &&\n  host.core > 1"), "2:7 «host.core» undefined field 'core'");
  EXPECT_EQ(FirstErrorOf("'é' + 1"),
            "1:5 «'é' + 1» found no matching overload for '_+_' applied to '(string, int)'");
  EXPECT_EQ(FirstErrorOf("host.cores = 1"),
            "1:12 «=» Syntax error: token recognition error at: '=': equality is written ==");
  EXPECT_EQ(FirstErrorOf("(1 + "), "1:6 «» Syntax error: mismatched input '<EOF>' expecting a value");
  EXPECT_THAT(FirstErrorOf("true and false"), HasSubstr("\"and\" is written &&"));
  EXPECT_THAT(FirstErrorOf(R"(host.name.matches('\d'))"), HasSubstr("put r before the quote"));
  EXPECT_EQ(FirstErrorOf("host.name.matches('a(')"),
            "1:19 «'a('» invalid matches argument: error parsing regexp: missing closing ): `a(`");
  EXPECT_EQ(FirstErrorOf("'\xFF'"), "1:2 «\xFF» an expression must be UTF-8");
}

TEST(Program, PlacesAnErrorAtRunTime) {
  constexpr std::string_view kText = "true && [1, 0].all(n, host.cores / n > 0)";
  const Host host(4);
  Context context;
  const Program program(HostEnvironment(), kText);
  const Value result = program.Evaluate(std::array{Value::Of(&host)}, context);
  ASSERT_TRUE(result.is_error());
  EXPECT_EQ(result.failure().span->Of(kText), "host.cores / n");
}

TEST(Program, LeavesAListAloneWhenAnotherIsMadeFromIt) {
  EXPECT_EQ(ResultOf("cel.bind(a, [1] + [2] + [3], [a + [4], a + [5], a])"),
            "[[1, 2, 3, 4], [1, 2, 3, 5], [1, 2, 3]]");
}

TEST(Program, LimitsLengthAndDepth) {
  EXPECT_EQ(ResultOf("1" + Repeated(" ", kMaxLength - 1)), "1");
  EXPECT_THAT(ResultOf("1" + Repeated(" ", kMaxLength)), HasSubstr("10240 bytes"));
  EXPECT_EQ(ResultOf(Repeated("(", 249) + "1" + Repeated(")", 249)), "1");
  EXPECT_EQ(ResultOf(Repeated("(", 250) + "1" + Repeated(")", 250)),
            "expression recursion limit exceeded: 250");
  EXPECT_EQ(ResultOf("0" + Repeated("+1", 250)), "250");
  EXPECT_EQ(ResultOf("0" + Repeated("+1", 251)), "max recursion depth exceeded");
  EXPECT_EQ(ResultOf(Repeated("[1].map(x, ", 240) + "x" + Repeated(")", 240)).substr(0, 3), "[[[");
}

TEST(Program, StopsAtTheLimitOnCostWhateverSurroundsIt) {
  EXPECT_EQ(ResultOf("host.cores + 1", 3), "5");
  EXPECT_EQ(ResultOf("host.cores + 1 > 0 || true", 2), "operation cancelled: actual cost limit exceeded");
  EXPECT_THAT(ResultOf("lists.range(9000000000000).size()"), HasSubstr("cost limit"));
}

TEST(Program, StopsWhatCostsLittleAndTakesMuch) {
  constexpr uint64_t kLow = 10'000;
  EXPECT_THAT(ResultOf(Rebinding("[1]", "x + x", 60, "size(x)"), kLow), HasSubstr("more memory"));
  EXPECT_THAT(ResultOf(Rebinding("'aaaaaaaa'", "x.replace('', x)", 9, "size(x)"), kLow),
              HasSubstr("more memory"));
  EXPECT_THAT(ResultOf(Rebinding("dyn(1)", "dyn([x, x])", 60, "x == x"), kLow), HasSubstr("more steps"));
  EXPECT_THAT(ResultOf(Rebinding("dyn(1)", "dyn([x, x])", 60, "'%s'.format([x])"), kLow),
              HasSubstr("schedlab allows"));
  EXPECT_THAT(ResultOf(Rebinding("1", "{x: x}", 60, "x")), HasSubstr("types are more complex"));
  EXPECT_THAT(ResultOf("optional.of(1)" + Repeated(".optMap(x, x)", 60)), HasSubstr("macros expand"));
  EXPECT_THAT(ResultOf(Rebinding("1", "x" + Repeated("+1", 100), 30, "x")), HasSubstr("nests deeper"));
}

}  // namespace
}  // namespace schedlab::cel
