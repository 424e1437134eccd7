#include "document/mistakes.h"

#include <algorithm>
#include <array>

#include "document/text.h"
#include "document/yaml_text.h"

namespace schedlab::document {
namespace {

// What a line that starts so is.
struct Opening {
  std::string_view start;
  std::string_view cause;
};

constexpr std::string_view kTable =
    "this is a table from `kubectl get`, which lacks most fields; add `-o yaml`";
constexpr std::string_view kFailure = "this is an error from kubectl, which has exported nothing";
constexpr std::string_view kWebPage = "this is a web page; download the raw file";

constexpr auto kOtherOutput = std::to_array<Opening>({
    {"Name:  ",
     "this is the output of `kubectl describe`, which is not a manifest; use `kubectl get -o yaml`"},
    {"NAME  ", kTable},
    {"NAMESPACE  ", kTable},
    {"error: ", kFailure},
    {"Error: ", "this is an error from Helm or Kustomize, which has rendered nothing"},
    {"Error from server", kFailure},
    {"The connection to the server", kFailure},
    {"Unable to connect to the server", kFailure},
    {"<!DOCTYPE", kWebPage},
    {"<!doctype", kWebPage},
    {"<html", kWebPage},
});

constexpr std::string_view kCommand = "this line is a shell command; remove it";

constexpr auto kStrayLines = std::to_array<Opening>({
    {"```", "this line is a Markdown fence; remove it"},
    {"<<<<<<< ", "this is a merge conflict; resolve it"},
    {"----", "documents are separated by exactly three dashes"},
    {"//", "neither JSON nor YAML has comments with `//`; remove this one"},
    {"$ ", kCommand},
    {"cat <<", kCommand},
    {"kubectl ", kCommand},
    {"Warning: ", "this line is a warning from kubectl; remove it"},
    {"WARNING: ", "this line is a warning from Helm or another tool; remove it"},
    {"– ", "this is a long dash, as pasted from a document; replace it with a hyphen"},
});

template <size_t N>
std::optional<SyntaxError> Match(const std::array<Opening, N>& openings, std::string_view text, size_t at) {
  if (at >= text.size()) return std::nullopt;
  for (const auto& [start, cause] : openings) {
    if (text.substr(at).starts_with(start)) return SyntaxError{at, std::string(cause)};
  }
  return std::nullopt;
}

// A stray line mostly passes for the start of a scalar, and the parser trips on one of the next.
std::optional<SyntaxError> FindStrayLine(std::string_view text, size_t line) {
  for (int tries = 3; tries > 0; --tries, line = LineStart(text, line - 1)) {
    if (auto stray = Match(kStrayLines, text, text.find_first_not_of(' ', line))) return stray;
    if (line == 0) break;
  }
  return std::nullopt;
}

std::string InPlainWords(std::string_view symptom) {
  if (symptom == "illegal map value")
    return "a key cannot start here; check the indentation, and the colons of this line and the one above";
  if (symptom == "end of map not found" || symptom == "end of sequence not found")
    return "this does not fit the lines above; check the indentation and the quotes";
  if (symptom == "end of map flow not found") return "expected `,` or `}`";
  if (symptom == "end of sequence flow not found") return "expected `,` or `]`";
  if (symptom == "unknown token" || symptom == "alias not found after *")
    return "a value with this character must be in quotes";
  return std::string(symptom.substr(0, symptom.find(": ")));  // After that it quotes the text.
}

}  // namespace

std::optional<SyntaxError> FindOtherOutput(std::string_view text) {
  size_t first = text.find_first_not_of(" \t\r\n");
  if (first != kNone && text.substr(first).starts_with("$ ")) first = text.find('\n', first) + 1;
  auto found = Match(kOtherOutput, text, first);
  return found && text.find("\nkind:") == kNone ? found : std::nullopt;
}

std::optional<SyntaxError> FindControlCharacter(std::string_view text) {
  const auto found = std::ranges::find_if(
      text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\r' && c != '\t'; });
  if (found == text.end()) return std::nullopt;
  return SyntaxError{static_cast<size_t>(found - text.begin()),
                     *found == '\x1B' ? "this is a terminal's colour code; export the file without colours"
                                      : "YAML does not allow this control character"};
}

SyntaxError Describe(std::string_view text, size_t at, std::string_view symptom,
                     std::optional<size_t> last_quote) {
  const size_t end = text.find_last_not_of(" \t\r\n") + 1;
  at = std::min(at, end);  // The very end is the first line of the next document.
  const size_t line_start = LineStart(text, at);
  const std::string_view line = text.substr(line_start, text.find('\n', line_start) - line_start);
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != kNone) {
    return {line_start, "this line is indented with a tab; YAML allows only spaces"};
  }
  // The opening quote of a later value has closed it.
  if (last_quote && *last_quote < line_start && ClosingQuote(text, *last_quote) == at - 1)
    return {*last_quote, "this quote is not closed on its line"};
  if (line.find("{{") != kNone) return {at, std::string(kTemplateMessage)};
  if (auto stray = FindStrayLine(text, line_start)) return *stray;
  // The parser trips only on a later line.
  if (const size_t colon = text.substr(0, line_start + line.size()).find(":\xC2\xA0"); colon != kNone) {
    return {colon + 1, "this is a no-break space, as pasted from a web page; replace it with a space"};
  }
  if (const size_t next = text.find_first_not_of(" \t\r", at + 1);
      at < end && text[at] == ',' && (next == kNone || text[next] == '\n')) {
    return {at, "this comma is stray; remove it"};
  }
  if (at == end) return {at, "the text ends early: is the file cut off, or a bracket not closed?"};
  return {at, "invalid YAML: " + InPlainWords(symptom)};
}

}  // namespace schedlab::document
