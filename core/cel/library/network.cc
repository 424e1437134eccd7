// IP addresses, and ranges of them.
#include <fmt/format.h>

#include <algorithm>

#include "cel/library/library.h"
#include "cel/text.h"
#include "document/go_notation.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

__extension__ using Uint128 = unsigned __int128;

std::optional<uint64_t> ParseWithoutLeadingZero(std::string_view text, uint64_t most) {
  const auto number = text.size() > 1 && text[0] == '0' ? std::nullopt : ParseUint(text);
  return number && *number <= most ? number : std::nullopt;
}

std::optional<uint32_t> ParseIpv4(std::string_view text) {
  if (std::ranges::count(text, '.') != 3) return std::nullopt;
  uint32_t bits = 0;
  for (int i = 0; i < 4; ++i) {
    const auto octet = ParseWithoutLeadingZero(document::Take(text, '.'), 255);
    if (!octet) return std::nullopt;
    bits = (bits << 8) | *octet;
  }
  return bits;
}

// One side of a `::`. It gives how many bits it has added.
std::optional<int> ParseGroups(std::string_view text, bool is_last, Uint128& bits) {
  if (text.ends_with(':')) return std::nullopt;
  int width = 0;
  while (!text.empty() && width <= 128) {
    const std::string_view group = document::Take(text, ':');
    const auto dotted = is_last && text.empty() ? ParseIpv4(group) : std::nullopt;
    const auto number = group.size() <= 4 ? ParseUint(group, 16) : std::nullopt;
    if (!dotted && !number) return std::nullopt;
    bits = dotted ? (bits << 32) | *dotted : (bits << 16) | *number;
    width += dotted ? 32 : 16;
  }
  return width;
}

std::optional<Uint128> ParseIpv6(std::string_view text) {
  const size_t gap = text.find("::");
  Uint128 head = 0;
  Uint128 tail = 0;
  const auto head_width = ParseGroups(text.substr(0, gap), gap == text.npos, head);
  if (gap == text.npos) return head_width == 128 ? std::optional(head) : std::nullopt;
  const auto tail_width = ParseGroups(text.substr(gap + 2), true, tail);
  if (!head_width || !tail_width || *head_width + *tail_width >= 128) return std::nullopt;
  return *head_width == 0 ? tail : (head << (128 - *head_width)) | tail;
}

// An address, or with a prefix a range.
struct Address final : Opaque {
  // Kubernetes takes neither a zone nor an IPv4 address in the form of IPv6.
  bool Parse(std::string_view text, bool is_range) {
    const std::string_view address = is_range ? text.substr(0, text.rfind('/')) : text;
    const auto narrow = ParseIpv4(address);
    const auto wide = ParseIpv6(address);
    if (!narrow && (!wide || (*wide >> 32) == 0xFFFF)) return false;
    width = narrow ? 32 : 128;
    bits = narrow ? Uint128{*narrow} << 96 : *wide;
    if (!is_range) return true;
    if (address.size() < text.size())
      prefix = ParseWithoutLeadingZero(text.substr(address.size() + 1), width);
    return prefix.has_value();
  }

  Uint128 Masked(uint64_t length) const { return length == 0 ? 0 : bits >> (128 - length) << (128 - length); }
  uint32_t Group(int index) const { return static_cast<uint32_t>(bits >> (112 - (16 * index))) & 0xFFFF; }

  // The longest run of two zero groups or more is left out; of equals, the first.
  std::string WriteIpv6() const {
    int gap = 8;
    int longest = 1;
    for (int i = 0, run = 0; i < 8; ++i) {
      run = Group(i) == 0 ? run + 1 : 0;
      if (run > longest) gap = i + 1 - (longest = run);
    }
    std::string text;
    for (int i = 0; i < 8; i += i == gap ? longest : 1) {
      text +=
          i == gap ? "::" : fmt::format("{}{:x}", text.empty() || text.ends_with(':') ? "" : ":", Group(i));
    }
    return text;
  }

  std::string_view type_name() const override { return prefix ? kCidrType.name : kIpType.name; }
  std::string ToString() const override {
    const std::string address = width == 128 ? WriteIpv6()
                                             : fmt::format("{}.{}.{}.{}", Group(0) >> 8, Group(0) & 0xFF,
                                                           Group(1) >> 8, Group(1) & 0xFF);
    return prefix ? fmt::format("{}/{}", address, *prefix) : address;
  }
  uint64_t size() const override { return (prefix.value_or(width) + 7) / 8; }

