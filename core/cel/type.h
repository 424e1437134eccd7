#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace schedlab::cel {

enum class Kind : uint8_t {
  kNull,
  kBool,
  kInt,
  kUint,
  kDouble,
  kString,
  kBytes,
  kDuration,
  kTimestamp,
  kType,
  kList,
  kMap,
  kOptional,
  kOpaque,  // A library's own, such as a quantity.
  kError,
  // Only the type checker knows the rest.
  kObject,  // It has declared fields. Its values are maps.
  kDyn,
  kAny,  // As dyn, but that a macro cannot range over it, nor `format` take it.
  kVariable,
};

inline constexpr uint64_t kUnbounded = UINT64_MAX;

struct Type;

struct Field {
  std::string_view name;
  const Type* type;
};

// A host declares its types as constants. They must outlive all that uses them.
struct Type {
  Kind kind;
  std::string_view name;
  std::array<const Type*, 2> parameters{};
  std::span<const Field> fields;
  // The most characters or elements in a value that is reached from a variable. It bounds the cost.
  uint64_t max_size = kUnbounded;
  uint32_t variable = 0;  // Which one, for Kind::kVariable.
};

inline constexpr Type kNullType{Kind::kNull, "null_type"};
inline constexpr Type kBoolType{Kind::kBool, "bool"};
inline constexpr Type kIntType{Kind::kInt, "int"};
inline constexpr Type kUintType{Kind::kUint, "uint"};
inline constexpr Type kDoubleType{Kind::kDouble, "double"};
inline constexpr Type kStringType{Kind::kString, "string"};
inline constexpr Type kBytesType{Kind::kBytes, "bytes"};
inline constexpr Type kDurationType{Kind::kDuration, "google.protobuf.Duration"};
inline constexpr Type kTimestampType{Kind::kTimestamp, "google.protobuf.Timestamp"};
inline constexpr Type kErrorType{Kind::kError, "error"};
inline constexpr Type kDynType{Kind::kDyn, "dyn"};
inline constexpr Type kAnyType{Kind::kAny, "google.protobuf.Any"};

constexpr Type ListOf(const Type* element) { return {Kind::kList, "list", {element}}; }
constexpr Type MapOf(const Type* key, const Type* value) { return {Kind::kMap, "map", {key, value}}; }
constexpr Type OptionalOf(const Type* value) { return {Kind::kOptional, "optional_type", {value}}; }
constexpr Type TypeOf(const Type* type) { return {Kind::kType, "type", {type}}; }
constexpr Type AtMost(uint64_t size, Type type) {
  type.max_size = size;
  return type;
}

// For the kinds before kOpaque. A list, a map or an optional holds dyn.
const Type& PlainType(Kind kind);

bool IsSameType(const Type& a, const Type& b);
inline bool IsDynamic(const Type& type) { return type.kind == Kind::kDyn || type.kind == Kind::kAny; }

// list(google.protobuf.Duration). A long one is cut short.
std::string ToString(const Type& type);
// As the type checker writes it: list(duration).
std::string ToShortString(const Type& type);

}  // namespace schedlab::cel
