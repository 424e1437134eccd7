#include "cel/cost.h"

#include <algorithm>
#include <cmath>

#include "cel/text.h"

namespace schedlab::cel {
namespace {

uint64_t SizeOf(Value value, Context& context) {
  switch (value.kind()) {
    case Kind::kString:
      return CountCharacters(value.text());
    case Kind::kBytes:
      return value.text().size();
    case Kind::kList:
      return value.list().size();
    case Kind::kMap:
      return value.map().Keys(context).size();
    case Kind::kOptional:
      return value.optional() != nullptr ? SizeOf(*value.optional(), context) : 1;
    case Kind::kOpaque:
      return value.opaque().size();
    default:
      return 1;
  }
}

bool IsText(Value value) { return value.kind() == Kind::kString || value.kind() == Kind::kBytes; }

uint64_t CostOfScanning(Value value, Context& context) {
  if (!context.Work(1)) return 0;
  if (IsText(value))
    return static_cast<uint64_t>(static_cast<double>(value.text().size()) * kCostOfCharacter);
  const bool is_map = value.kind() == Kind::kMap;
  if (!is_map && value.kind() != Kind::kList) return 1;
  uint64_t cost = 0;
  for (const Value element : is_map ? value.map().Keys(context) : value.list()) {
    if (context.is_cancelled()) break;
    cost += CostOfScanning(element, context);
    if (is_map) cost += CostOfScanning(value.map().Find(element, context).value_or(Value()), context);
  }
  return cost;
}

uint64_t SizeOfJoined(const Call& call) {
  const uint64_t separator = call.arguments.size() > 1 ? CountCharacters(call.text(1)) : 0;
  uint64_t size = 0;
  for (const Value part : call[0].list()) {
    if (!IsText(part) || !call.context.Work(1 + (part.text().size() / 8))) return 1;
    size += CountCharacters(part.text()) + separator;
  }
  return size - std::min(size, separator);
}

uint64_t CostOfMakingList(uint64_t size, double factor = 1) {
  return static_cast<uint64_t>(std::min(static_cast<double>(size) * factor, 0x1p63)) + kListCost + 1;
}

}  // namespace

uint64_t Plus(uint64_t a, uint64_t b) { return __builtin_add_overflow(a, b, &a) ? kUnbounded : a; }

uint64_t Times(uint64_t a, uint64_t b) { return __builtin_mul_overflow(a, b, &a) ? kUnbounded : a; }

uint64_t Scaled(uint64_t size, double factor) {
  const double scaled = std::ceil(static_cast<double>(size) * factor);
  return scaled >= 0x1p64 ? kUnbounded : static_cast<uint64_t>(scaled);
}

uint64_t CostOf(Cost cost, const Call& call) {
  const auto size = [&](size_t index) { return SizeOf(call[index], call.context); };
  const auto count = [&](size_t index) {
    return static_cast<uint64_t>(std::max<int64_t>(call[index].integer(), 0));
  };
  switch (cost) {
    case Cost::kEquals:
      if (call[0].kind() == Kind::kOpaque) return 1;
      [[fallthrough]];
    case Cost::kCompare:
      return CostOfReading(std::min(size(0), size(1)));
    case Cost::kAffix:
    case Cost::kFormat:
    case Cost::kFromBytes:
    case Cost::kParse:
    case Cost::kQuote:
    case Cost::kRewrite:
    case Cost::kToBytes:
      return CostOfReading(size(0));
    case Cost::kParseTwice:
    case Cost::kReplace:
    case Cost::kSplit:
    case Cost::kContainsIp:
      return CostOfReading(2 * size(0));
    case Cost::kContainsIpText:
      return CostOfReading(2 * size(0)) + CostOfReading(size(1));
    case Cost::kContainsCidr:
    case Cost::kContainsCidrText:
      return CostOfReading(2 * size(0)) + CostOfReading(size(0)) + 1 +
             (cost == Cost::kContainsCidrText ? CostOfReading(size(1)) : 0);
    case Cost::kConcatenate:
      return CostOfReading(size(0) + size(1));
    case Cost::kContains:
      return CostOfReading(size(0)) * CostOfReading(size(1));
    case Cost::kInList:
      return size(1);
    case Cost::kFind:
    case Cost::kMatch:
      return CostOfSearching(size(0), size(1));
    case Cost::kValidate:
      return CostOfSearching(size(1), size(0));
    case Cost::kJoin:
      return CostOfReading(2 * SizeOfJoined(call));
    case Cost::kScan:
      return CostOfScanning(call[0], call.context);
    case Cost::kSets:
    case Cost::kSetsTwice:
      return 1 + (size(0) * size(1) * (cost == Cost::kSets ? 1 : 2));
    case Cost::kRange:
      return CostOfMakingList(count(0));
    case Cost::kReverse:
      return CostOfMakingList(size(0));
    case Cost::kSlice:
      return CostOfMakingList(count(1) <= count(2) && count(2) <= size(0) ? count(2) - count(1) : 1);
    case Cost::kFlatten:
      return CostOfMakingList(size(0), call.arguments.size() > 1 ? static_cast<double>(count(1)) : 1);
    case Cost::kDistinct:
    case Cost::kSort:
    case Cost::kSortText: {
      const Value keys = call.arguments.back();
      const uint64_t length = keys.kind() == Kind::kList ? keys.list().size() : 0;
      return CostOfMakingList(length * length,
                              length > 0 && IsText(keys.list()[0]) ? 2 + kCostOfCharacter : 2);
    }
    case Cost::kAuthorize:
      return kAuthorizationCost;
    default:
      return 1;
  }
}

}  // namespace schedlab::cel
