#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "answers/question.h"
#include "schedlab.h"
#include "share/link.h"

// A scenario made fit for others to see. docs/sharing.md lists what is hidden.
namespace schedlab {

enum class Hide : uint8_t { kNothing, kSecrets, kSecretsAndNames };

struct ShareOptions {
  Hide hide = Hide::kSecrets;
  std::string selected_pod;  // NAMESPACE/NAME
  // As ExplainPod takes it. If given, only what that pod's explanation needs is shared, and it is the one
  // selected.
  std::string only;
};

struct Hidden {
  size_t secrets = 0;     // Objects of the kind Secret, left out.
  size_t objects = 0;     // Others that scheduling does not read, left out.
  size_t unreadable = 0;  // Documents with a syntax error, left out.
  size_t values = 0;      // Distinct values that became tokens.
  size_t names = 0;       // Distinct words of names that were replaced.
  bool comments = false;
  bool folders = false;  // In the names of files.
  size_t columns = 0;    // Of traces, which no Load maps, left out.
};

struct Share {
  SharedScenario scenario;
  Hidden hidden;
  Result result;  // Of `scenario`.
  // How that differs from the result of the run that was shared, in sentences that use its names.
  std::vector<std::string> differences;
  std::string cut;          // With `only`: how much is left, in words.
  Diagnostics diagnostics;  // An error if there is no such pod, and then all else is empty.
};

// The run's files as they are, with the release and the seed that it has settled on.
SharedScenario ScenarioOf(const Run& run);

// The options with which a link of it would run.
RunOptions SharedOptionsOf(const Run& run);

// Hides the run's files, and runs both forms to the end. Names may differ between the two, and nothing else
// that was decided.
std::optional<Share> MakeShare(Run run, const ShareOptions& options, const OnProgress& on_progress = {});

// "2 Secrets left out, 14 values replaced". Empty if nothing was hidden.
std::string ToString(const Hidden& hidden);

}  // namespace schedlab
