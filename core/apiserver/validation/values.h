#pragma once

#include <string_view>

#include "apiserver/validation/common.h"
#include "document/tree.h"

// The rules for single values that scheduling does not read. A link has tokens in their place, so a rule
// takes a well-formed token for a valid value, and an error does not quote what a link would hide. `parent`
// is the key of the nearest map or list above the scalar.
namespace schedlab::apiserver {

// Above every default, which a token must not be taken for.
inline constexpr int64_t kFirstNumberToken = 10'001;
inline constexpr std::string_view kTokenPrefix = "hidden-";

bool IsToken(document::Value scalar);

// False for most keys, whose values need no call of ValidateValue.
bool MayHaveRule(std::string_view key);
void ValidateValue(std::string_view parent, document::Value scalar, const Path& path, FieldErrors& errors);
// Whether it is one of the few words that Kubernetes has for that field, or a slip for one.
bool IsKeywordOf(std::string_view parent, document::Value scalar);

std::vector<std::string> CheckPortName(std::string_view text);
// Of a field that a link keeps.
void ValidatePortOrName(document::Value port, const Path& path, FieldErrors& errors);

}  // namespace schedlab::apiserver
