#include <variant>

#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kPortTaken{Code::kUnschedulable,
                            "node(s) didn't have free ports for the requested pod ports", Ground::kHostPort};

struct Clash {
  const cluster::HostPort* port = nullptr;
  const api::Pod* holder = nullptr;
};

Clash FindClash(const Cycle& cycle, NodeId node, std::span<const cluster::HostPort> ports) {
  for (const PodId id : cycle.cluster().PodsOn(node)) {
    const cluster::PodInfo& other = cycle.cluster().pods()[id];
    for (const cluster::HostPort& taken : other.host_ports) {
      for (const cluster::HostPort& wanted : ports) {
        if (wanted.Conflicts(taken)) return {&taken, other.pod.get()};
      }
    }
  }
  return {};
}

// Its path in the pod's spec.
std::string FieldOfPort(const api::PodSpec& spec, const cluster::HostPort& port) {
  for (const bool init : {false, true}) {
    const std::vector<api::Container>& containers = init ? spec.init_containers : spec.containers;
    for (size_t i = 0; i < containers.size(); ++i) {
      const auto& ports = containers[i].ports;
      const auto found = std::ranges::find_if(ports, [&](const api::ContainerPort& one) {
        return one.host_port == port.port && (one.protocol.empty() ? "TCP" : one.protocol) == port.protocol;
      });
      if (found == ports.end() || (init && !containers[i].IsSidecar())) continue;
      return fmt::format("{}[{}].ports[{}].hostPort", init ? "initContainers" : "containers", i,
                         found - ports.begin());
    }
  }
  return {};
}

void DescribePort(const cluster::PodInfo& info, const cluster::HostPort& wanted, Finding& finding) {
  const api::Pod& pod = *info.pod;
  const std::string field = FieldOfPort(*pod.spec, wanted);
  finding.title = "Host port";
  finding.predicate = Predicate::Of("has", "have", fmt::format("host port {} in use", wanted.port));
  finding.Locate(pod.metadata, "spec." + field);
  finding.new_node = Finding::NewNode::kPasses;
  if (pod.spec->host_network) return;
  const bool ambiguous = std::ranges::count(info.host_ports, wanted.port, &cluster::HostPort::port) > 1;
  const std::string port = ambiguous ? finding.key : std::to_string(wanted.port);
  finding.fixes = [field, port](Complaint& complaint) {
    const Document& owner = complaint.document;
    Remedy& remedy =
        complaint.Offer("hostPort", cost::kGiveUp,
                        {fmt::format("Remove hostPort {} from {}", port, owner.name), {owner.Remove(field)}});
    remedy.risk = "It can then no longer be reached on that port of its node.";
  };
}

class NodePorts : public Plugin, public PreFilterPlugin, public FilterPlugin, public ExplainingPlugin {
 public:
  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    prepared_.Write(cycle);
    return cycle.info().host_ports.empty() ? Status::Skip() : Status();
  }

  Reads FilterReads() const override { return Reads::kPodsOnNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (ReadOrFail(prepared_, cycle, nodes, "reading", "PreFilterNodePorts") == nullptr) return;
    nodes.RejectIf(
        [&](NodeId node) { return FindClash(cycle, node, cycle.info().host_ports).port != nullptr; },
        kPortTaken,
        [&](NodeId node) {
          const auto [port, holder] = FindClash(cycle, node, cycle.info().host_ports);
          return fmt::format("{}:{}/{} is held by {}", port->ip, port->port, port->protocol,
                             holder->metadata.Key());
        });
  }

  void ExplainRejection(Inquiry& inquiry) override {
    for (const cluster::HostPort& wanted : inquiry.cycle.info().host_ports) {
      const api::Pod* holder = FindClash(inquiry.cycle, inquiry.node, {&wanted, 1}).holder;
      if (holder == nullptr) continue;
      const std::string port = fmt::format("{}/{}", wanted.port, wanted.protocol);
      if (Finding* finding =
              inquiry.Add(Ground::kHostPort, port, 0, port + " is held by " + holder->metadata.Key()))
        DescribePort(inquiry.cycle.info(), wanted, *finding);
    }
  }

 private:
  CycleState<std::monostate> prepared_;
};

}  // namespace

extern const PluginDescriptor kNodePorts = {
    "NodePorts", "Rejects nodes where another pod holds one of the pod's host ports.", Class<NodePorts>};

}  // namespace schedlab::plugins