  Uint128 bits = 0;  // IPv4 has the highest.
  uint64_t width = 0;
  std::optional<uint64_t> prefix;
};

Value Keep(const Address& address, const Call& call) {
  return Value::Of(call.context.arena().Make<Address>(address));
}

Value ParseAddress(std::string_view text, bool is_range, const Call& call) {
  if (Address address; address.Parse(text, is_range)) return Keep(address, call);
  return call.context.Fail(fmt::format("{} {} parse error during conversion from string",
                                       is_range ? "network address" : "IP Address", document::Quote(text)));
}

Value ToAddress(const Call& call) { return ParseAddress(call.text(0), call.name == "cidr", call); }

Value IsAddress(const Call& call) { return Value::Bool(Address().Parse(call.text(0), call.variant == 1)); }

Value IsCanonical(const Call& call) {
  const Value address = ToAddress(call);
  return address.is_error() ? address : Value::Bool(address.opaque().ToString() == call.text(0));
}

Value IsOfClass(const Call& call) {
  const auto& address = call.opaque<Address>(0);
  const uint32_t first = address.Group(0);
  const bool is_four = address.width == 32;
  const bool is_loopback = is_four ? first >> 8 == 127 : address.bits == 1;
  const bool is_link_local = is_four ? first == 0xA9FE : first >> 6 == 0xFE80 >> 6;
  const bool is_multicast = is_four ? first >> 12 == 0xE : first >> 8 == 0xFF;
  const bool is_broadcast = is_four && first == 0xFFFF && address.Group(1) == 0xFFFF;
  const std::array answers = {
      address.bits == 0, is_loopback, is_link_local,
      is_four ? first == 0xE000 && address.Group(1) >> 8 == 0 : (first & 0xFF0F) == 0xFF02,
      address.bits != 0 && !is_loopback && !is_link_local && !is_multicast && !is_broadcast};
  return Value::Bool(answers[call.variant]);
}

Value RangeContains(const Call& call) {
  const Value inner = call[1].kind() == Kind::kString
                          ? ParseAddress(call.text(1), call.name == "containsCIDR", call)
                          : call[1];
  if (inner.is_error()) return inner;
  const auto& range = call.opaque<Address>(0);
  const auto& other = static_cast<const Address&>(inner.opaque());
  return Value::Bool(range.width == other.width && *range.prefix <= other.prefix.value_or(other.width) &&
                     range.Masked(*range.prefix) == other.Masked(*range.prefix));
}

Value AddressOfRange(const Call& call) {
  Address address = call.opaque<Address>(0);
  address.prefix.reset();
  return Keep(address, call);
}

Value MaskedRange(const Call& call) {
  Address range = call.opaque<Address>(0);
  range.bits = range.Masked(*range.prefix);
  return Keep(range, call);
}

constexpr auto kNetworkFunctions = std::to_array<Function>({
    {"ip(string) net.IP", ToAddress, Cost::kParse},
    {"cidr(string) net.CIDR", ToAddress, Cost::kParse},
    {"isIP isCIDR(string) bool", IsAddress, Cost::kParse},
    {"ip.isCanonical(string) bool", IsCanonical, Cost::kParseTwice},
    {".family(net.IP) int",
     [](const Call& call) { return Value::Int(call.opaque<Address>(0).width == 32 ? 4 : 6); }},
    {".isUnspecified isLoopback isLinkLocalUnicast isLinkLocalMulticast isGlobalUnicast(net.IP) bool",
     IsOfClass},
    {".containsIP(net.CIDR, string) bool", RangeContains, Cost::kContainsIpText},
    {".containsIP(net.CIDR, net.IP) bool", RangeContains, Cost::kContainsIp},
    {".containsCIDR(net.CIDR, string) bool", RangeContains, Cost::kContainsCidrText},
    {".containsCIDR(net.CIDR, net.CIDR) bool", RangeContains, Cost::kContainsCidr},
    {".ip(net.CIDR) net.IP", AddressOfRange},
    {".masked(net.CIDR) net.CIDR", MaskedRange},
    {".prefixLength(net.CIDR) int",
     [](const Call& call) { return Value::Int(static_cast<int64_t>(*call.opaque<Address>(0).prefix)); }},
});

}  // namespace

bool IsIpv6(std::string_view text) { return ParseIpv6(text).has_value(); }

Library NetworkLibrary() { return kNetworkFunctions; }

}  // namespace schedlab::cel
