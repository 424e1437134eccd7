#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cel/error.h"
#include "cel/type.h"

namespace schedlab::cel {

class Context;
class Map;
class Opaque;

struct Timestamp {
  int64_t seconds = 0;  // Since 1970.
  uint32_t nanoseconds = 0;
  int16_t zone_minutes = 0;  // East of UTC. It only changes how the time is written.
};

struct Failure {
  std::string_view message;
  std::optional<Span> span;  // The evaluator fills it in.
};

// Sixteen bytes that own nothing. What they point to belongs to the host, the Program or the Context.
class Value {
 public:
  Value() = default;  // null
  static Value Bool(bool value) { return Number(Kind::kBool, value ? 1 : 0); }
  static Value Int(int64_t value) { return Number(Kind::kInt, value); }
  static Value Uint(uint64_t value) { return Number(Kind::kUint, static_cast<int64_t>(value)); }
  static Value Double(double value) { return Number(Kind::kDouble, __builtin_bit_cast(int64_t, value)); }
  static Value Duration(int64_t nanoseconds) { return Number(Kind::kDuration, nanoseconds); }
  static Value Time(Timestamp time) {
    Value value = Number(Kind::kTimestamp, time.seconds);
    value.size_ = time.nanoseconds;
    value.zone_minutes_ = time.zone_minutes;
    return value;
  }
  // It must be UTF-8.
  static Value String(std::string_view text) { return Pointer(Kind::kString, text.data(), text.size()); }
  static Value Bytes(std::string_view bytes) { return Pointer(Kind::kBytes, bytes.data(), bytes.size()); }
  static Value TypeNamed(std::string_view name) { return Pointer(Kind::kType, name.data(), name.size()); }
  static Value List(std::span<const Value> list) { return Pointer(Kind::kList, list.data(), list.size()); }
  static Value Optional(const Value* value) { return Pointer(Kind::kOptional, value); }
  static Value Of(const Map* map) { return Pointer(Kind::kMap, map); }
  static Value Of(const Opaque* opaque) { return Pointer(Kind::kOpaque, opaque); }
  static Value Of(Failure* failure) { return Pointer(Kind::kError, failure); }

  Kind kind() const { return kind_; }
  bool is_error() const { return kind_ == Kind::kError; }
  bool Is(bool truth) const { return kind_ == Kind::kBool && boolean() == truth; }

  // Each of these is for its own kinds alone.
  bool boolean() const { return number_ != 0; }
  int64_t integer() const { return number_; }  // Or a duration.
  uint64_t natural() const { return static_cast<uint64_t>(number_); }
  double real() const { return __builtin_bit_cast(double, number_); }
  Timestamp time() const { return {number_, size_, zone_minutes_}; }
  std::string_view text() const { return {static_cast<const char*>(pointer_), size_}; }  // Or a type's name.
  std::span<const Value> list() const { return {static_cast<const Value*>(pointer_), size_}; }
  const Value* optional() const { return static_cast<const Value*>(pointer_); }
  const Map& map() const { return *static_cast<const Map*>(pointer_); }
  const Opaque& opaque() const { return *static_cast<const Opaque*>(pointer_); }
  Failure& failure() const { return *static_cast<Failure*>(const_cast<void*>(pointer_)); }

  std::string_view type_name() const;

 private:
  friend class Context;

  static Value Number(Kind kind, int64_t number) {
    Value value;
    value.kind_ = kind;
    value.number_ = number;
    return value;
  }
  static Value Pointer(Kind kind, const void* pointer, size_t size = 0) {
    Value value;
    value.kind_ = kind;
    value.size_ = static_cast<uint32_t>(size);
    value.pointer_ = pointer;
    return value;
  }

  Kind kind_ = Kind::kNull;
  bool may_grow_ = false;  // A list that Context::Concatenate made.
  int16_t zone_minutes_ = 0;
  uint32_t size_ = 0;
  // NOLINTBEGIN(readability-identifier-naming): they are private members of the class.
  union {
    int64_t number_ = 0;
    const void* pointer_;
  };
  // NOLINTEND(readability-identifier-naming)
};

// A host derives its maps from this, and makes their values only as they are asked for.
class Map {
 public:
  // In an order that does not change from run to run.
  virtual std::span<const Value> Keys(Context& context) const = 0;
  virtual std::optional<Value> Find(Value key, Context& context) const = 0;
  // For `in`. A map may find keys that it does not contain.
  virtual bool Contains(Value key, Context& context) const { return Find(key, context).has_value(); }
  // What a key that it lacks reads as. `has`, `in` and `?` still tell that it is not there.
  virtual std::optional<Value> Otherwise() const { return std::nullopt; }
  // Find, where the type checker knows the key as a field of `type`.
  virtual std::optional<Value> FindField(const Type& type, size_t field, Context& context) const {
    return Find(Value::String(type.fields[field].name), context);
  }

 protected:
  ~Map() = default;
};

// A value of a type that has fields.
class Object : public Map {
 public:
  explicit Object(const Type& type) : type_(&type) {}

  // By the field's place in the type. Nothing if it is not set.
  virtual std::optional<Value> Get(size_t field, Context& context) const = 0;

  std::span<const Value> Keys(Context& context) const final;
  std::optional<Value> Find(Value key, Context& context) const final;
  std::optional<Value> FindField(const Type& type, size_t field, Context& context) const final;

 protected:
  ~Object() = default;

 private:
  const Type* type_;
};

// A value of a library's own type.
class Opaque {
 public:
  virtual std::string_view type_name() const = 0;
  virtual std::string ToString() const = 0;
  // `other` has the same type. Nothing is an error.
  virtual std::optional<bool> Equals(const Opaque& other) const { return ToString() == other.ToString(); }
  // In Go. Looking up one that is not stops the evaluation.
  virtual bool is_hashable() const { return true; }
  // What the cost of a call is worked out from.
  virtual uint64_t size() const { return 1; }

 protected:
  ~Opaque() = default;
};

// For people: "A100" in quotes, 80Gi, [1, 2]. A long list or map is cut short.
std::string Show(Value value, Context& context);
// The same, but that a string has no quotes.
std::string ShowBare(Value value, Context& context);

}  // namespace schedlab::cel
