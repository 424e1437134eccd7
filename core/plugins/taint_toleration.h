#pragma once

#include "api/taint.h"
#include "framework/remedy.h"

namespace schedlab::plugins {

// The edit that lets the document's pods tolerate this taint.
framework::Change Tolerating(const framework::Document& document, const api::Taint& taint);

}  // namespace schedlab::plugins
