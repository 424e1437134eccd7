// Searches by regular expression.
#include "cel/library/library.h"
#include "cel/regex.h"

namespace schedlab::cel {
namespace {

enum class Search : uint8_t { kMatches, kFind, kFindAll };

Value SearchWith(const Regex& regex, Search search, const Call& call) {
  if (!regex.error().empty()) {
    return call.context.Fail((search == Search::kMatches ? "" : "Illegal regex: ") + regex.error());
  }
  const std::string_view text = call.text(0);
  // Each search of findAll may read to the end.
  const uint64_t searches = search == Search::kFindAll ? 1 + (text.size() / 256) : 1;
  if (!call.context.Work(searches * text.size() * regex.size() / 64)) return {};
  if (search == Search::kMatches) return Value::Bool(regex.IsFoundIn(text));
  std::vector<Value> found;
  for (const std::string_view match :
       regex.FindAll(text, search == Search::kFind ? 1 : call.IntegerOr(2, -1))) {
    found.push_back(Value::String(match));
  }
  if (search == Search::kFindAll) return call.context.List(found);
  return found.empty() ? Value::String("") : found[0];
}

template <Search kSearch>
Value SearchFor(const Call& call) {
  if (call.regex != nullptr) return SearchWith(*call.regex, kSearch, call);
  const Regex regex(call.text(1));
  call.context.Work(kStepsToCompile * (regex.size() + call.text(1).size()));
  return SearchWith(regex, kSearch, call);
}

constexpr auto kPatternFunctions = std::to_array<Function>({
    {"matches(string, string) bool", SearchFor<Search::kMatches>, Cost::kUnit, Dispatch::kPattern},
    {".matches(string, string) bool", SearchFor<Search::kMatches>, Cost::kMatch, Dispatch::kPattern},
    {".find(string, string) string", SearchFor<Search::kFind>, Cost::kFind, Dispatch::kPattern},
    {".findAll(string, string) list(string)", SearchFor<Search::kFindAll>, Cost::kFind, Dispatch::kPattern},
    {".findAll(string, string, int) list(string)", SearchFor<Search::kFindAll>, Cost::kFind,
     Dispatch::kPattern},
});

}  // namespace

Library PatternLibrary() { return kPatternFunctions; }

}  // namespace schedlab::cel
