#include "document/editing/syntax.h"

#include <utility>

#include "document/source.h"
#include "document/yaml_text.h"

namespace schedlab::editing {
namespace {

using Kind = Written::Kind;

bool IsBlank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0'; }
bool IsFlowIndicator(char c) { return c == ',' || c == '[' || c == ']' || c == '{' || c == '}'; }

// The text has been parsed before, so this only finds boundaries, and checks nothing.
class Scanner {
 public:
  Scanner(std::string_view text, size_t offset) : text_(text), at_(offset) {}

  std::optional<Syntax> Scan() {
    syntax_.root.start = syntax_.root.indicated = at_;
    BlockValue(syntax_.root, -1, false);
    if (failed_ || syntax_.root.kind != Kind::kMap) return std::nullopt;
    return std::move(syntax_);
  }

 private:
  char At(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  bool AtIndicator(char c) const { return At(at_) == c && IsBlank(At(at_ + 1)); }
  bool AtQuote(size_t offset) const { return At(offset) == '"' || At(offset) == '\''; }
  bool AtBracket() const { return At(at_) == '{' || At(at_) == '['; }

  // Of the next token, or -1 where the document ends.
  int Column() const {
    const auto column = static_cast<int>(ColumnOf(text_, at_));
    const std::string_view three = text_.substr(at_, 3);
    const bool marker = column == 0 && (three == "---" || three == "...") && IsBlank(At(at_ + 3));
    return marker || at_ == text_.size() ? -1 : column;
  }

  void SkipSpace() {
    while (at_ < text_.size() && (IsBlank(At(at_)) || At(at_) == '#')) {
      const size_t next = At(at_) == '#' ? LineEnd(text_, at_) : at_ + 1;
      if (At(at_) == '#') syntax_.comments[at_] = text_.substr(at_, next - at_);
      at_ = next;
    }
  }

  void SkipWord() {
    while (!IsBlank(At(at_)) && !IsFlowIndicator(At(at_))) ++at_;
  }

  void SkipToValue() {
    for (SkipSpace(); At(at_) == '&' || At(at_) == '!'; SkipSpace()) SkipWord();
  }

  size_t QuotedEnd(size_t from) const {
    return document::ClosingQuote(text_, from).value_or(text_.size() - 1) + 1;
  }

  // Outside brackets, this stops at the end of the line.
  size_t PlainEnd(size_t from, bool flow) const {
    size_t end = from;
    for (size_t i = from; i < text_.size(); ++i) {
      const char c = At(i);
      const bool colon = c == ':' && (IsBlank(At(i + 1)) || (flow && IsFlowIndicator(At(i + 1))));
      if (colon || (c == '#' && i != end) || (flow ? IsFlowIndicator(c) : c == '\n')) break;
      if (!IsBlank(c)) end = i + 1;
    }
    return end;
  }

  // Moves past a key and its colon, if that is what comes next.
  bool ReadKey(Written& member, bool flow) {
    const size_t end = AtQuote(at_) ? QuotedEnd(at_) : PlainEnd(at_, flow);
    const size_t colon = text_.find_first_not_of(flow ? " \t\r\n" : " \t", end);
    if (end == at_ || At(colon) != ':') return false;
    member.key = Unquoted(text_.substr(at_, end - at_));
    member.indicated = at_ = colon + 1;
    return true;
  }

  void BlockValue(Written& value, int parent_column, bool is_member) {
    SkipToValue();
    value.begin = at_;
    const bool dash = AtIndicator('-');
    const bool below = parent_column >= 0 && (at_ == text_.size() || StartsItsLine(text_, at_));
    if (below && Column() + (dash && is_member ? 1 : 0) <= parent_column) {
      value.begin = value.end = at_ = value.indicated;
    } else if (AtBracket() || At(at_) == '*') {
      FlowValue(value);
    } else if (At(at_) == '|' || At(at_) == '>') {
      BlockScalar(value, parent_column);
    } else if (!BlockEntries(value, dash)) {
      value.end = at_ = AtQuote(at_) ? QuotedEnd(at_) : PlainEnd(at_, false);
      for (SkipSpace(); !AtQuote(value.begin) && Column() > parent_column && !failed_; SkipSpace()) {
        failed_ = PlainEnd(at_, false) == at_;
        value.end = at_ = PlainEnd(at_, false);
      }
    }
  }

  void BlockScalar(Written& value, int parent_column) {
    value.end = LineEnd(text_, at_);
    int content_column = parent_column + 1;
    for (bool first = true;; first = false) {
      at_ = std::min(text_.find_first_not_of(" \r\n", value.end), text_.size());
      if (Column() < content_column) return;
      if (first) content_column = Column();
      value.end = LineEnd(text_, at_);
    }
  }

  // Returns whether there were any.
  bool BlockEntries(Written& container, bool list) {
    const int column = Column();
    for (; !failed_ && Column() == column && AtIndicator('-') == list; SkipSpace()) {
      Written entry;
      entry.start = at_;
      failed_ = AtIndicator('?');
      if (list) {
        entry.indicated = ++at_;
      } else if (!ReadKey(entry, false)) {
        break;
      }
      BlockValue(entry, column, !list);
      container.kind = list ? Kind::kList : Kind::kMap;
      container.end = entry.end;
      container.children.push_back(std::move(entry));
    }
    return !container.children.empty();
  }

  void FlowValue(Written& value) {
    SkipToValue();
    value.begin = at_;
    if (AtBracket()) {
      FlowEntries(value);
    } else if (At(at_) == '*') {
      value.kind = Kind::kAlias;
      SkipWord();
    } else {
      at_ = AtQuote(at_) ? QuotedEnd(at_) : PlainEnd(at_, true);
    }
    value.end = at_;
  }

  void FlowEntries(Written& container) {
    container.flow = true;
    container.kind = At(at_++) == '{' ? Kind::kMap : Kind::kList;
    for (SkipSpace(); !failed_ && At(at_) != '}' && At(at_) != ']'; SkipSpace()) {
      Written entry;
      entry.start = entry.indicated = at_;
      if (!AtBracket()) ReadKey(entry, true);
      FlowValue(entry);
      SkipSpace();
      if (At(at_) == ',') ++at_;
      failed_ |= at_ == entry.start;
      container.children.push_back(std::move(entry));
    }
    if (!failed_) ++at_;
  }

  std::string_view text_;
  size_t at_;
  Syntax syntax_;
  bool failed_ = false;
};

}  // namespace

std::optional<Syntax> ScanMap(std::string_view text, size_t offset) { return Scanner(text, offset).Scan(); }

size_t LineEnd(std::string_view text, size_t offset) {
  const size_t end = std::min(text.find('\n', offset), text.size());
  return end > offset && text[end - 1] == '\r' ? end - 1 : end;
}

size_t ColumnOf(std::string_view text, size_t offset) {
  const size_t start = LineStart(text, offset);
  const bool marked = text.substr(start, offset - start).starts_with(document::kByteOrderMark);
  return offset - start - (marked ? document::kByteOrderMark.size() : 0);
}

bool StartsItsLine(std::string_view text, size_t offset) {
  while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t')) --offset;
  return offset == 0 || text[offset - 1] == '\n';
}

std::string_view Unquoted(std::string_view scalar) {
  const bool quoted = scalar.size() >= 2 && (scalar.front() == '"' || scalar.front() == '\'');
  return quoted ? scalar.substr(1, scalar.size() - 2) : scalar;
}

}  // namespace schedlab::editing
