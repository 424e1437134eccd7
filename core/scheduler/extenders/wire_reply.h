#pragma once

#include <fmt/format.h>
#include <rapidjson/document.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace schedlab::scheduler {

// A part of an extender's reply, read as Go reads it: keys match in any case, an absent value
// or a null is empty, and a value of the wrong type is an error.
class WireValue {
 public:
  // The first error goes into `error`.
  WireValue(const rapidjson::Value* value, std::string_view name, std::string& error)
      : value_(value != nullptr && !value->IsNull() ? value : nullptr), name_(name), error_(&error) {}

  bool present() const { return value_ != nullptr; }
  std::string_view name() const { return name_; }

  WireValue operator[](std::string_view key) const {
    const auto fold = [](unsigned char c) { return std::tolower(c); };
    WireValue found(nullptr, key, *error_);
    for (const WireValue& member : Members()) {
      if (std::ranges::equal(member.name_, key, {}, fold, fold)) found = member;
    }
    return found;
  }

  std::vector<WireValue> Members() const {
    std::vector<WireValue> members;
    if (!Is(&rapidjson::Value::IsObject, "an object")) return members;
    for (auto at = value_->MemberBegin(); at != value_->MemberEnd(); ++at) {
      members.emplace_back(&at->value, std::string_view(at->name.GetString(), at->name.GetStringLength()),
                           *error_);
    }
    return members;
  }

  std::vector<WireValue> Elements() const {
    std::vector<WireValue> elements;
    if (!Is(&rapidjson::Value::IsArray, "an array")) return elements;
    for (const rapidjson::Value& element : value_->GetArray())
      elements.emplace_back(&element, name_, *error_);
    return elements;
  }

  std::string String() const {
    return Is(&rapidjson::Value::IsString, "a string")
               ? std::string(value_->GetString(), value_->GetStringLength())
               : "";
  }

  int64_t Integer() const { return Is(&rapidjson::Value::IsInt64, "an integer") ? value_->GetInt64() : 0; }

 private:
  bool Is(bool (rapidjson::Value::*test)() const, std::string_view expected) const {
    if (value_ == nullptr) return false;
    if ((value_->*test)()) return true;
    if (error_->empty()) *error_ = fmt::format("json: cannot unmarshal {}: expected {}", name_, expected);
    return false;
  }

  const rapidjson::Value* value_;
  std::string_view name_;
  std::string* error_;
};

}  // namespace schedlab::scheduler
