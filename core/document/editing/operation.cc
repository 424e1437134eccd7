#include "document/editing/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "document/editing/splicer.h"
#include "document/editing/syntax.h"
#include "document/parse.h"
#include "document/yaml_writer.h"

namespace schedlab::editing {
namespace {

using document::StepsOf;
using document::Value;
using document::YamlStyle;
using Kind = Written::Kind;

constexpr std::string_view kByName = "name=";

// The last, as when the text is read.
const Written* MemberOf(const Written& map, std::string_view key) {
  const Written* found = nullptr;
  for (const Written& member : map.children) {
    if (member.key == key) found = &member;
  }
  return found;
}

Value ChildOf(Value parent, std::string_view step) {
  if (!step.starts_with(kByName)) {
    const Value child = document::Nearest(parent, fmt::format("[{}]", step));
    return child == parent ? Value() : child;
  }
  for (const Value element : parent) {
    if (element["name"].text() == step.substr(kByName.size())) return element;
  }
  return {};
}

const Written* ChildOf(std::string_view text, const Written& parent, Value meaning, std::string_view step) {
  if (parent.kind != Kind::kList) return MemberOf(parent, step);
  size_t index = 0;
  if (step.starts_with(kByName)) {
    for (const Written& element : parent.children) {
      const Written* name = MemberOf(element, "name");
      if (name != nullptr &&
          Unquoted(text.substr(name->begin, name->end - name->begin)) == step.substr(kByName.size())) {
        return &element;
      }
    }
    // The name may come from an alias.
    if (meaning.size() != parent.children.size()) return nullptr;
    const Value named = ChildOf(meaning, step);
    index =
        static_cast<size_t>(std::distance(meaning.begin(), std::find(meaning.begin(), meaning.end(), named)));
  } else if (std::from_chars(step.data(), step.data() + step.size(), index).ec != std::errc{}) {
    return nullptr;
  }
  return index < parent.children.size() ? &parent.children[index] : nullptr;
}

// Flow-style YAML, parsed.
class Literal {
 public:
  explicit Literal(const std::string& yaml) {
    Diagnostics none;
    tree_ = document::Parse({}, "value: " + yaml, none);
  }
  Value value() const {
    return tree_->documents().size() > 0 ? (*tree_->documents().begin())["value"] : Value();
  }

 private:
  std::shared_ptr<const document::Tree> tree_;
};

// `value` inside a map for each of the keys.
std::string Nested(std::span<const std::string_view> keys, std::string value) {
  for (size_t i = keys.size(); i-- > 0;)
    value = fmt::format("{{{}: {}}}", YamlStyle().String(keys[i]), value);
  return value;
}

// One try at an operation, on the object's text as it is now.
class Editor {
 public:
  Editor(const Operation& operation, const Syntax& syntax, const Written& object, EditedText& text)
      : operation_(operation),
        steps_(StepsOf(operation.path)),
        splicer_(syntax, object, text),
        trail_{&object},
        meaning_(operation.object) {
    while (depth() < steps_.size()) {
      const Written* child = ChildOf(text.text(), here(), meaning_, steps_[depth()]);
      if (child == nullptr) break;
      meaning_ = ChildOf(meaning_, steps_[depth()]);
      trail_.push_back(child);
    }
  }

  // If the path leads through something that is not written here, writes that out and returns true.
  bool WriteOutBorrowed() {
    const bool inside = depth() < steps_.size() || operation_.kind == Operation::Kind::kAppend;
    if (here().kind == Kind::kAlias && inside && meaning_.exists()) {
      splicer_.Replace(parent(), here(), meaning_);
      return true;
    }
    if (depth() == steps_.size() || here().kind != Kind::kMap || MemberOf(here(), "<<") == nullptr)
      return false;
    const Value merged = ChildOf(meaning_, steps_[depth()]);
    if (!merged.exists()) return false;
    splicer_.Add(here(), Literal(Nested({&steps_[depth()], 1}, YamlStyle().Flow(merged))).value());
    return true;
  }

