#include "cli/yaml_output.h"

#include <yaml-cpp/emitter.h>

#include <cctype>

#include "document/parse.h"
#include "document/scalar.h"

namespace schedlab::cli {
namespace {

using document::Type;

// yaml-cpp quotes only what would break the syntax. Unquoted, `no`, `1.34` and `2025-01-31` are not strings.
void EmitString(std::string_view text, YAML::Emitter& out) {
  if (document::TypeOfPlainScalar(text) != Type::kString ||
      std::isdigit(static_cast<unsigned char>(text[0])) != 0) {
    out << YAML::DoubleQuoted;
  }
  out << std::string(text);
}

void Emit(document::Value value, YAML::Emitter& out) {
  if (value.type() == Type::kString) {
    EmitString(value.text(), out);
  } else if (value.type() < Type::kList) {
    out << std::string(value.text());
  } else {
    const bool map = value.type() == Type::kMap;
    if (value.size() == 0) out << YAML::Flow;
    out << (map ? YAML::BeginMap : YAML::BeginSeq);
    for (const document::Value child : value) {
      if (map) EmitString(child.key(), out);
      Emit(child, out);
    }
    out << (map ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::string JsonToYaml(std::string json) {
  Diagnostics none;
  const auto tree = document::Parse("", std::move(json), none);
  YAML::Emitter out;
  for (const document::Value value : tree->documents()) Emit(value, out);
  return out.c_str();
}

}  // namespace schedlab::cli
