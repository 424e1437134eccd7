#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "document/input_limits.h"
#include "document/schema.h"
#include "document/tree.h"

// Decoding of a tree into plain structs. A type T is decodable when argument-dependent look-up finds
//
//   void Decode(Field field, T& out);
//
// which usually is one call: field.Read("Taint", {{"key", out.key}, {"effect", out.effect}}).
namespace schedlab::document {

// The decoding of one object.
struct Decoding {
  Value root;           // Field paths start here.
  std::string subject;  // Starts each message: Pod "web".
  Diagnostics& diagnostics;
  bool strict = false;  // Whether an unknown or repeated key is an error rather than a warning.
  bool failed = false;
  size_t reported = 0;
  // The fields that are read. They say which keys a message may name, and where a misplaced one belongs.
  const Schemas& (*fields)() = CommonSchemas;

  bool HasSaidEnough() const { return reported >= kMaxFaultsListed; }
};

class Field;

// A key that a struct has, and where its value goes. A bare key is known and passed over.
class Member {
 public:
  Member(const char* key) : key_(key) {}  // NOLINT(google-explicit-constructor)
  template <typename T>
  Member(std::string_view key, T& target);

 private:
  friend class Field;
  std::string_view key_;
  void* target_ = nullptr;
  void (*decode_)(Field, void*) = nullptr;
};

// A value on its way into a struct.
class Field {
 public:
  Field(Value value, Decoding& decoding) : value_(value), decoding_(&decoding) {}

  Value value() const { return value_; }
  // Of an element or a member. The key of such a member is the user's, so a diagnostic may not show it.
  Field At(Value other) const { return {other, *decoding_, has_users_keys_ || !other.key().empty()}; }
  Field operator[](std::string_view key) const { return Known(value_[key]); }

  // Decodes the members of a map, and reports keys that are not listed. A null leaves its target alone.
  void Read(std::initializer_list<Member> members) const { ReadMembers(members, true); }
  void Read(const std::vector<Member>& members) const { ReadMembers(members, true); }
  // The same, but that the other fields of this struct of KubernetesSchemas are known, and passed over.
  void Read(std::string_view type, std::initializer_list<Member> members) const {
    ReadMembers(members, true, type);
  }
  void Read(std::string_view type, const std::vector<Member>& members) const {
    ReadMembers(members, true, type);
  }
  // For a struct of which only a part is listed. No key is unknown.
  void ReadSome(std::initializer_list<Member> members) const { ReadMembers(members, false); }

  // Whether the value has this type. Any other type but null is reported.
  bool Expect(Type type) const {
    const Type found = value_.type();
    if (found != type && found != Type::kNull) ReportWrongType(type);
    return found == type;
  }
  // Reports an error here, which refuses the object.
  void Fail(std::string_view code, std::string_view problem) const;
  // The same, at the bytes of its text from `begin` up to `end`.
  void FailAt(size_t begin, size_t end, std::string_view code, std::string_view problem) const;
  void ReportRepeatedKey() const;
  // `known` are the keys that its map may have.
  void ReportUnknownKey(const std::vector<std::string_view>& known) const;

 private:
  Field(Value value, Decoding& decoding, bool has_users_keys)
      : value_(value), decoding_(&decoding), has_users_keys_(has_users_keys) {}

  // Of a member whose key the code has named.
  Field Known(Value member) const { return {member, *decoding_, has_users_keys_}; }
  void ReadMembers(std::span<const Member> members, bool complete, std::string_view type = {}) const;
  void ReportWrongType(Type type) const;
  void Report(bool error, std::string_view code, std::string_view problem) const;

  Value value_;
  Decoding* decoding_;
  bool has_users_keys_ = false;  // On its path.
};

void Decode(Field field, std::string& out);
void Decode(Field field, bool& out);
void Decode(Field field, int32_t& out);
void Decode(Field field, int64_t& out);
// Keeps the value undecoded.
inline void Decode(Field field, Value& out) { out = field.value(); }

template <typename T>
void Decode(Field field, std::vector<T>& out);

template <typename T>
void Decode(Field field, std::optional<T>& out) {
  if (!field.value().is_null()) Decode(field, out.emplace(T{}));
}

template <typename T>
void Decode(Field field, std::vector<T>& out) {
  if (!field.Expect(Type::kList)) return;
  out.clear();
  out.reserve(field.value().size());
  for (const Value element : field.value()) Decode(field.At(element), out.emplace_back());
}

// A function in place of a target: {"spec", spec} where spec is a lambda that takes a Field.
template <std::invocable<Field> Function>
void Decode(Field field, Function& function) {
  function(field);
}

template <typename T>
Member::Member(std::string_view key, T& target)
    : key_(key),
      target_(&target),
      decode_([](Field field, void* to) { Decode(field, *static_cast<T*>(to)); }) {}

// The candidate that `word` is most likely a slip for, or an empty string.
std::string_view Closest(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace schedlab::document
