#include "document/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>

#include "document/outline.h"
#include "document/scalar.h"
#include "document/scalar_range.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

std::string_view Name(Type type) {
  constexpr std::array kNames = {"null", "a boolean", "a number", "a string", "a list", "a map"};
  return kNames.at(static_cast<size_t>(type));
}

bool SameLetter(char a, char b) {
  return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

// Ignores case, and counts a swap of neighbours as one edit.
// Any distance from `limit` on may be given as that.
size_t EditDistance(std::string_view a, std::string_view b, size_t limit) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= limit) return limit;
  const auto common = static_cast<size_t>(std::ranges::mismatch(a, b, SameLetter).in1 - a.begin());
  a.remove_prefix(common);
  b.remove_prefix(common);
  const auto same = [&](size_t i, size_t j) { return SameLetter(a[i], b[j]); };
  std::vector<size_t> cells(3 * (b.size() + 1));
  std::span row(cells.data(), b.size() + 1);
  std::span above(&cells[row.size()], row.size());
  std::span two_above(&cells[2 * row.size()], row.size());
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 0; i < a.size(); ++i) {
    if (std::ranges::min(row) >= limit) return limit;
    std::swap(two_above, above);
    std::swap(above, row);
    row[0] = i + 1;
    for (size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({above[j] + (same(i, j) ? 0 : 1), above[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j)) {
        row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
      }
    }
  }
  return row.back();
}

// The only key of which `word` is a part, as priorityClass is of priorityClassName, or an empty string.
std::string_view Completion(std::string_view word, std::vector<std::string_view> keys) {
  constexpr size_t kShortest = 5;
  std::erase_if(keys,
                [&](std::string_view key) { return std::ranges::search(key, word, SameLetter).empty(); });
  return keys.size() == 1 && word.size() >= kShortest ? keys[0] : std::string_view();
}

// What to do about a member that is none of the `keys` of its map, or an empty string.
std::string Advise(const Decoding& decoding, Value member, const std::vector<std::string_view>& keys) {
  const auto is_key = [&](std::string_view key) { return std::ranges::find(keys, key) != keys.end(); };
  std::string_view meant = Closest(member.key(), keys);
  if (meant.empty() && member.size() > 0 &&
      std::all_of(member.begin(), member.end(), [&](Value child) { return is_key(child.key()); })) {
    return "what it holds belongs one level up";
  }
  if (meant.empty()) meant = Completion(member.key(), keys);
  if (!meant.empty()) return fmt::format("did you mean \"{}\"?", meant);
  if (const std::string home = HomeOf(decoding.fields(), decoding.root, member); !home.empty())
    return "it belongs under " + home;
  if (is_key("matchLabels") && member.type() == Type::kString) return "a label belongs under matchLabels";
  return {};
}

// False if a glance at each key tells them all apart, as it does in most maps.
bool MayRepeatKey(Value map) {
  if (map.size() < 2) return false;
  std::bitset<256> seen;
  for (const Value member : map) {
    const size_t mark = MarkOf(member.key()) % seen.size();
    if (seen[mark]) return true;
    seen[mark] = true;
  }
  return false;
}

// As a link would: a field's name, or a well-formed key of a map such as `labels`.
bool MayName(const Schemas& read, Value map, Value member) {
  const auto has_such_a_map = [&](const auto& named) {
    const Schema::Field* field = named.second.Find(map.key());
    return field != nullptr && Has(field->type, "{}");
  };
  const std::string_view key = member.key();
  const std::string_view name = key.substr(key.find('/') + 1);
  return IsLikeField(key) ||
         (name.size() <= 63 && IsMadeLikeName(name) && std::ranges::any_of(read.all(), has_such_a_map) &&
          key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-./") >= key.size() - name.size());
}

// A field that a later release brings may bear on scheduling, so it is reported until a decoder lists it.
bool IsPassedOver(const Schema::Field* field) {
  constexpr int kLastReleaseLookedAt = 34;
  return field != nullptr && field->since <= kLastReleaseLookedAt;
}

bool RepeatsLater(Value map, Value member) { return map[member.key()] != member; }

template <typename Integer>
void DecodeInteger(Field field, Integer& out) {
  if (!field.Expect(Type::kNumber)) return;
  const auto value = ToInteger(field.value().text());
  if (value && *value == static_cast<Integer>(*value)) {
    out = static_cast<Integer>(*value);
  } else {
    field.Fail("wrong-type",
               fmt::format("this is not a whole number of at most {} bits", sizeof(Integer) * 8));
  }
}

}  // namespace

std::string_view Closest(std::string_view word, const std::vector<std::string_view>& candidates) {
  std::string_view closest;
  size_t best = 2 + (word.size() / 6);
  for (const std::string_view candidate : candidates) {
    if (const size_t distance = EditDistance(word, candidate, best); distance < best) {
      best = distance;
      closest = candidate;
    }
  }
  return closest;
}

