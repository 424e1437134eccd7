#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/characters.h"
#include "cli/command.h"
#include "document/diagnostic.h"

namespace schedlab::cli {

// One line, as a compiler would write it.
std::string ToText(const Diagnostic& diagnostic);

// The same data as block-style YAML, with a newline at its end.
std::string JsonToYaml(std::string json);

// To standard output. Returns false, and says why, if it cannot be written.
bool PrintMore(std::string_view text);

// The -o option, and the printing of an answer.
struct Output {
  std::string format = "table";

  // `wide` is the table with nothing folded or left out.
  void Declare(Usage& usage, std::vector<std::string> formats = {"table", "wide", "json", "yaml"});
  bool is_data() const { return format == "json" || format == "yaml"; }
  bool wide() const { return format == "wide"; }

  // Prints the diagnostics on standard error and `text` on standard output. Returns the exit status: 0, or
  // kExitRefused after an error.
  int Print(const Diagnostics& diagnostics, std::string_view text) const;

  // Prints an answer that has `diagnostics` and a ToJson, after putting `earlier` ones before its own.
  // `to_text(answer, wide)` gives the table.
  template <typename Answer, typename ToTable>
  int Print(Answer& answer, const Diagnostics& earlier, ToTable to_text) const {
    answer.diagnostics.insert(answer.diagnostics.begin(), earlier.begin(), earlier.end());
    if (!is_data()) return Print(answer.diagnostics, to_text(answer, wide()));
    return Print(answer.diagnostics, AsData(ToJson(answer)));
  }

  // In the format, which is JSON or YAML.
  std::string AsData(std::string json) const;
};

}  // namespace schedlab::cli
