
#include <algorithm>
#include <array>

#include "document/mistakes.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

constexpr auto kFreeText = std::to_array<std::string_view>(
    {"annotations", "args", "command", "conditions", "description", "env", "message"});

// Empty if nothing is wrong.
std::string_view FaultOf(std::string_view text) {
  for (const std::string_view quote : {"“", "”", "„", "‘", "’"}) {
    if (text.starts_with(quote))
      return "curly quotes, as pasted from a document, count as part of the text; replace them with straight "
             "ones";
  }
  if (Has(text, "\u00A0"))
    return "this has a no-break space, as pasted from a web page; replace it with a space";
  if (Has(text, "\u200B")) return "this has a space of no width, as pasted from a web page; type it again";
  return {};
}

bool Search(Value value, Diagnostics& diagnostics) {
  if (std::ranges::find(kFreeText, value.key()) != kFreeText.end()) return false;
  for (const std::string_view fault : {FaultOf(value.key()), FaultOf(value.text())}) {
    if (fault.empty()) continue;
    diagnostics.push_back({Severity::kWarning, "pasted-text", std::string(fault), {}, value.position()});
    return true;
  }
  return std::any_of(value.begin(), value.end(), [&](Value child) { return Search(child, diagnostics); });
}

}  // namespace

bool MayBePasted(std::string_view text) { return Has(text, "\xE2\x80") || Has(text, "\u00A0"); }

void ReportPasted(Value object, Diagnostics& diagnostics) { Search(object, diagnostics); }

std::string TemplateAdvice(std::string_view text) {
  if (Has(text, "{{") && Has(text, "}}")) return "; " + std::string(kTemplateMessage);
  return Has(text, "${") ? "; this is a variable that was never filled in, as by `envsubst`" : "";
}

void PointOutTemplates(Diagnostics& diagnostics) {
  for (Diagnostic& one : diagnostics) {
    if (one.severity == Severity::kError) one.message += TemplateAdvice(one.message);
  }
}

}  // namespace schedlab::document