void Field::ReportWrongType(Type type) const {
  const Type found = value_.type();
  const std::string_view text = value_.text();
  std::string problem = fmt::format("expected {}, but found {}", Name(type), Name(found));
  if (type == Type::kString && found < Type::kList) {
    // A number may be a PIN.
    problem = found == Type::kNumber
                  ? "expected a string, but this is a number; put it in quotes"
                  : fmt::format(R"(expected a string, but {0} is a boolean; put it in quotes: "{0}")", text);
    if (!decoding_->strict) {
      problem += fmt::format(" (Kubernetes: cannot unmarshal {} into Go struct field of type string)",
                             found == Type::kBool ? "bool" : "number");
    }
  } else if (found == Type::kString && TypeOfPlainScalar(text) == type) {
    problem += "; remove the quotes";
  } else if (found == Type::kString && type == Type::kMap &&
             text.find_first_of(":=") != std::string_view::npos) {
    problem += "; write `key: value`, with a space after the colon";
  }
  Fail("wrong-type", problem);
}

void Field::ReadMembers(std::span<const Member> members, bool complete, std::string_view type) const {
  if (!Expect(Type::kMap)) return;
  const bool may_repeat = MayRepeatKey(value_);
  static const Schema kNoFields;
  const Schema* others = type.empty() ? &kNoFields : nullptr;  // Looked up when it is first needed.
  for (const Value child : value_) {
    const std::string_view key = child.key();
    const auto member =
        std::ranges::find_if(members, [&](const Member& one) { return IsSameText(one.key_, key); });
    const bool is_listed = member != members.end();
    if (!is_listed && others == nullptr) others = &KubernetesSchemas().all().at(type);
    if (!is_listed && !IsPassedOver(others->Find(key))) {
      if (!complete || (decoding_->HasSaidEnough() && (decoding_->failed || !decoding_->strict))) continue;
      if (const Schema::Field* later = others->Find(key); later != nullptr && !decoding_->strict) {
        Known(child).Report(
            false, "unknown-field",
            fmt::format("this field of Kubernetes 1.{} is not modelled, and is ignored", later->since));
        continue;
      }
      std::vector<std::string_view> keys;
      for (const Member& one : members) keys.push_back(one.key_);
      for (const Schema::Field& one : others->fields) {
        if (IsPassedOver(&one) && std::ranges::count(keys, one.name) == 0) keys.push_back(one.name);
      }
      (Closest(key, keys).empty() ? At(child) : Known(child)).ReportUnknownKey(keys);
    } else if (may_repeat && RepeatsLater(value_, child)) {
      (*this)[child.key()].ReportRepeatedKey();
    } else if (is_listed && member->decode_ != nullptr && !child.is_null()) {
      member->decode_(Known(child), member->target_);
    } else {
      for (const Value buried : BuriedIn(child)) At(buried).ReportUnknownKey({});
      for (const Value scalar : NonStringsIn(child)) At(scalar).Expect(Type::kString);
    }
  }
}

void Field::ReportUnknownKey(const std::vector<std::string_view>& known) const {
  if (decoding_->HasSaidEnough() && (decoding_->failed || !decoding_->strict)) return;
  std::string problem = decoding_->strict ? "unknown field" : "unknown field, which is ignored";
  if (const std::string advice = Advise(*decoding_, value_, known); !advice.empty()) problem += "; " + advice;
  Report(decoding_->strict, "unknown-field", problem);
}

void Field::ReportRepeatedKey() const {
  Report(decoding_->strict, "duplicate-key",
         decoding_->strict ? "duplicate field" : "duplicate field; the earlier value is ignored");
}

void Field::Fail(std::string_view code, std::string_view problem) const { Report(true, code, problem); }

void Field::FailAt(size_t begin, size_t end, std::string_view code, std::string_view problem) const {
  const size_t earlier = decoding_->diagnostics.size();
  Fail(code, problem);
  const auto [first, last] = RangeInScalar(value_, begin, end);
  if (decoding_->diagnostics.size() == earlier || (last.line == first.line && last.column == first.column))
    return;
  Diagnostic& reported = decoding_->diagnostics.back();
  reported.position = first;
  reported.end_line = last.line;
  reported.end_column = last.column;
}

void Field::Report(bool error, std::string_view code, std::string_view problem) const {
  if (decoding_->HasSaidEnough() && (decoding_->failed || !error)) return;
  ++decoding_->reported;
  const std::string path = PathTo(decoding_->root, value_, [&](Value map, Value member) {
    return !has_users_keys_ || MayName(decoding_->fields(), map, member);
  });
  std::string message = decoding_->subject;
  for (const std::string_view part : {std::string_view(path), problem}) {
    if (!part.empty()) message.append(message.empty() ? "" : ": ").append(part);
  }
  if (decoding_->HasSaidEnough()) message += " (further faults of this object are not listed)";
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
