#include "suite/unread_fields.h"

#include <string>
#include <utility>

#include "api/object.h"

namespace schedlab::conformance {
namespace {

using document::Value;

void CheckKeys(Value object, Value at, std::string_view type, Diagnostics& diagnostics) {
  const document::Schema* schema = document::KubernetesSchemas().StructIn(type);
  if (schema == nullptr) return;
  for (const Value child : at) {
    if (at.type() == document::Type::kList) {
      CheckKeys(object, child, type, diagnostics);
    } else if (const document::Schema::Field* field = schema->Find(child.key())) {
      CheckKeys(object, child, field->type, diagnostics);
    } else {
      diagnostics.push_back(
          {.message = document::PathTo(object, child) + ": unknown field", .position = child.position()});
    }
  }
}

void CheckObject(Value object, std::string_view implied_kind, Diagnostics& problems) {
  const api::Kind* kind = api::FindKind(object["kind"].exists() ? object["kind"].text() : implied_kind);
  if (kind == nullptr) return;
  Diagnostics found;
  document::Decoding decoding{
      .root = object, .subject = std::string(kind->name), .diagnostics = found, .strict = true};
  kind->decode(*kind, {object, decoding}, nullptr);
  for (const Diagnostic& one : found) {
    if (one.code == "unknown-field" || one.code == "duplicate-key") problems.push_back(one);
  }
  CheckPartlyReadStructs(kind->name, object, problems);
}

}  // namespace

void CheckPartlyReadStructs(std::string_view kind, Value object, Diagnostics& diagnostics) {
  if (diagnostics.empty()) CheckKeys(object, object, document::KubernetesTypeOf(kind), diagnostics);
}

void RefuseUnknownFields(Case& test) {
  Diagnostics problems;
  CheckObject(test["pod"], "Pod", problems);
  for (const auto& [key, kind] :
       {std::pair("nodes", "Node"), {"pods", "Pod"}, {"objects", ""}, {"input", ""}}) {
    for (const Value object : test[key]) CheckObject(object, kind, problems);
  }
  if (!problems.empty()) throw BadCase(std::move(problems));
}

}  // namespace schedlab::conformance
