#pragma once

#include "cel/function.h"

// The tables of functions, one for each file of this folder.
namespace schedlab::cel {

inline constexpr Type kQuantityType{Kind::kOpaque, "kubernetes.Quantity"};
inline constexpr Type kSemverType{Kind::kOpaque, "kubernetes.Semver"};
inline constexpr Type kUrlType{Kind::kOpaque, "kubernetes.URL"};
inline constexpr Type kFormatType{Kind::kOpaque, "kubernetes.NamedFormat"};
inline constexpr Type kIpType{Kind::kOpaque, "net.IP"};
inline constexpr Type kCidrType{Kind::kOpaque, "net.CIDR"};

Library AuthorizerLibrary();
Library ConversionLibrary();
Library ListLibrary();
Library ListRearrangingLibrary();
Library NetworkLibrary();
Library OperatorLibrary();
Library OptionalLibrary();
Library PatternLibrary();
Library QuantityLibrary();
Library SemverLibrary();
Library StringLibrary();
Library TimeLibrary();
Library UrlLibrary();

// As the operator +.
Value Add(const Call& call);

// As quantity(text) and semver(text). The text must outlive the value. A quantity serves one evaluation,
// which may change it.
Value MakeQuantity(std::string_view text, Context& context);
Value MakeSemver(std::string_view text, Context& context);

bool IsIpv6(std::string_view text);
// Go's complaint about an absolute URL or path; empty if it has none.
std::string CheckRequestUri(std::string_view text);

}  // namespace schedlab::cel
