#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/for_each.h"
#include "document/tree.h"

// The parts of Parse().
namespace schedlab::document {

struct SyntaxError {
  size_t offset = 0;
  std::string message;
  bool over_limit = false;
};

// Makes `bytes` UTF-8 without a byte-order mark. On an error it holds the text up to the fault.
std::optional<SyntaxError> ConvertToUtf8(std::string& bytes);

// Appends the values before the first error to `tree`, whose source is `text`. What is seldom read is left
// out: managedFields, and the body of a CustomResourceDefinition.
std::optional<SyntaxError> ReadJson(std::string_view text, Tree& tree, const ForEach& for_each = OneByOne);

// Appends the documents that have no error to `tree`.
std::vector<SyntaxError> ReadYaml(std::string_view text, Tree& tree, const ForEach& for_each,
                                  const OnYamlRead& on_read);

inline constexpr std::string_view kMergeKey = "<<";

// Copies the members of `map`, with each `<<` replaced by what it brings. As in kubectl, a later key wins
// over an earlier one, but in a list of maps the first wins. False if `<<` is given anything else.
bool CopyMerged(Value map, Tree& into);

SyntaxError TooDeep(size_t offset);

// What is worth a note about a file. `offset` is kNone where it is about all of it.
struct Remark {
  size_t offset;
  std::string_view code;
  std::string_view message;
};

// See bundles.cc. Overwrites what would not parse, so that all else keeps its place.
std::vector<Remark> TidyBundle(std::string& text);

}  // namespace schedlab::document
