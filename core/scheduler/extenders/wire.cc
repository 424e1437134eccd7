#include <fmt/format.h>
#include <rapidjson/error/en.h>

#include <algorithm>

#include "api/forms.h"
#include "framework/cycle.h"
#include "scheduler/extenders/connect.h"
#include "scheduler/extenders/object_json.h"
#include "scheduler/extenders/wire_reply.h"

namespace schedlab::scheduler {
namespace {

using cluster::NodeId;
using cluster::PodId;
using framework::Cycle;
using framework::ExtenderReply;
using framework::PreemptionCandidate;
using framework::Status;

// The request to filter and to prioritize.
void WriteArgs(const config::Extender& extender, const Cycle& cycle, std::span<const NodeId> nodes,
               JsonWriter& out) {
  out.Key("Pod");
  WritePod(cycle.cluster(), cycle.info().id, out);
  out.Key(extender.node_cache_capable ? "Nodes" : "NodeNames");
  out.Null();
  if (extender.node_cache_capable) {
    out.Key("NodeNames");
    out.StartArray();
    for (const NodeId node : nodes) WriteString(cycle.nodes().NameOf(node), out);
    out.EndArray();
    return;
  }
  out.Key("Nodes");
  out.StartObject();
  out.Key("metadata");
  out.StartObject();
  out.EndObject();
  out.Key("items");
  out.StartArray();
  for (const NodeId node : nodes) WriteNode(cycle.nodes()[node], out);
  out.EndArray();
  out.EndObject();
}

std::string PodUid(const Cycle& cycle, PodId pod) { return UidOf(cycle.cluster().pods()[pod].pod->metadata); }

void WriteVictims(const Cycle& cycle, const PreemptionCandidate& candidate, bool by_uid, JsonWriter& out) {
  out.StartObject();
  out.Key("Pods");
  out.StartArray();
  for (const PodId victim : candidate.victims) {
    if (by_uid) {
      out.StartObject();
      out.Key("UID");
      WriteString(PodUid(cycle, victim), out);
      out.EndObject();
    } else {
      WritePod(cycle.cluster(), victim, out);
    }
  }
  out.EndArray();
  out.Key("NumPDBViolations");
  out.Int64(candidate.budget_violations);
  out.EndObject();
}

// Returns an error, or an empty string.
std::string ReadCandidate(const config::Extender& extender, const Cycle& cycle, const WireValue& victims,
                          PreemptionCandidate& out) {
  out = {cycle.nodes().Find(victims.name()), {}, victims["NumPDBViolations"].Integer()};
  if (out.node == cluster::kNoNode) return "nodeinfo not found for node name " + api::Quote(victims.name());
  const std::span<const PodId> here = cycle.cluster().PodsOn(out.node);
  for (const WireValue& victim : victims["Pods"].Elements()) {
    const std::string uid = victim["UID"].String();
    const auto pod = std::ranges::find(here, uid, [&](PodId id) { return PodUid(cycle, id); });
    if (pod == here.end()) {
      return fmt::format(
          "extender: {} claims to preempt pod (UID: &{{{}}}) on node: {}, but the pod is not found on that "
          "node",
          extender.name, uid, victims.name());
    }
    out.victims.push_back(*pod);
  }
  return {};
}

Status AsStatus(std::string error) { return error.empty() ? Status() : Status::Error(std::move(error)); }

class WireEndpoint : public framework::ExtenderEndpoint {
 public:
  explicit WireEndpoint(std::shared_ptr<ExtenderTransport> transport) : transport_(std::move(transport)) {}

  ExtenderReply Filter(const config::Extender& extender, const Cycle& cycle,
                       std::span<const NodeId> nodes) const override {
    ExtenderReply reply;
    const auto write = [&](JsonWriter& out) { WriteArgs(extender, cycle, nodes, out); };
    reply.error = Send(extender, extender.filter_verb, write, [&](const WireValue& result) {
      reply.whole_nodes = !extender.node_cache_capable || !result["NodeNames"].present();
      if (reply.whole_nodes) {
        for (const WireValue& node : result["Nodes"]["items"].Elements())
          reply.passed.push_back(node["metadata"]["name"].String());
      } else {
        for (const WireValue& name : result["NodeNames"].Elements()) reply.passed.push_back(name.String());
      }
      for (const bool unresolvable : {false, true}) {
        for (const WireValue& failed :
             result[unresolvable ? "FailedAndUnresolvableNodes" : "FailedNodes"].Members()) {
          reply.failed.push_back({std::string(failed.name()), failed.String(), unresolvable});
        }
      }
      return result["Error"].String();
    });
    return reply;
  }

