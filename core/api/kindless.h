#pragma once

#include <memory>

#include "document/tree.h"

// Exports whose objects do not say their kinds: kube-scheduler-simulator's, where the keys tell, and support
// archives, where the names of folders and files do.
namespace schedlab::api {

// Whether it is the whole of an export of the simulator.
bool IsSimulatorExport(document::Value document);

// The file's objects with their apiVersion and kind, at their places. Null if it is no such export.
std::shared_ptr<const document::Tree> WithKinds(const std::shared_ptr<const document::Tree>& file);

}  // namespace schedlab::api
