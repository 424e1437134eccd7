#pragma once

#include <string>

#include "answers/check.h"

namespace schedlab::cli {

// A line for each case, the causes of those that failed, and the totals.
std::string CheckToText(const CheckResult& result, bool wide);
// Each error among the diagnostics is a test case too.
std::string CheckToJUnit(const CheckResult& result, std::string_view suite = "schedlab check");
inline bool IsXml(std::string_view text) { return text.starts_with("<?xml"); }
// Workflow commands of GitHub Actions for the diagnostics and the failures, and the totals.
std::string CheckToGitHub(const CheckResult& result);

}  // namespace schedlab::cli
