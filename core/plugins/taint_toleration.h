#pragma once

#include "api/taint.h"
#include "framework/remedy.h"

namespace schedlab::plugins {

// The edit that lets the document's pods tolerate this taint.
framework::Change Tolerating(const framework::Document& document, const api::Taint& taint);
// It has no operation if the node's document lacks the taint.
framework::Remedy Untainting(const framework::Document& document, const api::Node& node,
                             const api::Taint& taint, int cost);

}  // namespace schedlab::plugins
