#pragma once

#include <optional>
#include <span>

#include "api/manifest.h"
#include "document/editing/edited_text.h"

namespace schedlab::fixes {

// What reading `text` would give, from reading only the objects of a JSON dump that were edited, or had
// others added after them. The places in it are of no use. Nothing if only reading all of it can tell.
std::optional<api::Manifest> RereadEdited(const api::Manifest& dump, const editing::EditedText& text,
                                          std::span<const document::Value> edited);

// A text in which these objects of the file can be edited. Of a dump in JSON it has little more than those.
editing::EditedText TextAround(const api::Manifest& file, std::span<const document::Value> objects);

}  // namespace schedlab::fixes
