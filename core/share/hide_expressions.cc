// What a Hider makes of a selector's expression, word by word. hide_devices.cc sees to it that the result
// chooses the same devices.
#include "api/forms.h"
#include "document/text.h"
#include "share/hider.h"

namespace schedlab::share {
namespace {

using document::IsOneOf;

constexpr std::string_view kDeviceFields = "driver attributes capacity allowMultipleAllocations";
// Constants, types, the namespaces of functions, and the prefixes of strings.
constexpr std::string_view kCelWords =
    "device true false null in bool bytes double dyn int list map null_type string type uint "
    "cel format ip lists optional sets strings rb br";

bool IsInIdentifier(char c) { return document::IsAlphanumeric(c) || c == '_'; }

// Takes the inside of a string. `text` starts after its opening quote.
std::string_view TakeLiteral(std::string_view& text, std::string_view quote, bool is_raw) {
  size_t end = 0;
  while (end < text.size() && !text.substr(end).starts_with(quote))
    end += text[end] == '\\' && !is_raw ? 2 : 1;
  const std::string_view inside = text.substr(0, end);
  text.remove_prefix(inside.size());
  return inside;
}

// Without the white space at its end.
std::string_view Before(std::string_view text) {
  return text.substr(0, text.find_last_not_of(document::kSpace) + 1);
}

bool IsFigure(std::string_view before, std::string_view literal) {
  if (before.ends_with("semver(")) return api::FindForm("semver")(literal);
  return (before.ends_with("quantity(") || before.ends_with("duration(")) &&
         api::FindForm("duration")(literal);
}

}  // namespace

std::string Hider::HideLiteral(std::string_view text) {
  return api::WithoutAddresses(text) != text ? Token(text) : names_.Replace(text);
}

std::string Hider::HideExpression(std::string_view text) {
  if (const auto known = expressions_.find(text); known != expressions_.end()) return known->second;
  // One that does not compile may be any text. It stays only as a slip that somebody may be asked to find.
  const bool is_slip =
      !names_.enabled() && document::Has(text, "device.") && api::WithoutAddresses(text) == text;
  if (!is_slip && Compile(text) == nullptr) return Token(text, /*well_formed=*/false);
  std::string shown;
  while (!text.empty()) {
    const size_t word = std::ranges::find_if_not(text, IsInIdentifier) - text.begin();
    if (word > 0) {
      const std::string_view name = text.substr(0, word);
      text.remove_prefix(word);
      const size_t next = text.find_first_not_of(document::kSpace);
      const bool is_field = Before(shown).ends_with('.') || Before(shown).ends_with(".?");
      const bool stays = document::IsDigit(name[0]) || (next != document::kNone && text[next] == '(') ||
                         IsOneOf(name, is_field ? kDeviceFields : kCelWords) ||
                         standard_attributes_.contains(name);
      shown += stays ? std::string(name) : names_.Replace(name);
    } else if (text.starts_with("//")) {
      text.remove_prefix(std::min(text.size(), text.find('\n')));
      hidden_.comments = true;
    } else if (text[0] == '"' || text[0] == '\'') {
      const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
      text.remove_prefix(quote.size());
      const std::string_view inside = TakeLiteral(text, quote, shown.ends_with('r') || shown.ends_with('R'));
      const bool stays = IsFigure(Before(shown), inside) || standard_attributes_.contains(inside);
      shown.append(quote)
          .append(stays ? std::string(inside) : HideLiteral(inside))
          .append(text.substr(0, quote.size()));
      text.remove_prefix(std::min(text.size(), quote.size()));
    } else {
      shown += text[0];
      text.remove_prefix(1);
    }
  }
  return shown;
}

const api::CompiledSelector* Hider::Compile(std::string_view expression) const {
  if (expression.size() > api::kMaxSelectorLength) return nullptr;
  const api::CompiledSelector& compiled = selectors_.Compile({.expression = std::string(expression)});
  return compiled.errors().empty() ? &compiled : nullptr;
}

}  // namespace schedlab::share
