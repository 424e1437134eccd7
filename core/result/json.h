#pragma once

#include <string>

#include <string_view>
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
void Encode(document::Encoder& out, const PoolResult& pool);
void Encode(document::Encoder& out, const ExpressionValue& shown);
void Encode(document::Encoder& out, const NodeExplanation& node);
void Encode(document::Encoder& out, const ClusterState& state);

// "3 nodes added and 1 removed (general +3, spot -1): 1.01 more an hour". Empty if no node came or went.
std::string DescribeNodeChanges(const std::vector<PoolResult>& pools);
// Of all their nodes for one hour. Nothing if no pool has a price, or one has nodes and no price.
std::optional<double> CostOf(const std::vector<PoolResult>& pools);
// To the cent, or to three places below 10.
std::string FormatCost(double amount);

// A summary for an issue, in GitHub's Markdown. Long lists are cut short, and say so. Text from the input
// stands in code spans, where it can neither format, link nor mention anyone. The link to the scenario is
// left out if an issue could not hold it.
std::string ToMarkdown(const Result& result, std::string_view link = {});

}  // namespace schedlab
