#pragma once

#include <span>
#include <utility>
#include <vector>

#include "cel/arena.h"
#include "cel/type.h"

namespace schedlab::cel {

// What the type variables of one expression stand for, by cel-go's rules.
class Unifier {
 public:
  explicit Unifier(Arena& arena) : arena_(arena) {}

  const Type* NewVariable();
  // A type of a signature, with these for A and B. It makes those that are null as it needs them.
  const Type* Instantiate(const Type* type, std::array<const Type*, 2>& variables);

  // Whether each fits its counterpart. Only then does it keep what it learns.
  bool Unify(std::span<const Type* const> a, std::span<const Type* const> b);
  bool Unify(const Type* a, const Type* b) { return Unify({&a, 1}, {&b, 1}); }
  const Type* MostGeneral(const Type* a, const Type* b) { return IsAsGeneral(a, b, 0) ? a : b; }
  bool IsSame(const Type* a, const Type* b, int depth = 0);

  // With what is known in the place of each variable. The rest stay.
  const Type* Resolve(const Type* type) { return Substitute(type, false, 0); }
  // The rest become dyn.
  const Type* Settle(const Type* type) { return Substitute(type, true, 0); }

  // A type can double in size with each few bytes of an expression. From then on, the answers mean nothing.
  bool is_exhausted() const { return steps_left_ == 0; }

 private:
  bool Step(int depth);
  bool Fits(const Type* a, const Type* b, int depth);
  bool Bind(const Type* variable, const Type* type, int depth);
  bool Occurs(const Type* variable, const Type* type, int depth);
  bool IsAsGeneral(const Type* a, const Type* b, int depth);
  const Type* Substitute(const Type* type, bool settles, int depth);

  Arena& arena_;
  std::vector<const Type*> bindings_;
  std::vector<std::pair<uint32_t, const Type*>> undo_;
  int steps_left_ = 1'000'000;
};

}  // namespace schedlab::cel
