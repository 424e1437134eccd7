#include "document/parse.h"

#include <fmt/format.h>

#include <utility>

#include "document/input_limits.h"
#include "document/readers.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

constexpr size_t kSlowYamlBytes = size_t{8} << 20;

// Flow-style YAML opens with a bracket too, but seldom with a quoted key.
bool LooksLikeJson(std::string_view text) {
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos || (text[first] != '{' && text[first] != '[')) return false;
  const size_t second = text.find_first_not_of(" \t\r\n{[", first);
  return second == std::string_view::npos || text[second] == '"';
}

}  // namespace

Diagnostic FileTooLarge(std::string file_name) {
  return {.code = "input-limit",
          .message = fmt::format("the file holds more than {} MiB", kMaxFileBytes >> 20),
          .position = {std::move(file_name)}};
}

SyntaxError TooDeep(size_t offset) {
  return {offset, fmt::format("values are nested more than {} deep", kMaxDepth), true};
}

std::shared_ptr<const Tree> Parse(std::string file_name, std::string bytes, Diagnostics& diagnostics,
                                  const ForEach& for_each, const OnYamlRead& on_read) {
  std::optional<SyntaxError> unreadable;
  std::vector<Remark> remarks;
  if (bytes.size() > kMaxFileBytes) {
    unreadable = {0, FileTooLarge({}).message, true};
    bytes.clear();
  } else {
    // A log need not be UTF-8, and in UTF-16 none is found.
    const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (!is_wide) remarks = TidyBundle(bytes);
    unreadable = ConvertToUtf8(bytes);
    if (is_wide) remarks = TidyBundle(bytes);
  }
  const auto source = std::make_shared<const Source>(std::move(file_name), std::move(bytes));
  const auto report = [&](const SyntaxError& error) {
    diagnostics.push_back({.code = error.over_limit ? "input-limit" : "syntax",
                           .message = error.message,
                           .position = source->PositionAt(error.offset)});
  };

  for (const auto& [offset, code, message] : remarks) {
    diagnostics.push_back(
        {Severity::kNote,
         std::string(code),
         std::string(message),
         {},
         offset < source->text().size() ? source->PositionAt(offset) : Position{source->name()}});
  }

  auto tree = std::make_shared<Tree>(source);
  if (unreadable) {
    report(*unreadable);
  } else if (!LooksLikeJson(source->text())) {
    for (const SyntaxError& error : ReadYaml(source->text(), *tree, for_each, on_read)) report(error);
    if (source->text().size() >= kSlowYamlBytes) {
      diagnostics.push_back(
          {Severity::kNote,
           "slow-yaml",
           "so much YAML is slow to read; the same as JSON, from `kubectl get -o json`, is read far faster",
           {},
           {source->name()}});
    }
  } else if (const auto error = ReadJson(source->text(), *tree, for_each)) {
    // kubectl takes JSON with comments, or with `---` between values, as the YAML that it is.
    auto as_yaml = std::make_shared<Tree>(source);
    const bool cut_off = error->offset >= source->text().size();
    if (!cut_off && !error->over_limit) {
      const std::vector<SyntaxError> errors = ReadYaml(source->text(), *as_yaml, for_each, on_read);
      if (errors.empty() || source->text().find("\n---") != std::string_view::npos) {
        for (const SyntaxError& one : errors) report(one);
        return as_yaml;
      }
    }
    report(*error);
  }
  return tree;
}

}  // namespace schedlab::document
