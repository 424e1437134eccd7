#pragma once

#include "document/editing/text_edit.h"

namespace schedlab::answers {

// The members of a TextEdit, for a StructWriter.
template <typename Writer>
void PutEdit(const TextEdit& edit, Writer& out) {
  out.PutPosition(edit.start);
  out.Put("endLine", edit.end.line);
  out.Put("endColumn", edit.end.column);
  out.Put("text", edit.text);
}

}  // namespace schedlab::answers
