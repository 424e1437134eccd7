#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "document/editing/edited_text.h"
#include "document/tree.h"

namespace schedlab::editing {

// One change to one object.
struct Operation {
  enum class Kind : uint8_t {
    kSet,       // Makes the maps above the field, if they are missing.
    kAppend,    // To a list; likewise.
    kRemove,    // And with it, each map or list that would be left empty.
    kAddAfter,  // A new object, as the next document or the next item of the list. It takes no path.
  };

  Kind kind;
  document::Value object;  // As it was read, before any edit.
  std::string path;        // Such as spec.containers[name=app].ports[0] or metadata.labels[a.b/c].
  std::string value;       // In flow-style YAML.
  // How many levels of the value are written in block style, where that is the text's. The rest go in
  // brackets.
  uint8_t block_levels = UINT8_MAX;
};

// Edits the text of the operation's object, in the style that it has, and keeps every comment. What comes
// from an alias or a merge key is written out before it is changed. Returns the same change as an entry of
// a JSON patch (empty for kAddAfter), or nothing if it cannot be made.
std::optional<std::string> Apply(const Operation& operation, EditedText& text);

}  // namespace schedlab::editing
