// Edits of a selector's text. They are guesses, and each is evaluated before it is given.
#include <cctype>

#include "plugins/dynamic_resources/explain_fixes.h"
#include "plugins/dynamic_resources/explain_words.h"
#include "plugins/plugins.h"

namespace schedlab::plugins::dra {
namespace {

// The words, the numbers, and what stands between the quotes of each string.
std::vector<std::string_view> TokensOf(std::string_view text) {
  const auto is_word = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
  std::vector<std::string_view> tokens;
  for (size_t at = 0; at < text.size();) {
    const char first = text[at];
    size_t end = at + 1;
    if (first == '"' || first == '\'') {
      while (end < text.size() && text[end] != first) end += text[end] == '\\' ? 2 : 1;
      tokens.push_back(text.substr(at + 1, end++ - at - 1));
    } else if (is_word(first)) {
      while (end < text.size() && is_word(text[end])) ++end;
      tokens.push_back(text.substr(at, end - at));
    }
    at = end;
  }
  return tokens;
}

// `part` lies in `text`.
std::string Spliced(std::string_view text, std::string_view part, std::string_view other) {
  return std::string(text).replace(part.data() - text.data(), part.size(), other);
}

// What the clause makes of the device once it reads `text`. Nothing if that does not compile.
std::optional<api::ClauseOutcome> TryClause(const Culprit& culprit, size_t clause, std::string_view text,
                                            const DeviceInfo& device) {
  const api::CompiledSelector edited(Replaced(culprit, clause, text));
  if (!edited.errors().empty() || clause >= edited.clauses().size()) return std::nullopt;
  return std::move(edited.Explain(device.slice->object->driver, *device.device)[clause]);
}

}  // namespace

std::optional<Rewrite> WithOwnValue(const Culprit& culprit, size_t clause, const DeviceInfo& device) {
  const auto reads = culprit.Evaluate(clause, device).reads;
  if (reads.size() != 1 || !reads[0].value) return std::nullopt;
  std::string_view value = *reads[0].value;
  if (value.starts_with('"')) value = value.substr(1, value.size() - 2);
  const std::string_view text = culprit.TextOf(clause);
  for (const std::string_view token : TokensOf(text)) {
    // What it reads stays, and so does the 0 that a compareTo is held against.
    const bool is_quoted =
        token.data() > text.data() && (token.data()[-1] == '"' || token.data()[-1] == '\'');
    const bool is_number = !token.empty() && std::isdigit(static_cast<unsigned char>(token[0])) != 0;
    if (!is_quoted && (!is_number || text.find("compareTo") != std::string_view::npos)) continue;
    std::string edited = Spliced(text, token, value);
    const auto outcome = TryClause(culprit, clause, edited, device);
    if (!outcome || !outcome->matches || outcome->reads.size() != 1 ||
        outcome->reads[0].path != reads[0].path)
      continue;
    // A100 is no slip for H100.
    const bool is_slip = api::ToLower(token) == api::ToLower(value);
    return Rewrite{std::move(edited), std::string(token), std::string(value), is_slip};
  }
  return std::nullopt;
}

std::optional<Rewrite> WithMeantName(const Culprit& culprit, size_t clause, const DeviceInfo& device) {
  const auto is_unset = [](const api::ClauseOutcome::Read& one) { return !one.value; };
  const auto reads = culprit.Evaluate(clause, device).reads;
  const auto unset = std::ranges::count_if(reads, is_unset);
  if (unset == 0) return std::nullopt;
  std::vector<std::string_view> names = {device.slice->object->driver};
  const auto add = [&](std::string_view name) {
    names.push_back(ShortName(name));
    names.push_back(name.substr(0, name.find('/')));
  };
  for (const auto& [name, value] : device.device->attributes) add(name);
  for (const auto& [name, value] : device.device->capacity) add(name);
  const std::string_view text = culprit.TextOf(clause);
  for (const std::string_view token : TokensOf(text)) {
    const std::string_view meant = token == "attributes" ? "capacity"
                                   : token == "capacity" ? "attributes"
                                                         : document::Closest(token, names);
    if (meant.empty() || meant == token) continue;
    // A guard names it too.
    std::string edited = api::Join(api::Split(text, token), meant);
    const auto outcome = TryClause(culprit, clause, edited, device);
    if (outcome && std::ranges::count_if(outcome->reads, is_unset) < unset)
      return Rewrite{std::move(edited), std::string(token), std::string(meant), true};
  }
  return std::nullopt;
}

std::optional<Rewrite> WithGuard(const Culprit& culprit, size_t clause, const DeviceInfo& device) {
  const std::string_view text = culprit.TextOf(clause);
  const bool binds_looser =
      culprit.compiled.clauses().size() == 1 && text.find_first_of("|?") != std::string_view::npos;
  for (const auto& [path, name, value] : culprit.Evaluate(clause, device).reads) {
    if (value) continue;
    // has() takes a field, and no index.
    const size_t index = path.rfind('[');
    const std::string guard = path.ends_with(']')
                                  ? fmt::format("{} in {}", Quoted(name), path.substr(0, index))
                                  : "has(" + path + ")";
    std::string edited =
        binds_looser ? fmt::format("{} && ({})", guard, text) : fmt::format("{} && {}", guard, text);
    const api::CompiledSelector whole(Replaced(culprit, clause, edited));
    if (!whole.Match(device.slice->object->driver, *device.device).error)
      return Rewrite{std::move(edited), "", guard};
  }
  return std::nullopt;
}

std::string Replaced(const Culprit& culprit, size_t clause, std::string_view text) {
  return Spliced(culprit.compiled.expression(), culprit.TextOf(clause), text);
}

std::string Without(const Culprit& culprit, size_t clause) {
  const std::vector<cel::Span>& clauses = culprit.compiled.clauses();
  if (clauses.size() <= 1) return {};
  const cel::Span gone = clause > 0 ? cel::Span{clauses[clause - 1].end, clauses[clause].end}
                                    : cel::Span{clauses[0].begin, clauses[1].begin};
  const std::string_view whole = culprit.compiled.expression();
  const std::string_view between = gone.Of(whole);
  // Brackets may close or open between the two.
  if (std::ranges::count(between, '(') != std::ranges::count(between, ')'))
    return Replaced(culprit, clause, "true");
  return Spliced(whole, between, "");
}

}  // namespace schedlab::plugins::dra
