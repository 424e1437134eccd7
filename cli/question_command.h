#pragma once

#include <optional>
#include <string>
#include <utility>

#include "api/dump_report.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "simulation/input.h"

namespace schedlab::cli {

// A command that finishes one run, asks a question of it, and prints the answer.
class QuestionCommand : public Command {
 public:
  Usage Declare() final {
    Usage usage = Describe();
    input_.DeclareFiles(usage);
    DeclareQuestion(usage);
    output_.Declare(usage);
    input_.DeclareScheduling(usage);
    return usage;
  }

 protected:
  // Its name, summary and examples.
  virtual Usage Describe() const = 0;
  virtual void DeclareQuestion(Usage& usage) = 0;

  // `ask` is the library's function, and `activity` what its progress is called. Returns the exit status.
  int Answer(auto ask, const auto& question, std::string activity, auto to_text) {
    Diagnostics unreadable;
    Run& run = run_.emplace(input_.Start(unreadable));
    if (const auto& report = run.input().settings.dump_report; report && report->Lacks("Node")) {
      unreadable.push_back(
          {.code = "left-out", .message = "this question needs the nodes, which this user may not list"});
      return output_.Print(unreadable, "");
    }
    Finish(run);
    auto answer = *ask(run, question, ProgressLine(std::move(activity)).Callback());
    return output_.Print(answer, unreadable, to_text);
  }

 private:
  Input input_;
  Output output_;
  std::optional<Run> run_;  // A member, which the process leaves to the system.
};

}  // namespace schedlab::cli
