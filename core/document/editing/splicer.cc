#include "document/editing/splicer.h"

#include <algorithm>

#include "document/parse.h"
#include "document/scalar_range.h"

namespace schedlab::editing {
namespace {

using document::Type;
using document::Value;

// By how much the first map or list of this kind that has its own lines is indented below its key.
std::optional<size_t> FindIndent(std::string_view text, const Written& parent, Written::Kind kind) {
  for (const Written& child : parent.children) {
    if (child.children.empty()) continue;
    const size_t first = child.children[0].start;
    if (child.kind == kind && !child.key.empty() && StartsItsLine(text, first) &&
        ColumnOf(text, first) >= ColumnOf(text, child.start)) {
      return ColumnOf(text, first) - ColumnOf(text, child.start);
    }
    if (const auto found = FindIndent(text, child, kind)) return found;
  }
  return std::nullopt;
}

}  // namespace

Splicer::Splicer(const Syntax& syntax, const Written& object, EditedText& text)
    : syntax_(syntax), out_(text) {
  const std::string_view all = text.text();
  style_.json = object.flow && !object.children.empty() && all[object.children[0].start] == '"';
  style_.step = std::max<size_t>(FindIndent(all, object, Written::Kind::kMap).value_or(2), 1);
  style_.list_indent = FindIndent(all, object, Written::Kind::kList).value_or(0);
  if (all.substr(LineEnd(all, 0)).starts_with("\r\n")) style_.newline = "\r\n";
}

std::string Splicer::Comments(size_t begin, size_t end, std::string_view before,
                              std::string_view after) const {
  std::string kept;
  for (auto at = syntax_.comments.lower_bound(begin); at != syntax_.comments.end() && at->first < end; ++at)
    kept.append(before).append(at->second).append(after);
  return kept;
}

std::string Splicer::FlowLike(const Written& sibling, Value value) const {
  return StartsItsLine(text(), sibling.start) ? style_.Spread(value, ColumnOf(text(), sibling.start))
                                              : style_.Flow(value);
}

void Splicer::Replace(const Written& parent, const Written& old, Value value) {
  const size_t column = ColumnOf(text(), old.start);
  if (old.kind == Written::Kind::kScalar && old.begin < old.end && value.size() == 0) {
    std::string scalar = style_.Flow(value);
    const char quote = text()[old.begin];
    if ((quote == '"' || quote == '\'') && value.type() == Type::kString && scalar[0] != '"')
      scalar = quote + scalar + quote;
    out_.Replace(old.begin, old.end, scalar);
  } else if (parent.flow) {
    out_.Replace(old.begin, old.end,
                 Comments(old.begin, old.end, " ", style_.Break(column)) + FlowLike(old, value));
  } else {
    const std::string comments = Comments(old.indicated, old.end, style_.Break(column), "");
    const bool member = parent.kind == Written::Kind::kMap;
    out_.Replace(old.indicated, old.end,
                 (member ? style_.AfterKey(value, column) : " " + style_.Flow(value)) + comments);
  }
}

bool Splicer::Amend(const Written& parent, const Written& old, Value meaning, std::string_view wanted) {
  const auto trimmed = [](std::string_view whole) {
    return whole.substr(0, whole.find_last_not_of(" \n") + 1);
  };
  const std::string_view was = trimmed(meaning.text());
  const std::string_view now = trimmed(wanted);
  if (old.kind != Written::Kind::kScalar || was.find_first_of(" [") == std::string_view::npos) return false;
  size_t head = std::ranges::mismatch(was, now).in1 - was.begin();
  size_t tail = 0;
  while (head + tail < std::min(was.size(), now.size()) &&
         was[was.size() - tail - 1] == now[now.size() - tail - 1])
    ++tail;
  // Only what shows can be found in the file, so the part takes in a character on each side.
  const auto is_edge = [](char c) { return c > ' ' && c < 0x7F; };
  for (bool shows = false; head > 0 && !shows;) shows = is_edge(was[--head]);
  for (bool shows = false; tail > 0 && !shows;) shows = is_edge(was[was.size() - tail--]);
  const auto [from, to] = document::RangeInScalar(meaning, head, was.size() - tail);
  const size_t begin = out_.OffsetOf(from);
  const size_t end = out_.OffsetOf(to);
  if (begin < old.begin || end <= begin || end > old.end) return false;
  const char quote = text()[old.begin];
  std::string part;
  for (const char c : now.substr(head, now.size() - tail - head)) {
    if (quote == '"' && (c == '"' || c == '\\')) part += '\\';
    if (quote == '\'' && c == '\'') part += '\'';
    part += c;
  }
  if (part.find('\n') != std::string::npos) return false;
  const std::string scalar = std::string(text().substr(old.begin, old.end - old.begin))
                                 .replace(begin - old.begin, end - begin, part);
  Diagnostics faults;
  const auto tree = document::Parse({}, parent.flow ? "{v: " + scalar + "}" : "v: " + scalar + "\n", faults);
  const Value read = document::Nearest(tree->documents(), "[0].v");
  if (!faults.empty() || read.type() != Type::kString || read.text() != wanted) return false;
  out_.Replace(begin, end, part);
  return true;
}

void Splicer::Add(const Written& container, Value entries) {
  const Written& last = container.children.back();
  const size_t column = ColumnOf(text(), last.start);
  if (!container.flow) {
    const size_t at = LineEnd(text(), last.end);
    out_.Replace(at, at, style_.Break(column) + style_.Block(entries, column));
    return;
  }
  const Value entry = *entries.begin();
  const std::string gap = StartsItsLine(text(), last.start) ? style_.Break(column) : " ";
  const std::string key = entries.type() == Type::kMap ? style_.String(entry.key()) + ": " : "";
  out_.Replace(last.end, last.end, "," + gap + key + FlowLike(last, entry));
}

void Splicer::Remove(const Written& parent, const Written& entry) {
  const size_t column = ColumnOf(text(), entry.start);
  const std::string line_break = style_.Break(column);
  const auto index = static_cast<size_t>(&entry - parent.children.data());
  const bool opens_text = text().find_first_not_of(" \r\n") == entry.start;
  if (!parent.flow && StartsItsLine(text(), entry.start) && !opens_text) {
    // From the end of the line above.
    size_t begin = LineStart(text(), entry.start) - 1;
    if (begin > 0 && text()[begin - 1] == '\r') --begin;
    const size_t end = LineEnd(text(), entry.end);
    out_.Replace(begin, end, Comments(begin, end, line_break, ""));
  } else if (index + 1 < parent.children.size()) {
    const size_t end = parent.children[index + 1].start;
    out_.Replace(entry.start, end, Comments(entry.start, end, "", line_break));
  } else {
    const size_t begin = parent.children[index - 1].end;
    out_.Replace(begin, entry.end, Comments(begin, entry.end, " ", line_break));
  }
}

bool Splicer::AddAfter(const Written& object, Value value) {
  const size_t column = ColumnOf(text(), object.start);
  const size_t mark =
      object.start == 0 ? std::string_view::npos : text().find_last_not_of(" \t\r\n", object.start - 1);
  const std::string_view lead = mark == std::string_view::npos
                                    ? ""
                                    : text().substr(LineStart(text(), mark), ColumnOf(text(), mark) + 1);
  const bool in_comment = !style_.json && lead.find('#') != std::string_view::npos;
  const auto whole = [&](size_t at_column) {
    return object.flow ? FlowLike(object, value) : style_.Block(value, at_column);
  };
  size_t at = LineEnd(text(), object.end);
  std::string addition;
  if (object.flow && !in_comment && (lead.ends_with('[') || lead.ends_with(','))) {
    at = object.end;
    addition = "," + (StartsItsLine(text(), object.start) ? style_.Break(column) : " ") + whole(0);
  } else if (!in_comment && lead.ends_with('-') && !lead.ends_with("--")) {
    addition = style_.Break(lead.size() - 1) + "- " + whole(lead.size() + 1);
  } else if (column == 0 || lead == "---") {
    const bool json_stream = style_.json && text().find("\n---") == std::string_view::npos;
    addition = (json_stream ? "" : style_.Break(0) + "---") + style_.Break(0) + whole(0);
  } else {
    return false;
  }
  out_.Replace(at, at, addition);
  return true;
}

}  // namespace schedlab::editing
