#include "suite/case.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

namespace schedlab::conformance {
namespace {

using document::Value;

std::map<std::string_view, Executor::Run>& Executors() {
  static std::map<std::string_view, Executor::Run> executors;
  return executors;
}

}  // namespace

Value Case::operator[](std::string_view key) {
  asked_.emplace(key);
  return own_[key].exists() ? own_[key] : defaults_[key];
}

Value Case::Require(std::string_view key) {
  const Value value = (*this)[key];
  if (value.is_null()) Fail(value, fmt::format("the case needs `{}`", key));
  return value;
}

void Case::Read(Value value, const std::function<void(document::Field)>& decode) const {
  Diagnostics problems;
  document::Decoding decoding{
      .root = value, .subject = std::string(value.key()), .diagnostics = problems, .strict = true};
  decode({value, decoding});
  if (!problems.empty()) throw BadCase(std::move(problems));
}

void Case::Fail(Value at, std::string message) const {
  throw BadCase({{.message = std::move(message), .position = (at.exists() ? at : own_).position()}});
}

document::Tree& Case::NewTree() { return *trees_.emplace_back(std::make_unique<document::Tree>()); }

void Case::RefuseUnreadKeys() const {
  const std::vector<std::string_view> known(asked_.begin(), asked_.end());
  for (const Value map : {own_, defaults_}) {
    for (const Value member : map) {
      if (map[member.key()] != member)
        Fail(map[member.key()], fmt::format("{}: duplicate key", member.key()));
      if (asked_.contains(member.key())) continue;
      const std::string_view meant = document::Closest(member.key(), known);
      Fail(member, fmt::format("{}: unknown key{}", member.key(),
                               meant.empty() ? "" : fmt::format("; did you mean \"{}\"?", meant)));
    }
  }
}

Executor::Executor(std::string_view name, Run run) noexcept {
  if (Executors().emplace(name, run).second) return;
  std::fprintf(stderr, "two executors are named %.*s\n", static_cast<int>(name.size()), name.data());
  std::abort();
}

const std::map<std::string_view, Executor::Run>& Executor::All() { return Executors(); }

}  // namespace schedlab::conformance
