#pragma once

#include <string>

#include "answers/waiting.h"

namespace schedlab::cli {

std::string WaitingToText(const Waiting& waiting, bool wide);

}  // namespace schedlab::cli
