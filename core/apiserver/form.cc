#include "apiserver/form.h"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "api/field_error.h"
#include "api/forms.h"
#include "api/names.h"
#include "api/object.h"
#include "document/schema.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::Field;
using document::KubernetesSchemas;
using document::Schema;
using document::Type;
using document::Value;

// The table has both API versions and structs.
bool ListsKinds(std::string_view schema) {
  return schema == "v1" || schema.find('/') != std::string_view::npos;
}

// Whether its group is one that Kubernetes has or had.
bool IsBuiltIn(std::string_view api_version) {
  const size_t slash = api_version.find('/');
  if (slash == std::string_view::npos) return api_version.starts_with('v');
  const std::string_view prefix = api_version.substr(0, slash + 1);
  const auto next = KubernetesSchemas().all().lower_bound(prefix);
  return prefix == "extensions/" ||
         (next != KubernetesSchemas().all().end() && next->first.starts_with(prefix));
}

// Its group must have a dot.
bool IsCustomResource(std::string_view api_version) {
  return api_version.substr(0, api_version.find('/')).find('.') != std::string_view::npos &&
         !IsBuiltIn(api_version);
}

// As most values are.
bool IsFittingText(Value value, std::string_view type) {
  return value.type() == Type::kString && (type == "string" || type == "quantity");
}

void CheckScalar(Field field, std::string_view type) {
  const Type found = field.value().type();
  const bool may_be_text = type == "int|string";
  if (type == "bool") {
    field.Expect(Type::kBool);
  } else if (type == "string" || (may_be_text && found != Type::kNumber && found < Type::kList)) {
    field.Expect(Type::kString);
  } else if (type == "quantity") {
    if (found != Type::kString) field.Expect(Type::kNumber);
  } else if (type != "any") {
    int64_t unused = 0;
    Decode(field, unused);
  }
}

class FormChecker {
 public:
  explicit FormChecker(std::string_view release)
      : release_(release),
        minor_(api::ParseWholeNumber<int>(release.substr(release.find('.') + 1)).value_or(0)) {}

  // Null if the release does not serve it.
  const Schema::Field* FindKind(api::TypeMeta type) const {
    static const Schema* const kCore = KubernetesSchemas().Find("v1");
    if (type.api_version.starts_with('/')) type.api_version.remove_prefix(1);
    const Schema* version = type.api_version == "v1"       ? kCore
                            : ListsKinds(type.api_version) ? KubernetesSchemas().Find(type.api_version)
                                                           : nullptr;
    const Schema::Field* kind = version != nullptr ? version->Find(type.kind) : nullptr;
    return kind != nullptr && Has(*kind) ? kind : nullptr;
  }

  void RefuseKind(Field object, api::TypeMeta type) const {
    std::vector<std::string> versions;
    std::vector<std::string> stable;
    std::vector<std::string_view> kinds;
    for (const auto& [name, schema] : KubernetesSchemas().all()) {
      if (!ListsKinds(name)) continue;
      for (const Schema::Field& kind : schema.fields) {
        if (!Has(kind)) continue;
        kinds.push_back(kind.name);
        if (kind.name == type.kind) (kind.type == "any" ? versions : stable).emplace_back(name);
      }
    }
    if (!stable.empty()) versions = stable;
    if (versions.empty() && !IsBuiltIn(type.api_version)) return;  // It is meant for another tool.
    std::string problem = fmt::format("Kubernetes {} has no kind {} in version {}", release_,
                                      api::Quote(api::Mention(type.kind, api::IsWord)),
                                      api::Quote(api::Mention(type.api_version, api::IsApiVersion)));
    if (!versions.empty()) {
      problem += "; use apiVersion: " + api::Join(versions, " or ");
    } else if (const std::string_view meant = document::Closest(type.kind, kinds); !meant.empty()) {
      problem += fmt::format("; did you mean {}?", api::Quote(meant));
    }
    object.At(document::Nearest(object.value(), versions.empty() ? "kind" : "apiVersion"))
        .Fail(versions.empty() ? "unknown-kind" : "api-version", problem);
  }

