#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cel/context.h"

namespace schedlab::cel {

class Regex;

// How the cost of a call follows from its operands. estimate.cc has the worst case, and cost.cc the truth.
enum class Cost : uint8_t {
  kUnit,
  // cel-go's own. At run time they count only where the type checker has left one overload.
  kAffix,
  kAppend,
  kCompare,
  kConcatenate,
  kContains,
  kDistinct,
  kDyn,
  kElement,
  kFlatten,
  kFormat,
  kFromBytes,
  kInList,
  kMatch,
  kQuote,
  kRange,
  kReverse,
  kSets,
  kSetsTwice,
  kSlice,
  kSort,
  kSortText,
  kToBytes,
  // Kubernetes' own, from here on. They always count.
  kAuthorize,
  kContainsCidr,
  kContainsCidrText,
  kContainsIp,
  kContainsIpText,
  kEquals,
  kFind,
  kJoin,
  kParse,
  kParseTwice,
  kReplace,
  kRewrite,
  kScan,
  kSplit,
  kValidate,
};

// A call at run time. No argument is an error, and the receiver is the first.
struct Call {
  Context& context;
  std::span<const Value> arguments;
  std::string_view name;
  size_t variant = 0;            // Which of its signature's names was called.
  const Regex* regex = nullptr;  // The second argument, if it is a constant pattern.

  Value operator[](size_t index) const { return arguments[index]; }
  std::string_view text(size_t index) const { return arguments[index].text(); }
  template <typename T>
  const T& opaque(size_t index) const {
    return static_cast<const T&>(arguments[index].opaque());
  }
  // The last argument, which some overloads lack.
  int64_t IntegerOr(size_t index, int64_t otherwise) const {
    return index < arguments.size() ? arguments[index].integer() : otherwise;
  }
  // The error for arguments of these types.
  Value Mismatch() const;
};

// How a call finds its overload at run time.
enum class Dispatch : uint8_t {
  kByTypes,    // The first whose parameters the arguments fit.
  kUnchecked,  // The implementation takes any values.
  kPattern,    // By types, and the second argument is a regular expression.
  kConversion  // By types, and for a constant it is called once, at compile time.
};

// A row of a library's table.
struct Function {
  // "size(list(A)) int", or with a dot for a method: ".size(list(A)) int". Several names may share the rest.
  // A and B are type parameters, and a name with a dot in it is an opaque type.
  std::string_view signature;
  Value (*run)(const Call& call) = nullptr;
  Cost cost = Cost::kUnit;
  Dispatch dispatch = Dispatch::kByTypes;
  std::string_view
      each;  // With a $ in the signature: the types that it stands for, with spaces between them.
};

using Library = std::span<const Function>;

struct Overload {
  std::string_view name;
  const Function* function;
  size_t variant;
  bool is_method;
  std::vector<const Type*> parameters;
  const Type* result;

  // Of a list, only the first element is looked at.
  bool Accepts(std::span<const Value> arguments) const;
};

}  // namespace schedlab::cel