  ExtenderReply Prioritize(const config::Extender& extender, const Cycle& cycle,
                           std::span<const NodeId> nodes) const override {
    ExtenderReply reply;
    const auto write = [&](JsonWriter& out) { WriteArgs(extender, cycle, nodes, out); };
    reply.error = Send(extender, extender.prioritize_verb, write, [&](const WireValue& result) {
      for (const WireValue& entry : result.Elements())
        reply.scores.emplace_back(entry["Host"].String(), entry["Score"].Integer());
      return std::string();
    });
    return reply;
  }

  Status Preempt(const config::Extender& extender, const Cycle& cycle,
                 std::vector<PreemptionCandidate>& candidates) const override {
    const bool by_uid = extender.node_cache_capable;
    const auto write = [&](JsonWriter& out) {
      out.Key("Pod");
      WritePod(cycle.cluster(), cycle.info().id, out);
      out.Key(by_uid ? "NodeNameToVictims" : "NodeNameToMetaVictims");
      out.Null();
      out.Key(by_uid ? "NodeNameToMetaVictims" : "NodeNameToVictims");
      out.StartObject();
      for (const PreemptionCandidate& candidate : candidates) {
        WriteString(cycle.nodes().NameOf(candidate.node), out);
        WriteVictims(cycle, candidate, by_uid, out);
      }
      out.EndObject();
    };
    std::vector<PreemptionCandidate> kept;
    Status status = AsStatus(Send(extender, extender.preempt_verb, write, [&](const WireValue& result) {
      for (const WireValue& victims : result["NodeNameToMetaVictims"].Members()) {
        if (std::string error = ReadCandidate(extender, cycle, victims, kept.emplace_back()); !error.empty())
          return error;
      }
      return std::string();
    }));
    // The order of a JSON object's members must not decide a tie.
    std::ranges::stable_sort(
        kept, {}, [&](const PreemptionCandidate& one) { return cycle.nodes().order().PositionOf(one.node); });
    if (status.ok()) candidates = std::move(kept);
    return status;
  }

  Status Bind(const config::Extender& extender, const Cycle& cycle, std::string_view node) const override {
    const api::ObjectMeta& pod = cycle.pod().metadata;
    const auto write = [&](JsonWriter& out) {
      const auto put = [&](const char* key, std::string_view text) {
        out.Key(key);
        WriteString(text, out);
      };
      put("PodName", pod.name);
      put("PodNamespace", pod.namespace_name);
      put("PodUID", UidOf(pod));
      put("Node", node);
    };
    return AsStatus(Send(extender, extender.bind_verb, write,
                         [](const WireValue& result) { return result["Error"].String(); }));
  }

 private:
  // `write` gives the request's members, and `read` takes the reply. It and this return an error, or an empty
  // string.
  template <typename Write, typename Read>
  std::string Send(const config::Extender& extender, const std::string& verb, Write write, Read read) const {
    JsonWriter out;
    out.StartObject();
    write(out);
    out.EndObject();
    const std::string url =
        extender.url_prefix.substr(0, extender.url_prefix.find_last_not_of('/') + 1) + "/" + verb;
    const ExtenderTransport::Reply reply = transport_->Post(extender, url, out.Take());
    const auto shown = api::WithoutCredentials;
    if (reply.status == 0) return fmt::format("Post \"{}\": {}", shown(url), reply.body);
    if (reply.status != 200)
      return fmt::format("failed {} with extender at URL {}, code {}", shown(verb), shown(url), reply.status);

    constexpr unsigned kFlags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseIterativeFlag |
                                rapidjson::kParseValidateEncodingFlag;
    rapidjson::Document document;
    if (document.Parse<kFlags>(reply.body.c_str()).HasParseError()) {
      return fmt::format("the extender's reply is not JSON: {}", GetParseError_En(document.GetParseError()));
    }
    std::string malformed;
    const std::string error = read(WireValue(&document, "the reply", malformed));
    return malformed.empty() ? error : malformed;
  }

  std::shared_ptr<ExtenderTransport> transport_;
};

}  // namespace

std::shared_ptr<const framework::ExtenderEndpoint> NewWireEndpoint(
    std::shared_ptr<ExtenderTransport> transport) {
  return std::make_shared<WireEndpoint>(std::move(transport));
}

}  // namespace schedlab::scheduler
