#include "cel/environment.h"

#include <algorithm>

#include "cel/library/library.h"
#include "document/text.h"

namespace schedlab::cel {

Environment::Environment(std::vector<Field> variables, Options options, Library own)
    : variables_(std::move(variables)), options_(options) {
  for (const Library library : {OperatorLibrary(), ConversionLibrary(), TimeLibrary(), OptionalLibrary(),
                                UrlLibrary(), PatternLibrary(), ListLibrary(), AuthorizerLibrary(),
                                QuantityLibrary(), StringLibrary(), NetworkLibrary(), SemverLibrary(),
                                options.list_functions ? ListRearrangingLibrary() : Library(), own}) {
    for (const Function& function : library) {
      std::string_view types = function.each;
      do Add(function, document::Take(types, ' '));
      while (!types.empty());
    }
  }
  for (const Overload& overload : overloads_) by_name_.push_back(&overload);
  std::ranges::sort(by_name_, {}, [](const Overload* one) { return std::pair(one->name, one); });
}

void Environment::Add(const Function& function, std::string_view each) {
  std::string_view text = function.signature;
  Overload overload{.function = &function, .is_method = !document::TakeWhile(text, ".", 1).empty()};
  std::string_view names = document::Take(text, '(');
  while (!text.starts_with(')')) overload.parameters.push_back(TakeType(text, each));
  text.remove_prefix(2);
  overload.result = TakeType(text, each);
  for (; !names.empty(); ++overload.variant) {
    overload.name = document::Take(names, ' ');
    overloads_.push_back(overload);
  }
}

const Type* Environment::TakeType(std::string_view& text, std::string_view each) {
  std::string_view name = text.substr(0, text.find_first_of("(),"));
  text.remove_prefix(name.size());
  if (name == "$") name = each;
  Type type{Kind::kOpaque, name};
  if (name.size() == 1) type = {.kind = Kind::kVariable, .name = "_var", .variable = name == "A" ? 0U : 1U};
  if (name == "dyn") type = kDynType;
  if (name == "duration") type = kDurationType;
  if (name == "timestamp") type = kTimestampType;
  if (name == "optional") type = OptionalOf(nullptr);
  if (const Type* named = TypeNamed(name)) type = *named;
  if (!document::TakeWhile(text, "(", 1).empty()) {
    for (size_t i = 0; !text.starts_with(')'); ++i) type.parameters[i] = TakeType(text, each);
    text.remove_prefix(1);
  }
  if (text.starts_with(", ")) text.remove_prefix(2);
  return types_.Make<Type>(type);
}

std::span<const Overload* const> Environment::Overloads(std::string_view name) const {
  const auto found = std::ranges::equal_range(by_name_, name, {}, &Overload::name);
  return {found.begin(), found.end()};
}

const Type* Environment::TypeNamed(std::string_view name) {
  for (int kind = 0; kind < static_cast<int>(Kind::kOpaque); ++kind) {
    if (const Type& type = PlainType(static_cast<Kind>(kind)); type.name == name) return &type;
  }
  return name == kIpType.name ? &kIpType : name == kCidrType.name ? &kCidrType : nullptr;
}

}  // namespace schedlab::cel
