#include "document/schema.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <set>
#include <string>

#include "document/field.h"

namespace schedlab::document {
namespace {

// Up to the first of the separators, which is taken too.
std::string_view Take(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

Schema::Field ParseField(std::string_view text) {
  Schema::Field field{.name = Take(text, ":")};
  field.type = Take(text, "@");
  for (int* release : {&field.since, &field.until}) {
    const std::string_view number = Take(text, "-");
    std::from_chars(number.data(), number.data() + number.size(), *release);
  }
  return field;
}

bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }

// hostIPC is host and ipc.
std::vector<std::string> WordsOf(std::string_view key) {
  std::vector<std::string> words;
  while (!key.empty()) {
    const std::string_view part = Take(key, "-_./");
    for (size_t i = 0; i < part.size(); ++i) {
      if (i == 0 || (IsUpper(part[i]) && !IsUpper(part[i - 1]))) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(static_cast<unsigned char>(part[i])));
    }
  }
  return words;
}

struct Vocabulary {
  Vocabulary() {
    for (const Schemas* table : {&KubernetesSchemas(), &ReadSchemas()}) {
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

const Schema::Field* Schema::Find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(fields, [&](const Field& one) { return IsSameText(one.name, name); });
  return found != fields.end() ? &*found : nullptr;
}

Schemas::Schemas(std::string_view text) {
  for (Schema* schema = nullptr; !text.empty();) {
    const std::string_view word = Take(text, " \n");
    if (word.find(':') != kNone) {
      schema->fields.push_back(ParseField(word));
    } else if (!word.empty()) {
      schema = &schemas_[word];
    }
  }
}

const Schema* Schemas::Find(std::string_view name) const {
  const auto found = schemas_.find(name);
  return found != schemas_.end() ? &found->second : nullptr;
}

std::optional<Shape> Schemas::ShapeOf(Value value, std::string_view type) const {
  std::optional<Shape> shape;
  while (!type.empty()) {
    const std::string_view one = Take(type, "|");
    if (one.starts_with("[]") || one.starts_with("{}")) {
      if (value.type() == (one[0] == '[' ? Type::kList : Type::kMap)) shape = {.type = one.substr(2)};
    } else if (const Schema* schema = Find(one)) {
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

const Schemas& ReadSchemas() {
  static const Schemas kTable(
#include "document/schema/read.inc"
#include "document/text.h"
  );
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
