#pragma once

#include <string>

#include "document/diagnostic.h"

namespace schedlab {

// Puts `text` in the place of what lies from `start` up to `end`, which are in one file.
struct TextEdit {
  Position start;
  Position end;
  std::string text;
};

}  // namespace schedlab
