#pragma once

#include "plugins/plugins.h"

// What the explanations and fixes of several plugins share.
namespace schedlab::plugins {

// "zone=a", or "no zone label".
std::string LabelOf(const api::Node& node, const std::string& key);
// "zones" for the zone label.
std::string DomainsOf(const std::string& key);
std::string DescribeTerms(const api::NodeSelector& selector);

// The key of one of the node's labels that `key` is a slip for, if no node has `key` itself.
std::string MeantKey(const Complaint& complaint, const std::string& key);
// Moves required terms of an affinity, from `first` up to `end`, among the preferred ones.
std::vector<Operation> MakePreferred(const Document& document, std::string_view kind, size_t first,
                                     size_t end);

// Whether a taint with this key tells that its node is broken, not ready yet or on its way out.
bool IsConditionTaint(std::string_view key);
// Adds nothing to `change` if the node's document does not have the taint.
void RemoveTaint(const Document& document, const std::string& taint, Change& change);
// Sets a label in the document of a node or of a NodePool.
Operation SetLabel(const Document& document, const std::string& key, const std::string& value);
// The same as a remedy, with its command.
Remedy Labelling(const Document& document, const api::Node& node, const std::string& key,
                 const std::string& value, int cost);
// NodeUnschedulable's finding, which is also that of the taint that stands for a cordon.
void ExplainCordon(Inquiry& inquiry);

inline constexpr std::string_view kRequired = "requiredDuringSchedulingIgnoredDuringExecution";

}  // namespace schedlab::plugins
