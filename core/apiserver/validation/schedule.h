#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace schedlab::apiserver {

// The complaint about a CronJob's schedule, if any. Unlike the server's, it quotes no part of it.
std::vector<std::string> CheckSchedule(std::string_view text);

}  // namespace schedlab::apiserver
