#pragma once

#include <cstdint>
#include <string>

#include "document/tree.h"

namespace schedlab::share {

enum class Syntax : uint8_t { kYaml, kJson, kJsonLine };

// Text that parses to the same documents, with their nulls and repeated keys. In YAML, a map or list that
// stood on one line does so again. yaml-cpp's emitter knows neither that nor kubectl's scalars, and would add
// much to the WebAssembly module.
std::string WriteText(document::Value documents, Syntax syntax);

}  // namespace schedlab::share
