#pragma once

#include <cstddef>
#include <string>

#include "answers/explain.h"

namespace schedlab::cli {

// The end of a line: its place in brackets, if it has one that a person can look up.
std::string Cited(const Position& position);

std::string RootCausesToText(const std::vector<RootCause>& causes, std::string_view indent);

// With its commands. One that edits files has its diff too, if `with_diff`.
std::string FixToText(size_t number, const Fix& fix, bool with_diff, bool wide);
// The first `shown` of them, and the diffs of the first `with_diffs`.
std::string FixesToText(const Fixes& fixes, size_t shown, size_t with_diffs, bool wide);

}  // namespace schedlab::cli
