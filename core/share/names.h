#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace schedlab::share {

// Replaces names word by word, so that those which Kubernetes derives from others still fit: if `shop-db`
// becomes `n1-n2`, its claim `data-shop-db-0` becomes `n3-n1-n2-0`. Small numbers, single letters and
// Kubernetes' own words and domains stay.
class Names {
 public:
  // One that is not `enabled` replaces nothing.
  explicit Names(bool enabled) : enabled_(enabled) {}

  std::string Replace(std::string_view name);
  // For prose: replaces only the words that have been seen in a name.
  std::string ReplaceKnown(std::string_view text) const;
  // The words of a message, sorted, without those that are or may be part of a name.
  std::vector<std::string> WithoutNames(std::string_view message) const;

  bool enabled() const { return enabled_; }
  size_t size() const { return tokens_.size(); }

 private:
  bool enabled_;
  std::map<std::string, std::string, std::less<>> tokens_;
};

}  // namespace schedlab::share
