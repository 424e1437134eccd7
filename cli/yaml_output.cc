#include "cli/yaml_output.h"

#include <yaml-cpp/emitter.h>

#include <cctype>

#include "cli/characters.h"
#include "document/parse.h"
#include "document/scalar.h"

namespace schedlab::cli {
namespace {

using document::Type;

// yaml-cpp quotes only what would break the syntax. Unquoted, `no`, `1.34`, `2025-01-31`, `=` and `<<` are
// not strings to every reader.
void EmitString(std::string_view text, YAML::Emitter& out) {
  if (document::TypeOfPlainScalar(text) != Type::kString ||
      std::isalpha(static_cast<unsigned char>(text[0])) == 0 || Printable(text) != text) {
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
  // yaml-cpp leaves some characters raw that YAML forbids. They are in double quotes, where these are
  // escapes.
  return PrintableLines(out.c_str());
}

}  // namespace schedlab::cli
