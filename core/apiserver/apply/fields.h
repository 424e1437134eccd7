#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "document/schema.h"
#include "document/tree.h"

// An object as managedFields divides it: into the parts that can have an owner.
namespace schedlab::apiserver {

// The keys of `fieldsV1` that lead to a part, each after a line break: "\nf:spec\nf:replicas". So in a
// sorted set, what lies below a path comes right after it.
using FieldPath = std::string;
using FieldSet = std::set<FieldPath, std::less<>>;
using Fields = std::map<FieldPath, document::Value, std::less<>>;

inline constexpr char kStep = '\n';

struct Part {
  static Part Of(std::string_view kind, document::Value object);

  // Whether it has one owner for all that it holds, as a scalar, a selector and the tolerations do.
  bool IsWhole() const;
  // In their order, and without nulls. None if it is whole.
  std::vector<Part> Parts() const;

  document::Value value;
  FieldPath path;
  document::Schema::Field field;
};

// What a manager owns by applying this: whole parts, empty maps, and the elements of lists. It has neither
// the status, nor the type, nor the metadata that the server keeps.
Fields FieldsOf(std::string_view kind, document::Value object);
FieldSet PathsOf(const Fields& fields);

// Whether the set has the path, or one below it.
bool HasAtOrBelow(const FieldSet& set, std::string_view path);
// Whether the two would be sent as the same JSON, but for nulls and the order of keys.
bool AreEqual(document::Value a, document::Value b);

// As the server writes it: .spec.containers[name="app"].image. What a link would hide is hidden.
std::string Describe(std::string_view path);

}  // namespace schedlab::apiserver
