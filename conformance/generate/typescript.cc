// The TypeScript types of the answers, from the functions that write their JSON.
#include <cxxabi.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <map>
#include <memory>
#include <stdexcept>
#include <vector>

#include "answers/check.h"
#include "answers/diff.h"
#include "answers/explain.h"
#include "api/field_error.h"
#include "api/names.h"
#include "document/encoder.h"
#include "generate/generate.h"
#include "lab/report.h"
#include "wasm/questions.h"

namespace schedlab::generate {
namespace {

// A struct has its C++ name, unless the package gave it another.
std::string NameOf(const std::type_info& type) {
  const std::map<std::string, std::string> renamed = {
      {"Event", "RunEvent"}, {"Position", "Located"}, {"PreemptionOption", "PreemptionCandidate"}};
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  const std::string name = api::Split(demangled.get(), "::").back();
  return renamed.contains(name) ? renamed.at(name) : name;
}

std::string Line(std::string_view doc, std::string_view member) {
  return fmt::format("{}  {};\n", doc.empty() ? "" : fmt::format("  /** {} */\n", doc), member);
}

class Declarer final : public document::Encoder {
 public:
  Declarer() : Encoder(/*declaring=*/true) {}

  std::map<std::string, std::string> interfaces;  // The members of each.

 private:
  struct Open {
    Container container;
    const std::type_info* type;
    Entry entry;
    std::string text;  // A struct's members, or the type of the elements.
  };

  void Key(const Entry& entry) override { open_.back().entry = entry; }
  void String(std::string_view /*text*/) override { Declare("string"); }
  void Bool(bool /*value*/) override { Declare("boolean"); }
  void Number(int64_t /*number*/) override { Declare("number"); }
  void Decimal(double /*number*/) override { Declare("number"); }
  void Any(document::Value /*value*/) override { Declare("unknown"); }

  void Word(int /*number*/, std::string_view (*name_of)(int)) override {
    std::vector<std::string> words;
    try {
      for (int i = 0; !name_of(i).empty(); ++i) words.push_back(api::Quote(name_of(i)));
    } catch (const std::out_of_range&) {  // NOLINT(bugprone-empty-catch): that was the last.
    }
    Declare(api::Join(words, " | "));
  }

  void Begin(Container container, const std::type_info* type) override { open_.push_back({container, type}); }

  void End() override {
    const Open done = open_.back();
    open_.pop_back();
    if (done.text.empty()) throw std::logic_error("a list that is put by a function has no type to declare");
    if (done.container == Container::kMap) {
      Declare(fmt::format("Record<string, {}>", done.text));
    } else if (done.container == Container::kList) {
      Declare(done.text.starts_with('"') ? fmt::format("({})[]", done.text) : done.text + "[]");
    } else if (done.type == nullptr) {
      Declare(fmt::format("{{\n{}  }}", done.text));
    } else {
      interfaces[NameOf(*done.type)] = done.text;
      Declare(NameOf(*done.type));
    }
  }

  void Declare(std::string_view type) {
    if (open_.empty()) return;
    auto& [container, unused, entry, text] = open_.back();
    if (container != Container::kStruct) {
      text = type;
      return;
    }
    text += Line(entry.doc, fmt::format("{}{}: {}", entry.key, entry.optional ? "?" : "",
                                        entry.type.empty() ? type : entry.type));
  }

  std::vector<Open> open_;
};

// For each alternative of Parameter::target: its type, and its check in wasm/src/arguments.ts.
constexpr std::array<std::pair<const char*, const char*>, std::variant_size_v<decltype(Parameter::target)>>
    kParameterTypes = {{{"boolean", "checkBoolean"},
                        {"string", "checkString"},
                        {"number", "checkUint32"},
                        {"readonly string[]", "checkStrings"}}};

}  // namespace

std::string AnswersInTypeScript() {
  Declarer declarer;
  declarer.Write(Position());
  declarer.Write(Result());
  declarer.Write(ClusterState());
  declarer.Write(PodExplanation{.pod = PodResult()});
  declarer.Write(Fixes());
  declarer.Write(Diff());
  declarer.Write(CheckResult());
  declarer.Write(LabReport());

  std::string checks;
  ForEachQuestion(
      [&]<typename Question, typename Answer>(const char* name, Ask<Question, Answer>, const char* doc) {
        declarer.Write(Answer());
        declarer.interfaces["Questions"] +=
            Line(doc, fmt::format("{}(question?: {}, options?: AnswerOptions): {}", name,
                                  NameOf(typeid(Question)), NameOf(typeid(Answer))));
        Question question;
        std::string& members = declarer.interfaces[NameOf(typeid(Question))];
        std::vector<std::string> own;
        for (const Parameter& parameter : ParametersOf(question)) {
          const auto [type, check] = kParameterTypes.at(parameter.target.index());
          members += Line(parameter.doc, fmt::format("{}?: {}", parameter.name, type));
          own.push_back(fmt::format(R"({}: "{}")", parameter.name, check));
        }
        checks += fmt::format("  {}: {{ {} }},\n", name, api::Join(own, ", "));
      });

  std::string text = "\nimport type { AnswerOptions } from \"./types.js\";\n";
  for (const auto& [name, members] : declarer.interfaces)
    text += fmt::format("\nexport interface {} {{\n{}}}\n", name, members);
  return text + fmt::format(
                    "\n/** How each member of each question is checked. */\nexport const PARAMETERS = "
                    "{{\n{}}} as const;\n",
                    checks);
}

}  // namespace schedlab::generate
