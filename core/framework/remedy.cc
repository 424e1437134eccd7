#include "framework/remedy.h"

#include "api/names.h"
#include "document/text.h"
#include "document/yaml_writer.h"

namespace schedlab::framework {

std::string Quoted(std::string_view text) { return document::YamlStyle{.json = true}.String(text); }

std::string ShellQuoted(const std::string& text) {
  if (!text.empty() && document::IsAlphanumericOr(text, "-_./=,:")) return text;
  return "'" + api::Join(api::Split(text, "'"), R"('\'')") + "'";
}

std::string Document::InSpec(std::string_view field) const {
  if (Is("cronjob")) return "spec.jobTemplate.spec.template.spec." + std::string(field);
  return (Is("pod") ? "spec." : "spec.template.spec.") + std::string(field);
}

std::string Document::InCommand() const {
  return ShellQuoted(name) + (namespace_name.empty() ? "" : " -n " + ShellQuoted(namespace_name));
}

Operation Document::Set(std::string_view field, std::string text) const {
  return {Operation::Kind::kSet, value, InSpec(field), std::move(text)};
}

Operation Document::Append(std::string_view field, std::string text) const {
  return {Operation::Kind::kAppend, value, InSpec(field), std::move(text)};
}

Operation Document::Remove(std::string_view field) const {
  return {Operation::Kind::kRemove, value, InSpec(field)};
}

Remedy Remedy::Of(std::string family, std::string key, int cost, const Document& document, Change change) {
  return {std::move(family), std::move(key), cost, document,
          [change = std::move(change)](size_t) { return change; }};
}

Remedy& Complaint::Offer(std::string family, int cost, Change change) {
  std::string key = finding.key + change.title;
  return Offer(std::move(family), std::move(key), cost, document, std::move(change));
}

Remedy& Complaint::Offer(std::string family, std::string key, int cost, const Document& of, Change change) {
  return remedies.emplace_back(Remedy::Of(std::move(family), std::move(key), cost, of, std::move(change)));
}

}  // namespace schedlab::framework
