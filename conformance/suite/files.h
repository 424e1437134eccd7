#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suite/fixture.h"

// These throw std::runtime_error for a path that cannot be read.
namespace schedlab::conformance {

std::string ReadFile(const std::string& path);

// The files at any depth whose names have one of these endings, sorted.
std::vector<std::string> ListFiles(const std::string& folder, const std::vector<std::string_view>& endings);

// Each path is a file, or a folder that has at least one. A file is named by its path from the folder's
// own name on.
std::vector<FixtureFile> LoadFixtures(const std::vector<std::string>& paths);

// The folders of a checkout that hold fixtures. An empty `root` is the current folder.
std::vector<std::string> OwnFixtureFolders(const std::string& root);

}  // namespace schedlab::conformance
