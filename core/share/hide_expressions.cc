// What a Hider makes of an expression, word by word. hide_devices.cc sees to it that a selector still chooses
// the same devices.
#include "api/forms.h"
#include "cel/program.h"
#include "document/text.h"
#include "plugins/stand_in/variables.h"
#include "share/hider.h"

namespace schedlab::share {
namespace {

using document::IsOneOf;

constexpr std::string_view kDeviceFields = "driver attributes capacity allowMultipleAllocations";
// Constants, types, the namespaces of functions, and the prefixes of strings.
constexpr std::string_view kCelWords =
    "true false null in bool bytes double dyn int list map null_type string type uint "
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

bool IsSelected(std::string_view before) { return before.ends_with('.') || before.ends_with(".?"); }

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
  return HideWords(text, [&](std::string_view before, std::string_view word) {
    return IsOneOf(word, IsSelected(before) ? kDeviceFields : "device") ||
           standard_attributes_.contains(word);
  });
}

std::string Hider::HideRuleExpression(std::string_view text) {
  const bool is_slip = !names_.enabled() && (document::Has(text, "pod.") || document::Has(text, "node.")) &&
                       api::WithoutAddresses(text) == text;
  if (!is_slip && !cel::Program(plugins::RuleEnvironment(/*with_node=*/true), text).errors().empty())
    return Token(text, /*well_formed=*/false);
  return HideWords(text, [](std::string_view before, std::string_view word) {
    const auto has_it = [&](auto fields) {
      return std::ranges::count(fields, word, &plugins::RuleVariable::name) > 0;
    };
    const bool is_key =
        before.ends_with("labels.") || before.ends_with("annotations.") || before.ends_with("nodeSelector.");
    return IsSelected(before) && !is_key && (has_it(plugins::PodFields()) || has_it(plugins::NodeFields()));
  });
}

std::string Hider::HideWords(std::string_view text,
                             const std::function<bool(std::string_view, std::string_view)>& stays) {
  std::string shown;
  while (!text.empty()) {
    const size_t word = std::ranges::find_if_not(text, IsInIdentifier) - text.begin();
    if (word > 0) {
      const std::string_view name = text.substr(0, word);
      text.remove_prefix(word);
      const size_t next = text.find_first_not_of(document::kSpace);
      const bool is_own = document::IsDigit(name[0]) || (next != document::kNone && text[next] == '(') ||
                          (!IsSelected(Before(shown)) && IsOneOf(name, kCelWords));
      shown += is_own || stays(Before(shown), name) ? std::string(name) : names_.Replace(name);
    } else if (text.starts_with("//")) {
      text.remove_prefix(std::min(text.size(), text.find('\n')));
      hidden_.comments = true;
    } else if (text[0] == '"' || text[0] == '\'') {
      const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
      text.remove_prefix(quote.size());
      const std::string_view inside = TakeLiteral(text, quote, shown.ends_with('r') || shown.ends_with('R'));
      const bool is_plain = IsFigure(Before(shown), inside) || standard_attributes_.contains(inside);
      shown.append(quote)
          .append(is_plain ? std::string(inside) : HideLiteral(inside))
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
