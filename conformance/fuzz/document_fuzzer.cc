// Any bytes give a sound tree, whose values can be written as JSON.
#include "conformance/fuzz/require.h"
#include "document/input_limits.h"
#include "document/json_writer.h"
#include "document/parse.h"

namespace schedlab::fuzz {
namespace {

void Walk(document::Value value, size_t depth) {
  Require(depth <= document::kMaxDepth + 1, "nesting is within the limit");
  size_t count = 0;
  for (const document::Value child : value) {
    Require(child.position().line > 0, "a value has a place");
    Walk(child, depth + 1);
    ++count;
  }
  Require(count == value.size(), "a value knows its size");
}

void Check(const std::string& text) {
  Diagnostics diagnostics;
  const auto tree = document::Parse("in", text, diagnostics);
  for (const Diagnostic& one : diagnostics) Require(one.position.line > 0, "an error has a place");
  Walk(tree->documents(), 0);
  document::JsonWriter writer;
  document::WriteValue(tree->documents(), writer);
  RequireJson(writer.Take());
  if (text.size() % 8 == 0) document::MayHoldObjects(text);
}

}  // namespace
}  // namespace schedlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  schedlab::fuzz::Check(schedlab::fuzz::Text(data, size));
  return 0;
}
