// What tools that collect from a cluster leave among its objects.
#include <algorithm>

#include "document/readers.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

// `kubectl cluster-info dump` prints each container's log after the pods of its namespace.
bool BlankLogs(std::string& text) {
  constexpr std::string_view kStart = "==== START logs for container ";
  bool any = false;
  for (size_t at = text.find(kStart); at != kNone; at = text.find(kStart, at + 1)) {
    if (at == 0 || text[at - 1] != '\n') continue;
    // A log may hold any text, so only the end that names the same container counts.
    const size_t name = at + kStart.size();
    const std::string last =
        "==== END logs for container " + text.substr(name, text.find_first_of("\r\n", name) - name);
    const size_t end = text.find(last, name);
    const auto after = end == kNone ? text.end() : text.begin() + static_cast<ptrdiff_t>(end + last.size());
    std::replace_if(text.begin() + static_cast<ptrdiff_t>(at), after, [](char c) { return c != '\n'; }, ' ');
    any = true;
  }
  return any;
}

// Troubleshoot's mask reads as an alias in YAML. Returns where the first one is.
size_t MendMasks(std::string& text) {
  constexpr std::string_view kMask = "***HIDDEN***";
  size_t first = kNone;
  for (size_t at = text.find(kMask); at != kNone; at = text.find(kMask, at + 1)) {
    const size_t before = at < 2 ? kNone : text.find_last_not_of(' ', at - 1);
    if (before == kNone || before == at - 1 || !Has(":-\n", std::string_view(text).substr(before, 1)))
      continue;
    text.replace(at, kMask.size(), "___HIDDEN___");
    first = std::min(first, at);
  }
  return first;
}

}  // namespace

std::vector<Remark> TidyBundle(std::string& text) {
  std::vector<Remark> remarks;
  if (BlankLogs(text)) {
    remarks.push_back({kNone, "partial-dump",
                       "this is what `kubectl cluster-info dump` prints. Its logs are skipped. It lacks "
                       "volumes, StatefulSets, "
                       "budgets and quotas, and without --all-namespaces most pods; `schedlab dump` gets all "
                       "that matters"});
  }
  if (const size_t mask = MendMasks(text); mask != kNone)
    remarks.push_back(
        {mask, "redacted", "the collector has redacted values in this file, which are read as ___HIDDEN___"});
  return remarks;
}

}  // namespace schedlab::document
