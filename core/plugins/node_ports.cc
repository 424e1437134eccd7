#include <fmt/format.h>

#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kPortTaken{Code::kUnschedulable,
                            "node(s) didn't have free ports for the requested pod ports"};

struct Clash {
  const cluster::HostPort* port = nullptr;
  const api::Pod* holder = nullptr;
};

Clash FindClash(const Cycle& cycle, NodeId node) {
  for (const PodId id : cycle.cluster().PodsOn(node)) {
    const cluster::PodInfo& other = cycle.cluster().pods()[id];
    for (const cluster::HostPort& taken : other.host_ports) {
      for (const cluster::HostPort& wanted : cycle.info().host_ports) {
        if (wanted.Conflicts(taken)) return {&taken, other.pod.get()};
      }
    }
  }
  return {};
}

class NodePorts : public Plugin, public PreFilterPlugin, public FilterPlugin {
 public:
  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    prepared_.Write(cycle);
    return cycle.info().host_ports.empty() ? Status::Skip() : Status();
  }

  Reads FilterReads() const override { return Reads::kPodsOnNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (prepared_.Read(cycle) == nullptr) {
      nodes.JudgeAll(MissingState("reading", "PreFilterNodePorts"));
      return;
    }
    nodes.RejectIf([&](NodeId node) { return FindClash(cycle, node).port != nullptr; }, kPortTaken,
                   [&](NodeId node) {
                     const auto [port, holder] = FindClash(cycle, node);
                     return fmt::format("{}:{}/{} is held by {}", port->ip, port->port, port->protocol,
                                        holder->metadata.Key());
                   });
  }

 private:
  CycleState<std::monostate> prepared_;
};

}  // namespace

extern const PluginDescriptor kNodePorts = {
    "NodePorts", "Rejects nodes where another pod holds one of the pod's host ports.", Class<NodePorts>};

}  // namespace schedlab::plugins
