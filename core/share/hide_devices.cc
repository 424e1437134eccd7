// What a Hider makes of devices. A clause of a selector may not mean the same of hidden texts: it may match a
// pattern, or a part of a word. It then gives way to a new attribute, in which each device has its answer.
#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "document/text.h"
#include "share/hider.h"

namespace schedlab::share {
namespace {

using document::Tree;
using document::Type;
using document::Value;

std::string_view IdOf(std::string_view attribute) { return attribute.substr(attribute.find('/') + 1); }

// A device keeps its place when its slice is converted from another version.
const char* PlaceOf(Value device) { return device.source_text().data(); }

void AddExpressions(const std::vector<api::DeviceSelector>& selectors,
                    std::set<std::string_view>& expressions) {
  for (const api::DeviceSelector& selector : selectors) expressions.insert(selector.expression);
}

void AddExpressions(const api::ResourceClaimSpec& spec, std::set<std::string_view>& expressions) {
  for (const api::DeviceRequest& request : spec.requests) {
    if (request.exactly) AddExpressions(request.exactly->selectors, expressions);
    for (const api::DeviceSubRequest& choice : request.first_available)
      AddExpressions(choice.selectors, expressions);
  }
}

void AddExpressions(const api::Object& object, std::set<std::string_view>& expressions) {
  if (const auto* one = std::get_if<api::Ref<api::DeviceClass>>(&object))
    AddExpressions((*one)->selectors, expressions);
  if (const auto* one = std::get_if<api::Ref<api::ResourceClaim>>(&object))
    AddExpressions(*(*one)->spec, expressions);
  if (const auto* one = std::get_if<api::Ref<api::ResourceClaimTemplate>>(&object))
    AddExpressions(*(*one)->spec, expressions);
  if (const auto* one = std::get_if<api::Ref<api::DeviceTaintRule>>(&object);
      one != nullptr && (*one)->device_selector)
    AddExpressions((*one)->device_selector->selectors, expressions);
}

void AddWords(std::string_view text, std::set<std::string_view>& words) {
  while (!text.empty()) {
    const size_t length =
        std::ranges::find_if(text, [](char c) { return !document::IsAlphanumeric(c) && c != '_'; }) -
        text.begin();
    words.insert(text.substr(0, length));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
}

// All of it that an expression with these words reads by name.
std::string Likeness(const std::string& driver, const api::Device& device,
                     const std::set<std::string_view>& words) {
  std::string text = driver + (device.allow_multiple_allocations ? " +" : " -");
  for (const auto& [name, one] : device.attributes) {
    text += " " + name;
    if (!words.contains(IdOf(name))) continue;
    text += fmt::format("={},{},{},{}", one.int_value.value_or(0), one.bool_value.value_or(false),
                        api::Quote(one.string_value.value_or("")), one.version_value.value_or(""));
  }
  for (const auto& [name, one] : device.capacity) text += fmt::format(" {}={}", name, one.value.ToString());
  return text;
}

bool IsSameAnswer(const api::SelectorMatch& a, const api::SelectorMatch& b) {
  return a.matches == b.matches && a.error.has_value() == b.error.has_value();
}

// v1beta1 has a device's fields under `basic`.
void CopyWithAnswers(std::string_view key, Value device, const api::FlatMap<bool>& answers, Tree& out) {
  const Value basic = device["basic"];
  const bool is_nested = basic.type() == Type::kMap;
  out.OpenLike(key, device);
  for (const Value member : device) {
    if (member.key() != (is_nested ? "basic" : "attributes")) out.Copy(member.key(), member);
  }
  if (is_nested) {
    CopyWithAnswers("basic", basic, answers, out);
  } else {
    out.OpenLike("attributes", device);
    for (const Value attribute : device["attributes"]) out.Copy(attribute.key(), attribute);
    for (const auto& [id, answer] : answers) {
      out.Open("schedlab/" + id, Type::kMap);
      out.Add("bool", Type::kBool, answer ? "true" : "false");
      out.Close();
    }
    out.Close();
  }
  out.Close();
}

}  // namespace

std::string Hider::HideAttribute(std::string_view name, std::string_view text) {
  const bool is_plain = std::ranges::all_of(api::Split(text, " "), api::IsLabelValue);
  return is_plain || expression_words_.contains(IdOf(name)) ? HideLiteral(text) : Token(text);
}

std::string Hider::HideDeviceKey(std::string_view key) {
  return HideText(key, api::IsAttributeName(key) ? "attributeName" : "labelKey");
}

void Hider::HideDevice(Value device, const Place& place) {
  const auto answers = answers_.find(PlaceOf(device));
  if (answers == answers_.end()) return Hide(device, "Device", place);
  Tree aside;
  Hide(device, "Device", {.out = aside, .kind = place.kind, .embedded = place.embedded});
  ++changes_;
  CopyWithAnswers({}, *aside.documents().begin(), answers->second, place.out);
}

void Hider::ExpectDevices(const std::vector<const api::Object*>& objects) {
  std::set<std::string_view> expressions;
  for (const api::Object* object : objects) {
    AddExpressions(*object, expressions);
    if (const auto* slice = std::get_if<api::Ref<api::ResourceSlice>>(object))
      slices_.push_back(slice->get());
  }
  if (expressions.empty()) return;
  for (const std::string_view expression : expressions) AddWords(expression, expression_words_);
  std::set<std::string> seen;
  std::vector<DeviceSample> samples;
  for (const api::ResourceSlice* slice : slices_) {
    for (const api::Device& device : slice->devices) {
      if (seen.insert(Likeness(slice->driver, device, expression_words_)).second)
        samples.push_back(SampleOf(*slice, device));
    }
  }
  for (const std::string_view expression : expressions)
    expressions_.emplace(expression, WithSameAnswers(expression, samples));
}

Hider::DeviceSample Hider::SampleOf(const api::ResourceSlice& slice, const api::Device& device) {
  DeviceSample sample{slice.driver, &device, HideText(slice.driver, "labelKey")};
  sample.hidden.allow_multiple_allocations = device.allow_multiple_allocations;
  for (const auto& [name, one] : device.capacity) sample.hidden.capacity[HideDeviceKey(name)] = one;
  for (const auto& [name, one] : device.attributes) {
    const std::string shown = HideDeviceKey(name);
    if (shown == name) standard_attributes_.insert(IdOf(name));
    api::DeviceAttribute& hidden = sample.hidden.attributes[shown] = one;
    if (one.string_value) hidden.string_value = HideAttribute(name, *one.string_value);
    if (one.version_value) hidden.version_value = HideText(*one.version_value, "semver");
  }
  return sample;
}

std::string Hider::WithSameAnswers(std::string_view expression, const std::vector<DeviceSample>& samples) {
  std::string shown = HideExpression(expression);
  const api::CompiledSelector* plain = Compile(expression);
  // One that is refused must stay so.
  if (plain == nullptr || plain->estimated_cost() > api::kMaxSelectorCost) return shown;
  const api::CompiledSelector* hidden = Compile(shown);
  if (hidden == nullptr || hidden->clauses().size() != plain->clauses().size())
    return Tabulate(*plain, std::nullopt);
  std::vector<bool> differs(plain->clauses().size());
  for (const DeviceSample& sample : samples) {
    const std::vector<api::ClauseOutcome> was = plain->Explain(sample.driver, *sample.device);
    const std::vector<api::ClauseOutcome> is = hidden->Explain(sample.hidden_driver, sample.hidden);
    for (size_t i = 0; i < differs.size(); ++i) differs[i] = differs[i] || !IsSameAnswer(was[i], is[i]);
  }
  for (size_t i = differs.size(); i-- > 0;) {
    const cel::Span clause = hidden->clauses()[i];
    if (differs[i]) shown.replace(clause.begin, clause.end - clause.begin, Tabulate(*plain, i));
  }
  return shown;
}

// A device on which it fails lacks the attribute, so that the new clause fails too.
std::string Hider::Tabulate(const api::CompiledSelector& selector, std::optional<size_t> clause) {
  std::string id;
  // The input may be a link that has such attributes.
  while (id.empty() || expression_words_.contains(id)) id = fmt::format("clause{}", ++tabulated_);
  for (const api::ResourceSlice* slice : slices_) {
    for (const api::Device& device : slice->devices) {
      const api::SelectorMatch answer =
          clause ? api::SelectorMatch(selector.Explain(slice->driver, device)[*clause])
                 : selector.Match(slice->driver, device);
      if (!answer.error) answers_[PlaceOf(device.origin.value)][id] = answer.matches;
    }
  }
  return "device.attributes['schedlab']." + id;
}

}  // namespace schedlab::share
