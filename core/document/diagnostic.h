#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace schedlab {

enum class Severity : uint8_t { kError, kWarning, kNote };

// "error", "warning" or "note".
std::string_view ToString(Severity severity);

// Lines and columns count from 1; a column is a character. Line 0 means that there is no place to name.
struct Position {
  std::string file;
  int line = 0;
  int column = 0;
};

// Puts `text` in the place of what lies from `start` up to `end`, which are in one file.
struct TextEdit {
  Position start;
  Position end;
  std::string text;
};

// How something that schedlab does not know could change an outcome.
enum class Sway : uint8_t { kNone, kWorse, kBetter, kEither };

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string code;  // Stable, and listed in docs/diagnostics.md.
  std::string message;
  std::string field;  // As Kubernetes writes it: spec.containers[0].resources.limits[cpu].
  Position position;
  size_t subject_size = 0;  // For schedlab's own layers: how much of `message` only names the object.
  // Also for those: the workload or pod whose outcome hangs on this, as ObjectMeta::Title gives it.
  std::string doubted;
  Sway sway = Sway::kNone;
  // Just after a fault that is a part of a value, as in an expression. Otherwise 0.
  int end_line = 0;
  int end_column = 0;
};

using Diagnostics = std::vector<Diagnostic>;

bool HasErrors(const Diagnostics& diagnostics);

}  // namespace schedlab
