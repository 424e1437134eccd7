#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/terminal.h"
#include "result/result.h"

// Lines of text around the tables. Each ends in a line break.
namespace schedlab::cli {

// After an empty line.
std::string Heading(std::string_view text);
std::string Line(std::string_view indent, std::string_view text, Style style = Style::kPlain);
// How many nodes came and went, and what that costs. Empty if none did.
std::string NodeChangesToText(const std::vector<PoolResult>& pools, std::string_view indent = "");
// For a table: "3", or "3 (1.152/h)" where they have prices. It has no line break.
std::string NewNodesOf(const std::vector<PoolResult>& pools);

// The changes of the fix with this number, as one sentence.
std::string FixChangesToText(size_t number, const std::vector<std::string>& changes);
// A unified diff, indented to stand below those. Unless it is `wide`, long lines are cut short.
std::string PatchToText(const std::string& diff, bool wide);

}  // namespace schedlab::cli
