// Any text is refused or runs to an end, with its errors inside it, and its clauses add up to the whole.
#include "api/device_variable.h"
#include "cel/program.h"
#include "cel/text.h"
#include "conformance/fuzz/require.h"

namespace schedlab::fuzz {
namespace {

// Low, so that a long loop does not slow the search.
constexpr uint64_t kCostLimit = 5000;

const api::Device& SampleDevice() {
  static const api::Device kDevice = [] {
    api::Device device;
    device.attributes = {{"s", {.string_value = "Zürich,a(b"}},
                         {"i", {.int_value = 3}},
                         {"b", {.bool_value = true}},
                         {"v", {.version_value = "1.2.3-rc.1"}},
                         {"e/i", {.int_value = INT64_MIN}}};
    device.capacity = {{"q", {*api::Quantity::Parse("80Gi")}}, {"e/q", {*api::Quantity::Parse("1500m")}}};
    return device;
  }();
  return kDevice;
}

void RequireText(std::string_view text) {
  Require(cel::SizeOfValidUtf8(text) == text.size(), "text is UTF-8");
}

void RequireInside(cel::Span span, std::string_view expression) {
  Require(span.begin <= span.end && span.end <= expression.size(), "a span lies in the expression");
}

struct Outcome {
  std::string shown;
  bool is_true = false;
  bool is_cancelled = false;
};

// Of one clause, or of the whole.
Outcome Evaluate(const cel::Program& program, std::optional<size_t> clause, std::string_view expression) {
  cel::Context context(kCostLimit);
  const std::array variables = {api::DeviceVariable("d", SampleDevice(), context)};
  const cel::Value value =
      clause ? program.EvaluateClause(*clause, variables, context) : program.Evaluate(variables, context);
  if (value.is_error()) RequireInside(value.failure().span.value_or(cel::Span{1, 0}), expression);
  return {Show(value, context), value.Is(true), context.is_cancelled()};
}

void Check(std::string_view expression) {
  const cel::Program program(api::DeviceEnvironment({}), expression);
  for (const cel::Error& error : program.errors()) {
    RequireInside(error.span, expression);
    RequireText(error.message);
    Require(Describe(error, expression).starts_with("ERROR"), "an error can be described");
  }
  if (!program.errors().empty()) return;
  RequireInside(program.costliest(), expression);

  const Outcome whole = Evaluate(program, std::nullopt, expression);
  RequireText(whole.shown);
  Require(Evaluate(program, std::nullopt, expression).shown == whole.shown, "evaluating changes nothing");
  bool are_all_true = true;
  for (size_t i = 0; i < program.clause_count(); ++i) {
    RequireInside(program.SpanOfClause(i), expression);
    are_all_true &= Evaluate(program, i, expression).is_true;
  }
  // As in Kubernetes, one clause can change a quantity that another reads.
  const bool has_quantity =
      expression.find("capacity") != expression.npos || expression.find("quantity") != expression.npos;
  Require(whole.is_cancelled || has_quantity || whole.is_true == are_all_true,
          "it is true if all its clauses are");
}

}  // namespace
}  // namespace schedlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  schedlab::fuzz::Check(schedlab::fuzz::Text(data, size));
  return 0;
}
