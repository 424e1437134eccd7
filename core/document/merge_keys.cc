#include <algorithm>
#include <map>
#include <utility>

#include "document/readers.h"

namespace schedlab::document {

bool CopyMerged(Value map, Tree& into) {
  std::vector<std::pair<Value, bool>> members;  // And whether a `<<` brought it.
  for (const Value member : map) {
    if (member.key() != kMergeKey) {
      members.emplace_back(member, false);
      continue;
    }
    std::vector<Value> others = {member};
    if (member.type() == Type::kList) others.assign(member.begin(), member.end());
    std::ranges::reverse(others);
    for (const Value other : others) {
      if (other.type() != Type::kMap) return false;
      for (const Value brought : other) members.emplace_back(brought, true);
    }
  }
  struct Contest {
    size_t entries = 0;
    size_t winner = 0;
  };
  std::map<std::string_view, Contest> contests;
  for (size_t i = 0; i < members.size(); ++i) {
    Contest& contest = contests[members[i].first.key()];
    contest = {contest.entries + 1, i};
  }
  for (size_t i = 0; i < members.size(); ++i) {
    const auto [member, merged] = members[i];
    const Contest contest = contests[member.key()];
    // A key that is written twice stays so, for decoding to report.
    if (i != contest.winner && (merged || members[contest.winner].second)) continue;
    const Value copy = into.Copy(member.key(), member);
    if (i == contest.winner && contest.entries > 1) into.MarkOverriding(copy);
  }
  return true;
}

}  // namespace schedlab::document
