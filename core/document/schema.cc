#include "document/schema.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "document/field.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

Schema::Field ParseField(std::string_view text) {
  Schema::Field field{.often_misplaced = text.starts_with('!')};
  field.name = Take(text, ':').substr(field.often_misplaced ? 1 : 0);
  std::string_view type = Take(text, '@');
  for (std::string_view* part : {&field.type, &field.patch_strategy, &field.merge_key, &field.division})
    *part = Take(type, ';');
  for (int* release : {&field.since, &field.until}) {
    const std::string_view number = Take(text, '-');
    std::from_chars(number.data(), number.data() + number.size(), *release);
  }
  return field;
}

// hostIPC is host and ipc.
std::vector<std::string> WordsOf(std::string_view key) {
  std::vector<std::string> words;
  char last = '-';
  for (const char c : key) {
    if (!Has("-_./", {&c, 1})) {
      if (Has("-_./", {&last, 1}) || (IsUpper(c) && !IsUpper(last))) words.emplace_back();
      words.back() += IsUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
    last = c;
  }
  return words;
}

struct Vocabulary {
  Vocabulary() {
    for (const Schemas* table : {&KubernetesSchemas(), &CommonSchemas()}) {
      for (const auto& [name, schema] : table->all()) {
        for (const Schema::Field& field : schema.fields) names.push_back(field.name);
      }
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    for (const std::string_view name : names) {
      for (std::string& word : WordsOf(name)) words.insert(std::move(word));
    }
  }

  std::vector<std::string_view> names;
  std::set<std::string> words;
};

}  // namespace

Schemas::Schemas(std::string_view text) {
  for (Schema* schema = nullptr; !text.empty();) {
    for (std::string_view line = Take(text, '\n'); !line.empty();) {
      const std::string_view word = Take(line, ' ');
      if (word.find(':') != kNone) {
        schema->fields.push_back(ParseField(word));
      } else if (!word.empty()) {
        schema = &schemas_[word];
      }
    }
  }
  for (auto& [name, schema] : schemas_) {
    schema.first_.fill(UINT8_MAX);
    for (size_t at = 0; at < schema.fields.size(); ++at) {
      Schema::Field& field = schema.fields[at];
      uint8_t& first = schema.first_[MarkOf(field.name) % schema.first_.size()];
      first = static_cast<uint8_t>(std::min<size_t>(first, at));
      std::string_view type = field.type;
      TakeWhile(type, "[]{}");
      if (!std::ranges::all_of(type, IsLower)) field.schema = Find(type);
    }
  }
}

const Schema* Schemas::Find(std::string_view name) const {
  const auto found = schemas_.find(name);
  return found != schemas_.end() ? &found->second : nullptr;
}

const Schema* Schemas::StructIn(std::string_view type) const {
  if (type.starts_with("[]")) type.remove_prefix(2);
  return Find(Take(type, '|'));
}

std::optional<Shape> Schemas::ShapeOf(Value value, std::string_view type) const {
  std::optional<Shape> shape;
  while (!type.empty()) {
    const std::string_view one = Take(type, '|');
    if (one.starts_with("[]") || one.starts_with("{}")) {
      if (value.type() == (one[0] == '[' ? Type::kList : Type::kMap)) shape = {.type = one.substr(2)};
    } else if (const Schema* schema = std::ranges::all_of(one, IsLower) ? nullptr : Find(one)) {
      // After a plain map, it is what a map with one of its fields is.
      const auto is_field = [&](Value member) { return schema->Find(member.key()) != nullptr; };
      if (value.type() == Type::kMap && (!shape || std::any_of(value.begin(), value.end(), is_field)))
        shape = {.schema = schema};
    } else if (value.type() < Type::kList && (!shape || (one == "int") == (value.type() == Type::kNumber))) {
      shape = {.type = one};
    }
  }
  return shape;
}

const Schemas& KubernetesSchemas() {
  static const Schemas kTable(
#include "document/schema/kubernetes.inc"
  );
  return kTable;
}

const Schema::Field* FindStableKind(std::string_view kind) {
  static const auto kKinds = [] {
    std::map<std::string_view, const Schema::Field*> stable;
    for (const auto& [name, schema] : KubernetesSchemas().all()) {
      if (name != "v1" && !name.ends_with("/v1")) continue;
      for (const Schema::Field& field : schema.fields) stable.emplace(field.name, &field);
    }
    return stable;
  }();
  const auto found = kKinds.find(kind);
  return found != kKinds.end() ? found->second : nullptr;
}

std::string_view KubernetesTypeOf(std::string_view kind) {
  const Schema::Field* found = FindStableKind(kind);
  return found != nullptr ? found->type : "";
}

std::string_view CommonFields() {
  return
#include "document/schema/read.inc"
      ;
}

const Schemas& CommonSchemas() {
  static const Schemas kTable(CommonFields());
  return kTable;
}

bool IsLikeField(std::string_view key) {
  constexpr size_t kLongest = 64;
  static const Vocabulary kKnown;
  if (key.size() > kLongest) return false;
  return std::ranges::binary_search(kKnown.names, key) ||
         std::ranges::all_of(WordsOf(key),
                             [](const std::string& word) { return kKnown.words.contains(word); }) ||
         !Closest(key, kKnown.names).empty();
}

}  // namespace schedlab::document
