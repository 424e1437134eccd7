#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "document/tree.h"

// Tables of structs. Their text is the name of each, followed by its fields:
//
//   Container name:string ports:[]ContainerPort limits:{}quantity port:int|string rules:[]Rule@34-
//
// A type is a struct, which has a capital, or a scalar. `[]` is a list of it and `{}` a map, and `|` parts
// alternatives. `@34-` and `@-33` give the first and the last minor release that has the field.
// `;merge;name` is its patch strategy and its merge key. A third part says how server-side apply divides it,
// if not by that key: `atomic`, `set`, or the keys of its elements. `!name` marks a field that people put at
// the wrong level: an unknown key of that name is told where it belongs, if marked fields lead there.
namespace schedlab::document {

// Tells most keys apart at a glance.
constexpr size_t MarkOf(std::string_view key) {
  return key.empty() ? 0 : (key.size() * 61) + (key.front() * 397U) + (key.back() * 7U);
}

struct Schema {
  struct Field {
    std::string_view name;
    std::string_view type;
    std::string_view patch_strategy;
    std::string_view merge_key;
    std::string_view division;
    bool often_misplaced = false;
    int since = 0;
    int until = INT_MAX;
    const Schema* schema = nullptr;  // The struct that its type is, or is a list or a map of.
  };

  std::vector<Field> fields;

  const Field* Find(std::string_view name) const {
    for (size_t at = first_[MarkOf(name) % first_.size()]; at < fields.size(); ++at) {
      if (IsSameText(fields[at].name, name)) return &fields[at];
    }
    return nullptr;
  }

 private:
  friend class Schemas;
  std::array<uint8_t, 128> first_{};  // By mark: no earlier field has it.
};

// The alternative of a type that a value takes.
struct Shape {
  const Schema* schema = nullptr;  // Of a struct.
  std::string_view type;           // Otherwise of the elements, or of the scalar.
};

class Schemas {
 public:
  // `text` must outlive it.
  explicit Schemas(std::string_view text);
  Schemas(const Schemas&) = delete;
  Schemas& operator=(const Schemas&) = delete;

  const Schema* Find(std::string_view name) const;
  // The struct that a type is, or is a list of. Of alternatives, the first counts.
  const Schema* StructIn(std::string_view type) const;
  // Nothing if the value is a list, a map or a scalar, and the type allows none.
  std::optional<Shape> ShapeOf(Value value, std::string_view type) const;
  const std::map<std::string_view, Schema>& all() const { return schemas_; }

 private:
  std::map<std::string_view, Schema> schemas_;
};

// Every field that Kubernetes has. An API version stands as a struct whose fields are its kinds.
const Schemas& KubernetesSchemas();
// The name of a kind's struct there. Empty if it has no stable version.
std::string_view KubernetesTypeOf(std::string_view kind);
// The kind as a field of that version, or null.
const Schema::Field* FindStableKind(std::string_view kind);

// The fields that schedlab reads, but for those that one kind of the API has to itself: api::ReadSchemas adds
// them.
std::string_view CommonFields();
const Schemas& CommonSchemas();

// Whether a key is a field's name, is a slip for one, or is made of the words in such names. Any other may be
// a value that was misread, so neither a link nor a diagnostic shows it.
bool IsLikeField(std::string_view key);

}  // namespace schedlab::document
