// What a Hider makes of a string. A token keeps as much of the form as scheduling depends on.
#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/node_message.h"
#include "api/pod_security.h"
#include "api/revision.h"
#include "api/scheduler_message.h"
#include "document/text.h"
#include "share/hider.h"

namespace schedlab::share {

std::string Hider::HideText(std::string_view text, std::string_view form) {
  if (text.empty()) return {};
  if (std::optional<std::string> shown = HideLabText(text, form)) return *std::move(shown);
  const bool is_name = document::IsOneOf(
      form, "name namePrefix namespacedName labelKey labelValue labels taint attributeName pool");
  if (const api::Form has_form = api::FindForm(form); has_form != nullptr && has_form(text)) {
    if (is_name || form == "names" || form == "image" || form == "uid") return names_.Replace(text);
    if (form != "reference") return std::string(text);
    const size_t name = text.find('/') + 1;
    return std::string(text.substr(0, name)) + names_.Replace(text.substr(name));
  }
  // No label has a negative value, but a toleration may compare with one.
  if (form == "labelValue" && text.starts_with('-') && api::ParseWholeNumber<int32_t>(text))
    return std::string(text);
  if (form == "prose") return names_.ReplaceKnown(api::WithoutAddresses(text));
  if (form == "schedulerMessage") {
    if (std::string plain = api::PlainSchedulerMessage(text); !plain.empty()) return plain;
    if (api::SaysNetworkIsNotReady(text)) return std::string(api::kNetworkNotReady);
  }
  if (form == "securityTerm" && text.starts_with(api::kLocalProfilePrefix))
    return std::string(api::kLocalProfilePrefix) + Token(text);
  if (form == "limitRanger") return HideLimitRangerNote(text);
  if (form == "expression") return HideExpression(text);
  if (form == "ruleExpression") return HideRuleExpression(text);
  if (form == "shareID" && api::FindForm("uid")(text))
    return fmt::format("00000000-0000-0000-0000-{:012}", NumberOf(text));
  if (form == "disk") return HideDisk(text);
  if (form == "image") return Token(text) + (api::DefaultPullPolicy(text) == "Always" ? "" : ":1");
  if (form == "socket") return Token(text) + (text.ends_with(":0") ? ":0" : "");
  if (form == "address") {
    if (text == "0.0.0.0") return std::string(text);  // It overlaps every other.
    return fmt::format("2001:db8::{:x}:{:x}", NumberOf(text) >> 16, NumberOf(text) & 0xFFFF);
  }
  if (form == "url") {
    // An extender and its stand-in may differ in a final slash.
    return fmt::format("{}://{}.invalid", text.starts_with("https:") ? "https" : "http",
                       Token(text.substr(0, text.find_last_not_of('/') + 1)));
  }
  return Token(text, !is_name);
}

// LimitRanger plugin set: cpu, memory request for container app; cpu limit for init container setup
std::string Hider::HideLimitRangerNote(std::string_view text) {
  constexpr std::string_view kStart = "LimitRanger plugin set: ";
  if (!text.starts_with(kStart)) return Token(text);
  return std::string(kStart) +
         document::MapPieces(text.substr(kStart.size()), " ,;", [&](std::string_view word) {
           return document::IsOneOf(word, "request limit for init container") ? std::string(word)
                                                                              : HideText(word, "labelKey");
         });
}

// To the CSI driver, aws://ZONE/vol-1 is vol-1.
std::string Hider::HideDisk(std::string_view id) {
  if (id.starts_with("vol-")) return "vol-" + Token(id);
  const size_t path = id.starts_with("aws://") ? id.rfind('/') + 1 : 0;
  return path > 0 ? fmt::format("aws://{}/{}", Token(id.substr(0, path)), HideDisk(id.substr(path)))
                  : Token(id);
}

std::string Hider::Token(std::string_view secret, bool well_formed) {
  return fmt::format("hidden{}{}", well_formed ? '-' : ' ', NumberOf(secret));
}

size_t Hider::NumberOf(std::string_view secret) {
  return numbers_.emplace(secret, numbers_.size() + 1).first->second;
}

}  // namespace schedlab::share
