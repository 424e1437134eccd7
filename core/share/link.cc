#include "share/link.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "api/type_meta.h"
#include "document/encoder.h"
#include "document/parse.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab {
namespace {

using document::kSpace;
using document::Type;
using document::Value;

constexpr std::string_view kKind = "SharedScenario";
constexpr std::string_view kStart = "v1.";
// Tells a whole link from a cut one. It also keeps - and _ from the end, where chat tools take them off.
constexpr std::string_view kEnd = ".end";
constexpr size_t kStartBytes = 200;  // Enough to tell what a text is meant to be.

std::optional<uint32_t> ToUint32(Value value) {
  const int64_t number = value.type() == Type::kNumber ? document::ToInteger(value.text()).value_or(-1) : -1;
  return std::in_range<uint32_t>(number) ? std::optional(static_cast<uint32_t>(number)) : std::nullopt;
}

// `wrong` gets the first member that is missing or of another type.
SharedScenario Read(Value root, std::string_view& wrong) {
  const auto required = [&](Value parent, std::string_view key, Type type) {
    if (parent[key].type() != type && wrong.empty()) wrong = key;
    return parent[key];
  };
  const auto optional = [&](Value parent, std::string_view key, Type type) {
    return parent[key].is_null() ? Value() : required(parent, key, type);
  };
  SharedScenario scenario;
  scenario.kubernetes = required(root, "kubernetes", Type::kString).text();
  const std::optional<uint32_t> seed = ToUint32(root["seed"]);
  if (!seed && wrong.empty()) wrong = "seed";
  scenario.seed = seed.value_or(0);
  if (const Value given = optional(root, "namespace", Type::kString); given.exists())
    scenario.default_namespace = given.text();
  scenario.legacy = document::IsTrue(optional(root, "legacy", Type::kBool).text());
  scenario.config_map = optional(root, "configMap", Type::kString).text();
  scenario.provider = optional(root, "provider", Type::kString).text();
  scenario.apply = optional(root, "apply", Type::kString).text();
  scenario.scheduler_only = document::IsTrue(optional(root, "schedulerOnly", Type::kBool).text());
  for (const Value gate : optional(root, "featureGates", Type::kMap)) {
    if (gate.type() != Type::kBool && wrong.empty()) wrong = "featureGates";
    scenario.feature_gates[std::string(gate.key())] = document::IsTrue(gate.text());
  }
  scenario.selected_pod = optional(root["selection"], "pod", Type::kString).text();
  // The result does not depend on it, so what is wrong in it is passed over.
  if (const Value view = root["view"]; view["name"].type() == Type::kString) {
    scenario.view = {std::string(view["name"].text()), ToUint32(view["step"]), ToUint32(view["node"]),
                     ToUint32(view["workload"])};
  }
  for (const Value file : required(root, "files", Type::kList)) {
    scenario.files.push_back({std::string(required(file, "name", Type::kString).text()),
                              std::string(required(file, "text", Type::kString).text())});
  }
  return scenario;
}

std::nullopt_t Refuse(std::string code, std::string message, Diagnostics& diagnostics) {
  diagnostics.push_back({.code = std::move(code), .message = std::move(message)});
  return std::nullopt;
}

// Mail wraps a long line, and a browser then escapes the breaks.
std::string WithoutBreaks(std::string_view text) {
  std::string joined;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view three = text.substr(i, 3);
    if (three == "%20" || three == "%0A" || three == "%0D") {
      i += 2;
    } else if (kSpace.find(text[i]) == std::string_view::npos) {
      joined += text[i];
    }
  }
  return joined;
}

// ASCII as it was, before Notepad gave it a byte-order mark or PowerShell made it UTF-16.
std::string Narrow(std::string_view text) {
  std::string narrow(text);
  if (text.starts_with(document::kByteOrderMark) || text.starts_with("\xFF\xFE") ||
      text.starts_with("\xFE\xFF"))
    std::erase_if(narrow, [](char c) { return static_cast<signed char>(c) <= 0; });
  return narrow;
}

// Between base64 and its form for URLs, either way.
std::string SwapAlphabet(std::string text) {
  for (char& c : text) {
    if (const size_t at = std::string_view("+/-_").find(c); at != document::kNone) c = "-_+/"[at];
  }
  return text;
}

}  // namespace

RunOptions SharedScenario::Complete(RunOptions given) const {
  if (given.kubernetes.empty()) given.kubernetes = kubernetes;
  if (!given.seed) given.seed = seed;
  if (given.default_namespace == "default") given.default_namespace = default_namespace;
  given.legacy |= legacy;
  if (given.config_map.empty()) given.config_map = config_map;
  if (given.provider.empty()) given.provider = provider;
  if (given.apply.empty()) given.apply = apply;
  given.scheduler_only |= scheduler_only;
  given.feature_gates.insert(feature_gates.begin(), feature_gates.end());
  return given;
}

static void Encode(document::Encoder& out, const File& file) {
  out.Put("name", file.name);
  out.Put("text", file.text);
}

static void Encode(document::Encoder& out, const SharedView& view) {
  out.Put("name", view.name);
  out.Put("step", view.step);
  out.Put("node", view.node);
  out.Put("workload", view.workload);
}

