#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/field_error.h"
#include "api/flat_map.h"
#include "api/time.h"
#include "document/field.h"

namespace schedlab::config {

// The reverse of Decode. Argument-dependent look-up finds those of further types.
void Print(document::Tree& out, std::string_view key, const std::string& text);
void Print(document::Tree& out, std::string_view key, bool flag);
void Print(document::Tree& out, std::string_view key, int32_t number);
void Print(document::Tree& out, std::string_view key, int64_t number);
void Print(document::Tree& out, std::string_view key, api::Duration duration);

template <typename T>
void Print(document::Tree& out, std::string_view key, const std::vector<T>& list) {
  out.Open(key, document::Type::kList);
  for (const T& element : list) Print(out, {}, element);
  out.Close();
}

template <typename T>
void Print(document::Tree& out, std::string_view key, const std::optional<T>& value) {
  if (value) Print(out, key, *value);
}

// A list or a map that has no defaults inside it, and so is printed as it was written.
template <typename T, document::Type kType>
struct AsWritten {
  T value;
  document::Value origin;

  friend void Decode(document::Field field, AsWritten& out) {
    out.origin = field.value();
    Decode(field, out.value);
  }
  friend void Print(document::Tree& out, std::string_view key, const AsWritten& member) {
    if (member.origin.is_null()) {
      out.Open(key, kType);
      out.Close();
    } else {
      out.Copy(key, member.origin);
    }
  }
};

// A key of a plugin's arguments, and the variable that it is decoded into and printed from.
struct Argument {
  template <typename T>
  Argument(std::string_view name, T& variable)
      : member(name, variable),
        key(name),
        target(&variable),
        print([](document::Tree& out, const Argument& own) {
          Print(out, own.key, *static_cast<const T*>(own.target));
        }) {}

  document::Member member;
  std::string_view key;
  const void* target;
  void (*print)(document::Tree&, const Argument&);
};

document::Value PrintMap(document::Tree& out, std::string_view key, const std::vector<Argument>& members);

// The arguments of one plugin derive from this. Each initializer of theirs is kube-scheduler's default.
struct Args {
  virtual ~Args() = default;

  virtual std::vector<Argument> Members() = 0;
  // After decoding, for a default that also takes the place of an empty value.
  virtual void SetDefaults() {}
  // What kube-scheduler checks of any pluginConfig, and what it checks only as it builds the plugin.
  virtual void Validate(const api::Path&, api::FieldErrors&) const {}
  virtual void ValidateIfEnabled(const api::Path&, api::FieldErrors&) const {}
  // Offers the resources that extenders want the scheduler to ignore. True if the plugin takes them.
  virtual bool IgnoreResources(const std::vector<std::string>&) { return false; }
};

void ValidateRange(int64_t value, int64_t most, const api::Path& path, api::FieldErrors& errors);
void ValidateLabelName(std::string_view name, const api::Path& path, api::FieldErrors& errors);

// The arguments of one profile, by plugin name.
struct PluginArgs {
  // Of every plugin of the Dialect that has some, whether or not it is enabled.
  api::FlatMap<std::shared_ptr<Args>> decoded;
  // Each pluginConfig's `args`. An out-of-tree plugin decodes its own.
  api::FlatMap<document::Value> written;

  // The Dialect must have T's plugin. Copies of a profile share the result, so only its reader changes it.
  template <typename T>
  T& Of() const {
    for (const auto& [plugin, args] : decoded) {
      if (T* found = dynamic_cast<T*>(args.get())) return *found;
    }
    std::abort();
  }

  // With `beta`, they may be of a beta version.
  void Read(document::Field field, std::string_view plugin, bool beta = false);
  // With every default filled in, made in `out`. Null if the plugin has none.
  document::Value Effective(std::string_view plugin, document::Tree& out) const;
};

}  // namespace schedlab::config