  std::optional<std::string> Put() {
    const std::span<const std::string_view> missing = std::span(steps_).subspan(depth());
    if (here().kind == Kind::kList && !missing.empty()) return std::nullopt;
    const bool append = operation_.kind == Operation::Kind::kAppend;
    const Literal literal(Nested(missing, append ? "[" + operation_.value + "]" : operation_.value));
    if (!literal.value().exists()) return std::nullopt;
    splicer_.LimitBlockLevels(missing.size() + (append ? 1 : 0) + operation_.block_levels);
    if (here().children.empty() || (missing.empty() && !append)) {
      if (depth() == 0) return std::nullopt;
      const bool is_text =
          literal.value().type() == document::Type::kString && meaning_.type() == document::Type::kString;
      if (!is_text || !splicer_.Amend(parent(), here(), meaning_, literal.value().text()))
        splicer_.Replace(parent(), here(), literal.value());
      return Patch(parent().kind == Kind::kList ? "replace" : "add", Pointer(), literal.value());
    }
    splicer_.Add(here(), literal.value());
    return Patch("add", Pointer() + "/" + Escaped(missing.empty() ? "-" : missing[0]),
                 *literal.value().begin());
  }

  std::optional<std::string> Remove() {
    if (depth() < steps_.size() || depth() == 0) return std::nullopt;
    while (depth() > 2 && parent().children.size() == 1) trail_.pop_back();
    if (parent().children.size() == 1) {
      if (depth() == 1) return std::nullopt;
      splicer_.Replace(*trail_[0], parent(), Literal(parent().kind == Kind::kMap ? "{}" : "[]").value());
    } else if (MemberOf(parent(), "<<") != nullptr) {
      splicer_.Replace(parent(), here(), Literal("null").value());
    } else {
      splicer_.Remove(parent(), here());
    }
    return Patch("remove", Pointer(), {});
  }

  std::optional<std::string> AddAfter() {
    const bool added = here().key.empty() && splicer_.AddAfter(here(), Literal(operation_.value).value());
    return added ? std::optional<std::string>("") : std::nullopt;
  }

 private:
  size_t depth() const { return trail_.size() - 1; }
  const Written& here() const { return *trail_.back(); }
  const Written& parent() const { return *trail_[depth() - 1]; }

  static std::string Escaped(std::string_view key) {
    std::string escaped;
    for (const char c : key) escaped += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
    return escaped;
  }

  std::string Pointer() const {
    std::string pointer;
    for (size_t i = 1; i < trail_.size(); ++i) {
      const Written& above = *trail_[i - 1];
      pointer += "/" + (above.kind == Kind::kList ? std::to_string(trail_[i] - above.children.data())
                                                  : Escaped(trail_[i]->key));
    }
    return pointer;
  }

  static std::string Patch(std::string_view op, const std::string& pointer, Value value) {
    const YamlStyle json{.json = true};
    return fmt::format(R"({{"op": "{}", "path": {}{}}})", op, json.String(pointer),
                       value.exists() ? R"(, "value": )" + json.Flow(value) : "");
  }

  const Operation& operation_;
  std::vector<std::string_view> steps_;
  Splicer splicer_;
  std::vector<const Written*> trail_;  // From the object along the path, as far as that is written.
  Value meaning_;                      // What here() was read as.
};

}  // namespace

std::optional<std::string> Apply(const Operation& operation, EditedText& text) {
  // Each round but the last writes out one more step of the path.
  for (size_t round = 0; round <= StepsOf(operation.path).size(); ++round) {
    const auto syntax = ScanMap(text.text(), text.OffsetOf(operation.object.position()));
    if (!syntax || syntax->root.children.empty()) break;
    // The position of an object under a key, as in an `apply` step, is that of the key.
    const Written& root = syntax->root;
    const bool under_key = MemberOf(root, "kind") == nullptr && MemberOf(root, "metadata") == nullptr;
    Editor editor(operation, *syntax, under_key ? root.children[0] : root, text);
    if (operation.kind == Operation::Kind::kAddAfter) return editor.AddAfter();
    if (editor.WriteOutBorrowed()) continue;
    return operation.kind == Operation::Kind::kRemove ? editor.Remove() : editor.Put();
  }
  return std::nullopt;
}

}  // namespace schedlab::editing
