#include "document/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "document/scalar.h"

namespace schedlab::document {
namespace {

std::string_view Name(Type type) {
  switch (type) {
    case Type::kNull:
      return "null";
    case Type::kBool:
      return "a boolean";
    case Type::kNumber:
      return "a number";
    case Type::kString:
      return "a string";
    case Type::kList:
      return "a list";
    case Type::kMap:
      return "a map";
  }
  return {};
}

size_t EditDistance(std::string_view a, std::string_view b) {
  const auto fold = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (fold(c) == fold(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

bool RepeatsLater(Value map, Value member) { return map[member.key()] != member; }

template <typename Integer>
void DecodeInteger(Field field, Integer& out) {
  if (!field.Expect(Type::kNumber)) return;
  const auto value = ToInteger(field.value().text());
  if (value && *value == static_cast<Integer>(*value)) {
    out = static_cast<Integer>(*value);
  } else {
    field.Fail("wrong-type", fmt::format("{} is not a whole number of at most {} bits", field.value().text(),
                                         sizeof(Integer) * 8));
  }
}

}  // namespace

std::string_view Closest(std::string_view word, const std::vector<std::string_view>& candidates) {
  std::string_view closest;
  size_t best = 2 + (word.size() / 6);
  for (const std::string_view candidate : candidates) {
    if (const size_t distance = EditDistance(word, candidate); distance < best) {
      best = distance;
      closest = candidate;
    }
  }
  return closest;
}

bool Field::Expect(Type type) const {
  const Type found = value_.type();
  if (found == type || found == Type::kNull) return found == type;
  if (type == Type::kString && found < Type::kList) {
    Fail("wrong-type", fmt::format("expected a string, but {0} is {1}; put it in quotes: \"{0}\"",
                                   value_.text(), Name(found)));
  } else {
    Fail("wrong-type", fmt::format("expected {}, but found {}", Name(type), Name(found)));
  }
  return false;
}

void Field::ReadMembers(std::span<const Member> members, bool complete) const {
  if (!Expect(Type::kMap)) return;
  for (const Value child : value_) {
    const auto member = std::ranges::find(members, child.key(), &Member::key_);
    if (member == members.end()) {
      if (complete) At(child).ReportUnknownKey(members);
    } else if (RepeatsLater(value_, child)) {
      (*this)[child.key()].ReportRepeatedKey();
    } else if (member->decode_ != nullptr && !child.is_null()) {
      member->decode_(At(child), member->target_);
    }
  }
}

void Field::ReportUnknownKey(std::span<const Member> known) const {
  std::vector<std::string_view> keys;
  for (const Member& member : known) keys.push_back(member.key_);
  std::string problem = decoding_->strict ? "unknown field" : "unknown field, which is ignored";
  if (const std::string_view meant = Closest(value_.key(), keys); !meant.empty()) {
    problem += fmt::format("; did you mean \"{}\"?", meant);
  }
  Report(decoding_->strict, "unknown-field", problem);
}

void Field::ReportRepeatedKey() const {
  Report(decoding_->strict, "duplicate-key",
         decoding_->strict ? "duplicate field" : "duplicate field; the earlier value is ignored");
}

void Field::Fail(std::string_view code, std::string_view problem) const { Report(true, code, problem); }

void Field::Report(bool error, std::string_view code, std::string_view problem) const {
  const std::string path = PathTo(decoding_->root, value_);
  std::string message = decoding_->subject;
  for (const std::string_view part : {std::string_view(path), problem}) {
    if (!part.empty()) message.append(message.empty() ? "" : ": ").append(part);
  }
  decoding_->failed |= error;
  decoding_->diagnostics.push_back({.severity = error ? Severity::kError : Severity::kWarning,
                                    .code = std::string(code),
                                    .message = std::move(message),
                                    .field = path,
                                    .position = (value_.exists() ? value_ : decoding_->root).position()});
}

void Decode(Field field, std::string& out) {
  if (field.Expect(Type::kString)) out = field.value().text();
}

void Decode(Field field, bool& out) {
  if (field.Expect(Type::kBool)) out = IsTrue(field.value().text());
}

void Decode(Field field, int32_t& out) { DecodeInteger(field, out); }

void Decode(Field field, int64_t& out) { DecodeInteger(field, out); }

}  // namespace schedlab::document
