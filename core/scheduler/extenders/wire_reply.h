#pragma once

#include <rapidjson/document.h>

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

  WireValue operator[](std::string_view key) const;
  std::vector<WireValue> Members() const;
  std::vector<WireValue> Elements() const;
  std::string String() const;
  int64_t Integer() const;

 private:
  bool Is(bool (rapidjson::Value::*test)() const, std::string_view expected) const;

  const rapidjson::Value* value_;
  std::string_view name_;
  std::string* error_;
};

}  // namespace schedlab::scheduler