static void Encode(document::Encoder& out, const SharedScenario& scenario) {
  out.PutKind(kKind);
  out.Put("kubernetes", scenario.kubernetes);
  out.Put("seed", scenario.seed);
  if (scenario.default_namespace != "default") out.Put("namespace", scenario.default_namespace);
  out.PutUnlessEmpty("legacy", scenario.legacy);
  out.PutUnlessEmpty("configMap", scenario.config_map);
  out.PutUnlessEmpty("provider", scenario.provider);
  out.PutUnlessEmpty("apply", scenario.apply);
  out.PutUnlessEmpty("schedulerOnly", scenario.scheduler_only);
  out.PutUnlessEmpty("featureGates", scenario.feature_gates);
  if (!scenario.selected_pod.empty()) out.Put("selection", [&] { out.Put("pod", scenario.selected_pod); });
  out.Put("view", scenario.view);
  out.Put("files", scenario.files);
}

std::string ToJson(const SharedScenario& scenario) { return document::Serialize(scenario); }

bool IsSharedFile(std::string_view text) {
  const std::string start = WithoutBreaks(Narrow(text.substr(0, kStartBytes)));
  // A tool that sorts keys puts the files before the kind.
  return start.starts_with('{') && (start.find(fmt::format(R"("kind":"{}")", kKind)) != std::string::npos ||
                                    (start.find(api::kOwnApiVersion) != std::string::npos &&
                                     start.find(R"("files":[)") != std::string::npos));
}

std::optional<SharedScenario> ReadSharedFile(std::string text, Diagnostics& diagnostics) {
  const auto corrupt = [&](std::string_view why) {
    return Refuse("link-corrupt", fmt::format("the shared scenario is damaged: {}", why), diagnostics);
  };
  if (!IsSharedFile(text)) return corrupt(fmt::format("it is not a {}", kKind));
  Diagnostics unreadable;
  const auto tree = document::Parse("", std::move(text), unreadable);
  if (!unreadable.empty()) return corrupt(unreadable[0].message);
  if (tree->documents().size() != 1) return corrupt("other text follows it");
  const Value root = *tree->documents().begin();
  if (root["kind"].text() != kKind) return corrupt(fmt::format("it is not a {}", kKind));
  if (root["apiVersion"].text() != api::kOwnApiVersion) {
    return Refuse(
        "link-version",
        fmt::format("the shared scenario is not of {}; open it with a newer schedlab", api::kOwnApiVersion),
        diagnostics);
  }
  std::string_view wrong;
  SharedScenario scenario = Read(root, wrong);
  if (!wrong.empty()) return corrupt(fmt::format("`{}` is missing or wrong", wrong));
  return scenario;
}

std::string ToFragment(std::string_view deflated) {
  const std::string padded = SwapAlphabet(document::ToBase64(deflated));
  return fmt::format("{}{}{}", kStart, padded.substr(0, padded.find('=')), kEnd);
}

bool IsLink(std::string_view text) {
  const auto trimmed = [](std::string_view all) {
    return all.substr(std::min(all.size(), all.find_first_not_of(kSpace)));
  };
  const std::string start = Narrow(trimmed(text).substr(0, kStartBytes));
  text = trimmed(start);
  if (text.starts_with("http://") || text.starts_with("https://")) return true;
  if (!text.starts_with("#v")) return false;
  // Not a comment such as #v1.2, in a YAML file.
  const size_t dot = text.find_first_not_of("0123456789", 2);
  return dot > 2 && dot < text.size() && text.substr(dot).starts_with(".e");
}

std::optional<std::string> UnpackLink(std::string_view link, Diagnostics& diagnostics) {
  const std::string narrow = Narrow(link);
  const size_t mark = narrow.find('#');
  const std::string fragment = WithoutBreaks(mark == std::string::npos ? "" : narrow.substr(mark + 1));
  const size_t dot = std::min(fragment.size(), fragment.find_first_not_of("0123456789", 1));
  if (!fragment.starts_with('v') || (dot < fragment.size() && (dot == 1 || fragment[dot] != '.'))) {
    return Refuse("not-a-link",
                  "this address holds no scenario: a link has #v1. and a long code after it, and schedlab "
                  "downloads nothing",
                  diagnostics);
  }
  if (dot < fragment.size() && !fragment.starts_with(kStart)) {
    return Refuse(
        "link-version",
        fmt::format("the link is of format {}, and this schedlab knows only v1; open it with a newer one",
                    fragment.substr(0, std::min<size_t>(dot, 10))),
        diagnostics);
  }
  const size_t end = fragment.find(kEnd, kStart.size());
  if (end == std::string::npos) {
    return Refuse(
        "link-cut",
        fmt::format("the link is cut off: a whole one ends in \"{}\". Copy all of it, or ask for the "
                    "scenario as a file",
                    kEnd),
        diagnostics);
  }
  const std::string code = SwapAlphabet(fragment.substr(kStart.size(), end - kStart.size()));
  auto bytes = document::FromBase64(code + std::string((4 - (code.size() % 4)) % 4, '='));
  if (!bytes) diagnostics.push_back(CorruptLink());
  return bytes;
}

Diagnostic CorruptLink() {
  return {.code = "link-corrupt",
          .message =
              "the link is damaged: part of it was changed or lost on the way. Copy it again, or ask for "
              "the scenario as a file"};
}

Diagnostic OversizedLink() {
  return {.code = "input-limit",
          .message = fmt::format("the link unpacks to more than {} MiB, which is more than a link may hold",
                                 kMaxInflatedBytes >> 20)};
}

}  // namespace schedlab
