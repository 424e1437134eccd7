#pragma once

#include <string>
#include <string_view>

#include "document/tree.h"

// What the values of the fields that schedlab reads look like. One that lacks its field's form may be
// anything, such as a password on the wrong line, so a link hides it and schedlab's own messages do not quote
// it.
namespace schedlab::api {

// Each passes an empty text.
using Form = bool (*)(std::string_view);

bool IsName(std::string_view text);
bool IsNamespacedName(std::string_view text);  // [NAMESPACE/]NAME
bool IsLabelKey(std::string_view text);        // Also of a resource.
bool IsLabelValue(std::string_view text);      // Or a name, as in matchFields.
bool IsWord(std::string_view text);            // As a kind is.
bool IsApiVersion(std::string_view text);
bool IsPluginName(std::string_view text);
bool IsVersion(std::string_view text);
bool IsReference(std::string_view text);      // KIND/NAME
bool IsTaint(std::string_view text);          // KEY[=VALUE][:EFFECT]
bool IsAttributeName(std::string_view text);  // Of a device: [DOMAIN/]IDENTIFIER
bool IsPoolName(std::string_view text);
bool IsColumnName(std::string_view text);  // Of a table.
// These two pass a slip as well: 1GB, noschedule.
bool IsLikeQuantity(std::string_view text);
bool IsLikeKeyword(std::string_view text);

// By its name in ReadFields. Null for a name that stands for more than a test.
Form FindForm(std::string_view name);

inline constexpr std::string_view kHidden = "<hidden>";

// For a message: the text, or kHidden if it lacks the form.
std::string Mention(std::string_view text, Form form = IsName);

// The same for the name of an object that has not been decoded.
std::string MentionName(document::Value object);

// With kHidden for each URL in it, and for each word that has a password or a query as URLs do.
std::string WithoutAddresses(std::string_view message);

// The URL with `***` for its user, password and query.
std::string WithoutCredentials(std::string_view url);

}  // namespace schedlab::api
