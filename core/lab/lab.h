#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "answers/question.h"
#include "lab/report.h"
#include "schedlab.h"

namespace schedlab {

struct LabPolicyFiles {
  std::string name;
  Workspace files;  // They are added to the input.
};

// Each member that is given takes the place of the Experiment's.
struct LabQuestion {
  std::optional<uint32_t> seeds;
  std::string group_by;
  std::string sweep;  // KIND/NAME:FIELD=VALUE,VALUE
  std::vector<LabPolicyFiles> policies;
};

// Plays the workspace's Loads under each policy and seed. Bad input is reported in the report.
class Lab {
 public:
  Lab(const Workspace& workspace, const RunOptions& options, const LabQuestion& question = {});
  Lab(Lab&& other) noexcept;
  ~Lab();

  // Goes on for at most this many scheduling attempts and moves of the clock.
  LabProgress Advance(size_t steps);
  // Plays all that is left, with the same result however `for_each` shares it out. `on_progress` is called
  // from those threads, in thousandths of the whole. After it has cancelled, the report has what was
  // finished.
  void Finish(const ForEach& for_each = OneByOne, const OnProgress& on_progress = {});

  LabReport Report() const;
  // A run of one variant and seed that has ended at that second, for any question about that moment. It is
  // played anew and forgets nothing. Nothing if there is no such variant, or if it was cancelled.
  std::optional<Run> At(size_t variant, uint32_t seed, int64_t time,
                        const OnProgress& on_progress = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace schedlab
