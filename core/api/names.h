#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The syntax of names and labels. Each check returns Kubernetes' complaints: none for a valid text.
namespace schedlab::api {

std::vector<std::string> CheckQualifiedName(std::string_view text);
std::vector<std::string> CheckLabelValue(std::string_view text);
std::vector<std::string> CheckDnsLabel(std::string_view text);
std::vector<std::string> CheckDns1035Label(std::string_view text);
std::vector<std::string> CheckDnsSubdomain(std::string_view text);

std::string ToLower(std::string_view text);
// Characters for a generated name, from Kubernetes' alphabet without vowels. At most 13.
std::string NameSuffix(uint64_t bits, size_t length);

std::string Join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string> Split(std::string_view text, std::string_view separator);

}  // namespace schedlab::api
