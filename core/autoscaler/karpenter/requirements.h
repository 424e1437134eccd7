#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "api/selector.h"

// What Karpenter knows of the labels of a node that it has not yet made.
namespace schedlab::autoscaler::karpenter {

// The values that one label may take: those listed, or else all but those, within bounds. None at all means
// that the label is absent.
class Values {
 public:
  Values() = default;
  explicit Values(const api::Requirement& requirement);

  bool Has(const std::string& value) const;
  void Intersect(const Values& other);
  bool empty() const { return !complement_ && listed_.empty(); }
  // As NotIn and DoesNotExist do.
  bool AllowsAbsence() const { return complement_ != listed_.empty(); }
  // Null if it allows all but some.
  const std::set<std::string>* only() const { return complement_ ? nullptr : &listed_; }
  // One that it allows. It must not be empty.
  std::string Any() const;
  // In Karpenter's notation: In [a b].
  std::string ToString() const;

 private:
  bool IsWithinBounds(const std::string& value) const;

  bool complement_ = true;
  std::set<std::string> listed_;
  std::optional<int64_t> at_least_;
  std::optional<int64_t> at_most_;
};

class Requirements {
 public:
  void Add(const api::Requirement& requirement);
  void Add(const api::StringMap& labels);
  void Add(const Requirements& other);

  // Which of `wanted` no node with these requirements meets. Empty if one could meet all.
  std::string WhyIncompatible(const Requirements& wanted) const;

  // Any value, for a key that it does not have.
  const Values& Of(std::string_view key) const;
  const std::map<std::string, Values, std::less<>>& all() const { return values_; }
  // The other spellings under which keys were added.
  const std::set<std::string>& aliases() const { return aliases_; }

 private:
  std::map<std::string, Values, std::less<>> values_;
  std::set<std::string> aliases_;
};

// The current key for an old one, or for a volume driver's.
std::string_view NormalKey(std::string_view key);
// Whether the cloud gives the label its value, so that a pool need not name it.
bool IsWellKnownLabel(std::string_view key);

}  // namespace schedlab::autoscaler::karpenter
