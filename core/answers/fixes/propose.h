#pragma once

#include <string>
#include <vector>

#include "answers/fixes/subject.h"

namespace schedlab::fixes {

// Sets of remedies, each of which lifts all that is known to keep the pod off some node.
std::vector<Remedies> Propose(const Patient& patient);

// How a new node is to differ from its model, besides being large enough.
struct NodeWish {
  bool in_new_zone = false;
  api::StringMap labels;  // Those of a zone.
};

// Parts of that. See add_nodes.cc.
void AddNodes(const Patient& patient, const framework::Cycle& cycle, NodeId like, const NodeWish& wish,
              Remedies& out);
void RaiseMaximums(const Patient& patient, Remedies& out);
void GrowEmptyPools(const Patient& patient, Remedies& out);

}  // namespace schedlab::fixes
