#pragma once

#include <string>

// The files that follow from the core's descriptions. Each function gives a text without its notice.
namespace schedlab::generate {

// These two throw if a kind's description names a field that Kubernetes lacks.
std::string KindsPage();
std::string KindsInTypeScript();

// The feature gates that are modelled, by release.
std::string GatesTable();

// The types of all answers and questions.
std::string AnswersInTypeScript();

}  // namespace schedlab::generate
