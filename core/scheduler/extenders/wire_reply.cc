#include "scheduler/extenders/wire_reply.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace schedlab::scheduler {

bool WireValue::Is(bool (rapidjson::Value::*test)() const, std::string_view expected) const {
  if (value_ == nullptr) return false;
  if ((value_->*test)()) return true;
  if (error_->empty()) *error_ = fmt::format("json: cannot unmarshal {}: expected {}", name_, expected);
  return false;
}

WireValue WireValue::operator[](std::string_view key) const {
  const auto fold = [](unsigned char c) { return std::tolower(c); };
  WireValue found(nullptr, key, *error_);
  for (const WireValue& member : Members()) {
    if (std::ranges::equal(member.name_, key, {}, fold, fold)) found = member;
  }
  return found;
}

std::vector<WireValue> WireValue::Members() const {
  std::vector<WireValue> members;
  if (!Is(&rapidjson::Value::IsObject, "an object")) return members;
  for (auto at = value_->MemberBegin(); at != value_->MemberEnd(); ++at) {
    members.emplace_back(&at->value, std::string_view(at->name.GetString(), at->name.GetStringLength()),
                         *error_);
  }
  return members;
}

std::vector<WireValue> WireValue::Elements() const {
  std::vector<WireValue> elements;
  if (!Is(&rapidjson::Value::IsArray, "an array")) return elements;
  for (const rapidjson::Value& element : value_->GetArray()) elements.emplace_back(&element, name_, *error_);
  return elements;
}

std::string WireValue::String() const {
  return Is(&rapidjson::Value::IsString, "a string")
             ? std::string(value_->GetString(), value_->GetStringLength())
             : "";
}

int64_t WireValue::Integer() const {
  return Is(&rapidjson::Value::IsInt64, "an integer") ? value_->GetInt64() : 0;
}

}  // namespace schedlab::scheduler
