#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/diagnostic.h"
#include "document/field.h"
#include "document/tree.h"
#include "suite/json.h"

// What an executor is given. A file in executors/ adds a kind of run:
//
//   Json RunKubelet(Case& test) {
//     const auto limit = test.Get<int64_t>("limit", 110);
//     World world(test);
//     ...
//     return Json::Map({{"admitted", true}});
//   }
//   const Executor kKubeletExecutor("kubelet", RunKubelet);
namespace schedlab::conformance {

// The case itself is wrong, whatever schedlab does. It ends the run.
class BadCase : public std::runtime_error {
 public:
  explicit BadCase(Diagnostics problems)
      : std::runtime_error(problems.front().message), problems_(std::move(problems)) {}
  const Diagnostics& problems() const { return problems_; }

 private:
  Diagnostics problems_;
};

// One case's keys, with the fixture's defaults. A key that the executor has not asked for by the time it
// returns is reported as unknown, so ask for all of them first.
class Case {
 public:
  Case(document::Value own, document::Value defaults, std::string_view release = {})
      : own_(own), defaults_(defaults), release_(release) {}

  // Empty unless its fixture lists releases.
  std::string_view release() const { return release_; }

  // Absent if the case has no such key.
  document::Value operator[](std::string_view key);
  document::Value Require(std::string_view key);

  template <typename T>
  T Get(std::string_view key, T otherwise = {}) {
    return As<T>((*this)[key], std::move(otherwise));
  }
  // Decodes any part of the case strictly. See document/field.h for how to make a T decodable.
  template <typename T>
  T As(document::Value value, T otherwise = {}) const {
    if (!value.is_null()) Read(value, [&](document::Field field) { Decode(field, otherwise); });
    return otherwise;
  }
  // The same with a function, which usually calls field.Read({{"key", target}}).
  void Read(document::Value value, const std::function<void(document::Field)>& decode) const;

  // Throws BadCase, at the place of `at` or, if that is absent, of the case.
  [[noreturn]] void Fail(document::Value at, std::string message) const;

  // A tree for values that the executor makes, which lasts as long as the case.
  document::Tree& NewTree();

  // Throws BadCase if there is a key that nobody has asked for.
  void RefuseUnreadKeys() const;

 private:
  document::Value own_;
  document::Value defaults_;
  std::string_view release_;
  std::set<std::string, std::less<>> asked_;
  std::vector<std::unique_ptr<document::Tree>> trees_;
};

// Defining one at namespace scope registers it.
class Executor {
 public:
  // Returns a map of what happened. It never looks at `expect`.
  using Run = Json (*)(Case&);

  Executor(std::string_view name, Run run) noexcept;
  static const std::map<std::string_view, Run>& All();
};

}  // namespace schedlab::conformance
