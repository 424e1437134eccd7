#pragma once

#include <string>

#include "result/result.h"

namespace schedlab {

namespace document {
class Encoder;
}

// One line, without a newline at its end.
std::string ToJson(const Result& result);
std::string ToJson(const PodResult& pod);
std::string ToJson(const std::vector<NodeExplanation>& nodes);
std::string ToJson(const std::vector<Event>& events);
std::string ToJson(const ClusterState& state);

// For schedlab's own layers: see document/encoder.h.
void Encode(document::Encoder& out, const Result& result);
void Encode(document::Encoder& out, const PodResult& pod);
void Encode(document::Encoder& out, const NodeExplanation& node);
void Encode(document::Encoder& out, const ClusterState& state);

}  // namespace schedlab