  // `schema` is the struct in `type`, if it has one. kubectl takes out each null before the server sees it.
  void Check(Field field, std::string_view type, const Schema* schema, Value stored) const {
    const Value value = field.value();
    if (value.is_null()) return;
    if (type[0] == '[' || type[0] == '{') {
      if (!field.Expect(type[0] == '[' ? Type::kList : Type::kMap)) return;
      auto counterpart = stored.begin();
      for (const Value child : value) {
        if (!IsFittingText(child, type.substr(2)))
          Check(field.At(child), type.substr(2), schema,
                counterpart != stored.end() ? *counterpart : Value());
        if (counterpart != stored.end()) ++counterpart;
      }
    } else if (schema == nullptr) {
      CheckScalar(field, type);
    } else if (field.Expect(Type::kMap)) {
      for (const Value member : value) {
        const Schema::Field* known = schema->Find(member.key());
        if (known != nullptr && Has(*known)) {
          if (!IsFittingText(member, known->type))
            Check(field.At(member), known->type, known->schema, stored[member.key()]);
        } else if (!member.is_null() && !stored[member.key()].exists()) {
          RefuseMember(field.At(member), *schema, known);
        }
      }
    }
  }

 private:
  bool Has(const Schema::Field& field) const { return field.since <= minor_ && minor_ <= field.until; }

  // `field` is what another release has of that name.
  void RefuseMember(Field member, const Schema& schema, const Schema::Field* field) const {
    if (field != nullptr) {
      member.Fail("unknown-field",
                  fmt::format("unknown field in Kubernetes {}; it {}", release_,
                              minor_ < field->since ? fmt::format("comes in 1.{}", field->since)
                                                    : fmt::format("was last in 1.{}", field->until)));
    } else {
      std::vector<std::string_view> known;
      for (const Schema::Field& one : schema.fields) {
        if (Has(one)) known.push_back(one.name);
      }
      member.ReportUnknownKey(known);
    }
  }

  std::string_view release_;
  int minor_;
};

}  // namespace

Diagnostics CheckForm(Value object, api::TypeMeta type, Value stored, std::string_view release) {
  Diagnostics diagnostics;
  if (type.api_version.starts_with("schedlab/") || IsCustomResource(type.api_version) ||
      api::IsSchedulerPolicy(object, type))
    return diagnostics;
  document::Decoding decoding{
      .root = object, .diagnostics = diagnostics, .strict = true, .fields = api::ReadSchemas};
  const FormChecker checker(release);
  if (const Schema::Field* kind = checker.FindKind(type)) {
    checker.Check({object, decoding}, kind->type, kind->schema, stored);
    for (Diagnostic& fault : diagnostics) {
      // A link leaves out the other kinds, and so their names.
      const bool is_named = api::FindKind(type.kind) != nullptr;
      fault.message = fmt::format("{}{}: {}", type.kind,
                                  is_named ? " " + api::Quote(api::MentionName(object)) : "", fault.message);
    }
  } else if (!stored.exists()) {
    checker.RefuseKind({object, decoding}, type);
  }
  return diagnostics;
}

Diagnostics AsWarnings(Diagnostics faults) {
  for (Diagnostic& fault : faults) fault.severity = Severity::kWarning;
  return faults;
}

void DropRepeatedFaults(Diagnostics& diagnostics) {
  const auto is_of_form = [](const Diagnostic& one) {
    return one.position.line > 0 &&
           document::IsOneOf(one.code, "unknown-field wrong-type api-version unknown-kind");
  };
  const auto place = [](const Diagnostic& one) {
    return std::tuple(one.position.file, one.position.line, one.position.column, one.code);
  };
  std::map<decltype(place({})), Severity> gravest;
  for (const Diagnostic& one : diagnostics) {
    if (!is_of_form(one)) continue;
    Severity& severity = gravest.try_emplace(place(one), one.severity).first->second;
    severity = std::min(severity, one.severity);
  }
  std::erase_if(diagnostics, [&](const Diagnostic& one) {
    if (!is_of_form(one)) return false;
    const auto found = gravest.find(place(one));
    if (found == gravest.end() || found->second != one.severity) return true;
    gravest.erase(found);
    return false;
  });
}

}  // namespace schedlab::apiserver
