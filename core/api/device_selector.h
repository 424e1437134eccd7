#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cel/error.h"
#include "document/field.h"

namespace schedlab::cel {
class Program;
}

// The CEL expressions that choose devices, and the `device` that they see.
namespace schedlab::api {

struct Device;

inline constexpr size_t kMaxSelectorLength = 10 * 1024;
inline constexpr uint64_t kMaxSelectorCost = 1'000'000;

struct DeviceSelector {
  std::string expression;
  bool has_cel = true;     // Validation requires it.
  document::Value origin;  // The member `expression`. Absent for one that a run made.

  // Where a byte of the expression stands in its file, through YAML's quotes, escapes and folded lines.
  Position PositionOf(size_t offset) const;
  bool operator==(const DeviceSelector& other) const {
    return expression == other.expression && has_cel == other.has_cel;
  }
};

void Decode(document::Field field, DeviceSelector& out);

// What an expression may use. The default is for a stored one, which is how the scheduler sees them all.
// The API server allows a new one less.
struct SelectorDialect {
  bool list_functions = true;       // sort, flatten and so on. In new expressions from 1.35.
  bool consumable_capacity = true;  // device.allowMultipleAllocations. In new expressions under its gate.

  auto operator<=>(const SelectorDialect&) const = default;
};

struct SelectorMatch {
  bool matches = false;
  // Its message is what follows "CEL runtime error: ".
  std::optional<cel::Error> error;
};

// What one clause makes of a device.
struct ClauseOutcome : SelectorMatch {
  struct Read {
    std::string path;                  // device.attributes["gpu.example.com"].model
    std::string name;                  // Its last part: model
    std::optional<std::string> value;  // "A100" in quotes, 80Gi, 1.2.3. Nothing if the device lacks it.
  };
  std::vector<Read> reads;  // In order, each once.
};

class CompiledSelector {
 public:
  explicit CompiledSelector(std::string_view expression, SelectorDialect dialect = {});
  ~CompiledSelector();

  const std::string& expression() const { return expression_; }

  // Why it does not compile; empty if it does. Match then fails with the first of them.
  const std::vector<cel::Error>& errors() const { return errors_; }
  // The API server's words for them: "compilation failed: ERROR: <input>:1:1: …".
  const std::string& refusal() const { return refusal_; }
  // Whether the API server calls that an `Internal error`, rather than an `Invalid value`.
  bool is_refusal_internal() const { return is_refusal_internal_; }
  // The API server's estimate of the worst case, to hold against kMaxSelectorCost.
  uint64_t estimated_cost() const { return estimated_cost_; }
  // The smallest part that is over that limit by itself; otherwise the whole.
  cel::Span costliest() const { return costliest_; }

  SelectorMatch Match(std::string_view driver, const Device& device) const;

  // The operands of the outermost &&, also inside a cel.bind. Without an && there is one.
  const std::vector<cel::Span>& clauses() const { return clauses_; }
  // One for each clause, evaluated alone.
  std::vector<ClauseOutcome> Explain(std::string_view driver, const Device& device) const;

 private:
  std::string expression_;
  std::unique_ptr<const cel::Program> program_;
  std::vector<cel::Error> errors_;
  std::string refusal_;
  bool is_refusal_internal_ = false;
  uint64_t estimated_cost_ = 0;
  cel::Span costliest_;
  std::vector<cel::Span> clauses_;
};

// Compiles each text once. Copies made after its first use share what it holds, and a result lasts as long
// as any of them does. So equal texts have one address, which can be a key.
class SelectorCache {
 public:
  const CompiledSelector& Compile(const DeviceSelector& selector, SelectorDialect dialect = {}) const;

 private:
  using ByText = std::map<std::string_view, std::unique_ptr<const CompiledSelector>>;
  mutable std::shared_ptr<std::map<SelectorDialect, ByText>> compiled_;
};

}  // namespace schedlab::api
