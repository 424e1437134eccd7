#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answers/fixes/subject.h"
#include "explain/blockers.h"

// What lies one step behind the scheduler's reason. Each file of this folder knows one kind of cause.
namespace schedlab::fixes {

struct Lead {
  std::vector<RootCause> chain;  // Ends at the object that is wrong. Empty if nothing was found.
  Remedies remedies;             // Each alone would lift it.

  bool empty() const { return chain.empty(); }
  // `field` is where the object has the fault.
  void Add(const api::ObjectMeta& object, std::string_view field, std::string text,
           std::string_view quote = {});
};

// One rule, and like nodes that it keeps the pod off.
struct Obstacle {
  const Patient& patient;
  const framework::Cycle& cycle;
  const explain::Rule& rule;
  const std::vector<NodeId>& blocked;

  const cluster::NodeTable& nodes() const { return cycle.nodes(); }
  // A replica of the same template that runs on the node, which the rule must once have let in.
  std::optional<PodId> TwinOn(NodeId node) const;
};

// lead.cc
Lead Investigate(const Obstacle& obstacle);
// Of a waiting pod: its own causes, and those of nodes on which it would fit if they were mended.
std::vector<RootCause> RootCausesOf(const Patient& patient, const framework::Cycle& cycle,
                                    const explain::Blockers& blockers);
// Those that are in the pod's template or its claims, and not in a node.
std::vector<Lead> InvestigatePod(const Patient& patient);
// The reason and the message of a condition, or an empty text.
std::string QuoteCondition(const api::ObjectMeta& object, std::string_view type);
// The same for what a pod's status says of why it is not ready.
std::string QuoteTrouble(const api::Pod& pod);
// "a, b and c" for the nodes' names.
std::string NamesOf(const cluster::NodeTable& table, const std::vector<NodeId>& nodes);
// The documents of the first few of the nodes, each once, and each with one of its nodes.
std::vector<std::pair<Document, NodeId>> DocumentsOf(const Obstacle& obstacle,
                                                     const std::vector<NodeId>& nodes);

// These take the rule of their name.
Lead InvestigateTaint(const Obstacle& obstacle);
Lead InvestigateLabels(const Obstacle& obstacle);
Lead InvestigateResource(const Obstacle& obstacle);
Lead InvestigateDevices(const Obstacle& obstacle);
Lead InvestigatePodLimit(const Obstacle& obstacle);
// resources.cc. Whether the node looks as if it had what a device plugin would advertise as this resource.
bool ShowsHardware(const api::Node& node, std::string_view resource);

// zones.cc. For a rule that asks for a zone, or for a node, that the cluster does not have.
Lead InvestigateLostPlace(const Obstacle& obstacle);
// volumes.cc
Lead InvestigateClaims(const Patient& patient);
// revisions.cc. The first is for a pod of an old template that nothing replaces, and the second for one of a
// new.
Lead InvestigateOldRevision(const Patient& patient);
Lead InvestigateNewRevision(const Patient& patient);
Remedy DeletingPod(const Patient& patient);
// priority.cc
Lead InvestigatePreemptionPolicy(const Patient& patient);
// Whether it only holds room for others.
bool IsPlaceholder(const api::Pod& pod);
// budgets.cc. For a pod that a drain could not evict. `waiting` gets the pods for whose place its budget
// waits.
Lead InvestigateBudget(const Patient& kept, std::vector<PodId>& waiting);
// refusals.cc. For a pod, or the template of a workload, that the API server does not take.
Lead InvestigateRefusal(const Subject& subject, const api::Pod& written, const api::Workload* workload);

}  // namespace schedlab::fixes
