#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cel/arena.h"
#include "cel/function.h"

namespace schedlab::cel {

struct Options {
  // sort, sortBy, flatten, distinct, slice, reverse and lists.range.
  bool list_functions = true;
  // Kubernetes refuses [1, "a"], which the language allows.
  bool mixed_literals = false;
};

// What an expression may name: CEL's functions, Kubernetes' libraries, and what the host declares.
// Make it once, since it outlives its programs. The names and tables that it is given must outlive it.
class Environment {
 public:
  explicit Environment(std::vector<Field> variables, Options options = {}, Library own = {});

  const Options& options() const { return options_; }
  // A program takes their values in this order.
  const std::vector<Field>& variables() const { return variables_; }
  // In the order of their tables.
  std::span<const Overload* const> Overloads(std::string_view name) const;
  // The type that `int` or `net.IP` names; otherwise null.
  static const Type* TypeNamed(std::string_view name);

 private:
  void Add(const Function& function, std::string_view each);
  const Type* TakeType(std::string_view& text, std::string_view each);

  std::vector<Field> variables_;
  Options options_;
  Arena types_;
  std::vector<Overload> overloads_;
  std::vector<const Overload*> by_name_;
};

}  // namespace schedlab::cel
