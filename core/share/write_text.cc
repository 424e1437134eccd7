#include "share/write_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "document/scalar.h"
#include "document/source.h"

namespace schedlab::share {
namespace {

using document::Type;
using document::Value;

bool IsAlphanumeric(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
bool IsControl(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }

bool MayBePlain(std::string_view text) {
  const auto harmless = [](char c) {
    return IsAlphanumeric(c) || std::string_view("-_./:=@").find(c) != std::string_view::npos;
  };
  if (text.empty() || !std::ranges::all_of(text, harmless) || text.ends_with(':')) return false;
  const bool like_a_time =
      text[0] >= '0' && text[0] <= '9' && text.find_first_of(":-") != std::string_view::npos;
  return (IsAlphanumeric(text[0]) || text[0] == '/') && !like_a_time &&
         document::TypeOfPlainScalar(text) == Type::kString;
}

bool MayBeLiteral(std::string_view text) {
  return text.ends_with('\n') && !text.ends_with("\n\n") && !text.ends_with(" \n") && text[0] > ' ' &&
         std::ranges::none_of(text, [](char c) { return c != '\n' && IsControl(c); }) &&
         text.find(document::kByteOrderMark) == std::string_view::npos;
}

bool StoodOnOneLine(Value container) {
  Value last = container;
  while (last.size() > 0) {
    for (const Value child : Value(last)) last = child;
  }
  return last.position().line == container.position().line;
}

class Writer {
 public:
  explicit Writer(Syntax syntax) : syntax_(syntax) {}

  std::string Write(Value documents) && {
    for (const Value document : documents) {
      if (syntax_ != Syntax::kYaml) {
        Flow(document, 0);
        out_ += '\n';
      } else {
        if (!out_.empty()) out_ += "---\n";
        Block(document, 0, /*is_member=*/false);
      }
    }
    return std::move(out_);
  }

 private:
  void String(std::string_view text) {
    if (syntax_ == Syntax::kYaml && MayBePlain(text)) {
      out_ += text;
      return;
    }
    out_ += '"';
    for (size_t i = 0; i < text.size(); ++i) {
      const char c = text[i];
      if (c == '"' || c == '\\' || c == '\n') {
        out_.append(1, '\\').append(1, c == '\n' ? 'n' : c);
      } else if (IsControl(c)) {
        out_ += fmt::format("\\u{:04x}", static_cast<int>(c));
      } else if (text.substr(i).starts_with(document::kByteOrderMark)) {
        out_ += "\\ufeff";
        i += document::kByteOrderMark.size() - 1;
      } else {
        out_ += c;
      }
    }
    out_ += '"';
  }

  void NewLine(size_t indent) { out_.append("\n").append(indent, ' '); }

  void Flow(Value value, size_t indent) {
    if (value.type() == Type::kString) {
      String(value.text());
    } else if (value.type() < Type::kList) {
      out_ += value.is_null() ? "null" : value.text();
    } else {
      FlowContainer(value, indent);
    }
  }

  void FlowContainer(Value value, size_t indent) {
    const bool map = value.type() == Type::kMap;
    const bool lines = syntax_ == Syntax::kJson && value.size() > 0;
    const std::string_view space = syntax_ == Syntax::kJsonLine ? "" : " ";
    out_ += map ? '{' : '[';
    for (const Value child : value) {
      if (child != *value.begin()) out_.append(",").append(lines ? "" : space);
      if (lines) NewLine(indent + 1);
      if (map) {
        String(child.key());
        out_.append(":").append(space);
      }
      Flow(child, indent + 1);
    }
    if (lines) NewLine(indent);
    out_ += map ? '}' : ']';
  }

  // Goes on after a key's colon, after a dash and its space, or at the start of a document.
  void Block(Value value, size_t indent, bool is_member) {
    const bool map = value.type() == Type::kMap;
    if (is_member && value.type() == Type::kString && MayBeLiteral(value.text())) {
      out_ += " |";
      for (std::string_view rest = value.text(); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        NewLine(indent);
        out_ += rest.substr(0, rest.find('\n'));
      }
      out_ += '\n';
    } else if (value.size() == 0 || ((is_member || !map || value.size() > 1) && StoodOnOneLine(value))) {
      if (is_member) out_ += ' ';
      Flow(value, 0);
      out_ += '\n';
    } else {
      if (is_member) out_ += '\n';
      for (const Value child : value) {
        if (is_member || child != *value.begin()) out_.append(indent, ' ');
        if (map) String(child.key());
        out_ += map ? ":" : "- ";
        Block(child, indent + 2, map);
      }
    }
  }

  Syntax syntax_;
  std::string out_;
};

}  // namespace

std::string WriteText(Value documents, Syntax syntax) { return Writer(syntax).Write(documents); }

}  // namespace schedlab::share
