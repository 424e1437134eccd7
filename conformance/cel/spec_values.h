#pragma once

#include <string>

#include "cel/context.h"
#include "document/tree.h"

// The types and values of the CEL specification's cases, which are protobuf messages in JSON.
namespace schedlab::cel_cases {

// These two live in the context.
const cel::Type* ReadType(document::Value type, cel::Context& context);
cel::Value ReadValue(document::Value value, cel::Context& context);

// Unlike CEL's ==, it tells 1 from 1u and 0.0 from -0.0, and takes NaN for NaN.
bool IsIdentical(cel::Value a, cel::Value b, cel::Context& context);

}  // namespace schedlab::cel_cases
