#include "suite/json.h"

#include <algorithm>
#include <stdexcept>

#include "document/json_writer.h"
#include "document/parse.h"
#include "document/scalar.h"

namespace schedlab::conformance {
namespace {

using document::Type;

void Write(const Json& json, document::JsonWriter& out) {
  switch (json.type()) {
    case Type::kNull:
      out.Null();
      break;
    case Type::kBool:
    case Type::kNumber:
      out.RawValue(json.text().data(), json.text().size(), rapidjson::kNumberType);
      break;
    case Type::kString:
      document::WriteString(json.text(), out);
      break;
    case Type::kList:
      out.StartArray();
      for (const Json& element : json.children()) Write(element, out);
      out.EndArray();
      break;
    case Type::kMap:
      out.StartObject();
      for (size_t i = 0; i < json.keys().size(); ++i) {
        document::WriteString(json.keys()[i], out);
        Write(json.children()[i], out);
      }
      out.EndObject();
      break;
  }
}

}  // namespace

Json Json::List() {
  Json list;
  list.type_ = Type::kList;
  return list;
}

Json Json::Map() {
  Json map;
  map.type_ = Type::kMap;
  return map;
}

Json Json::Map(std::vector<Member> members) {
  Json map = Map();
  for (Member& member : members) map[member.first] = std::move(member.second);
  return map;
}

Json Json::Of(document::Value value) {
  if (value.type() == Type::kBool) return document::IsTrue(value.text());
  Json json;
  json.type_ = value.type();
  if (value.type() == Type::kString) json.text_ = value.text();
  if (value.type() == Type::kNumber) {
    const auto whole = document::ToInteger(value.text());
    json.text_ = whole ? std::to_string(*whole) : document::ToDecimal(value.text());
  }
  for (const document::Value child : value) {
    if (value.type() == Type::kMap) {
      json[child.key()] = Of(child);
    } else {
      json.Append(Of(child));
    }
  }
  return json;
}

Json Json::Parse(std::string text) {
  Diagnostics diagnostics;
  const auto tree = document::Parse("", std::move(text), diagnostics);
  if (HasErrors(diagnostics)) throw std::invalid_argument(diagnostics.front().message);
  return tree->documents().size() == 0 ? Json() : Of(*tree->documents().begin());
}

Json& Json::operator[](std::string_view key) {
  if (type_ != Type::kMap) *this = Map();
  const auto found = std::ranges::find(keys_, key);
  if (found != keys_.end()) return children_[found - keys_.begin()];
  keys_.emplace_back(key);
  return children_.emplace_back();
}

void Json::Append(Json element) {
  if (type_ != Type::kList) *this = List();
  children_.push_back(std::move(element));
}

const Json* Json::Find(std::string_view key) const {
  const auto found = std::ranges::find(keys_, key);
  return found != keys_.end() ? &children_[found - keys_.begin()] : nullptr;
}

std::string Json::ToString() const {
  document::JsonWriter out;
  Write(*this, out);
  return out.Take();
}

}  // namespace schedlab::conformance
