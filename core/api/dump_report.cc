#include "api/dump_report.h"

#include <fmt/format.h>

#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "document/encoder.h"

namespace schedlab::api {
namespace {

std::string_view WhatHangsOn(const Kind& kind) {
  constexpr auto kOwn = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"Pod", "nodes seem emptier than they are"},
      {"Namespace", "Pod Security and namespace selectors are not judged"},
      {"PodDisruptionBudget", "no budget holds back a drain or a preemption"},
      {"Service", "default spreading is weaker"},
      {"HorizontalPodAutoscaler", "replicas are taken as written"},
  });
  constexpr auto kOfTopic = std::to_array<std::string_view>(
      {"", "the cluster may refuse or change pods that pass here", "pods that go are replaced by copies",
       "volumes are not judged", "volumes are not judged", "devices are not judged"});
  const auto own = std::ranges::find(kOwn, kind.name, &std::pair<std::string_view, std::string_view>::first);
  return own != kOwn.end() ? own->second : kOfTopic.at(static_cast<size_t>(kind.topic));
}

std::string PluralsOf(const std::vector<std::string>& kinds) {
  std::vector<std::string> plurals;
  plurals.reserve(kinds.size());
  for (const std::string& kind : kinds) plurals.push_back(FindKind(kind)->Plural());
  return Join(plurals, ", ");
}

void TellGaps(const DumpReport& report, Diagnostics& diagnostics) {
  const auto say = [&](Severity severity, std::string message) {
    diagnostics.push_back({severity, "left-out", std::move(message), {}, {report.origin.position().file}});
  };
  if (report.Lacks("Node")) {
    say(Severity::kWarning,
        fmt::format("forbidden to this user: {}. Without nodes no pod's place can be judged, so a Pending "
                    "pod shows only what the cluster says of it",
                    PluralsOf(report.forbidden)));
  } else if (!report.forbidden.empty()) {
    std::vector<std::string> effects;
    for (const std::string& kind : report.forbidden) {
      if (const std::string effect(WhatHangsOn(*FindKind(kind))); !Contains(effects, effect))
        effects.push_back(effect);
    }
    say(Severity::kWarning,
        fmt::format("forbidden to this user: {}. So {}", PluralsOf(report.forbidden), Join(effects, "; ")));
  }
  if (!report.in_one_namespace.empty()) {
    say(Severity::kWarning,
        fmt::format("read only in the namespace {}: {}. So {}", Mention(report.namespace_name),
                    PluralsOf(report.in_one_namespace),
                    Contains(report.in_one_namespace, "Pod") ? "nodes seem emptier than they are"
                                                             : "other namespaces are judged without them"));
  }
  if (!report.absent.empty())
    say(Severity::kNote,
        fmt::format("the cluster does not serve {}, so nothing hangs on them", PluralsOf(report.absent)));
}

}  // namespace

std::vector<std::string> DumpReport::GapsFor(const PodSpec& spec) const {
  const bool has_claims = std::ranges::any_of(spec.volumes, [](const Volume& one) {
    return one.source.type == VolumeSource::Type::kPersistentVolumeClaim || one.claim_template;
  });
  std::vector<std::string> gaps;
  for (const std::string& name : forbidden) {
    const Kind& kind = *FindKind(name);
    if (name == "Node" || name == "Pod" || (name == "PriorityClass" && !spec.priority_class_name.empty()) ||
        (name == "RuntimeClass" && spec.runtime_class_name) ||
        (kind.topic == Topic::kVolumes && has_claims) ||
        (kind.topic == Topic::kDevices && !spec.resource_claims.empty()))
      gaps.push_back(kind.Plural());
  }
  if (Contains(in_one_namespace, "Pod")) gaps.emplace_back("other namespaces' pods");
  return gaps;
}

std::string ToJson(const DumpReport& report) {
  return document::JsonObject([&](document::Encoder& out) {
    out.PutKind(kDumpReportKind);
    out.PutUnlessEmpty("namespace", report.namespace_name);
    out.PutUnlessEmpty("forbidden", report.forbidden);
    out.PutUnlessEmpty("inOneNamespace", report.in_one_namespace);
    out.PutUnlessEmpty("absent", report.absent);
  });
}

DumpReport ReadDumpReport(document::Value report, Diagnostics& diagnostics) {
  DumpReport read{.origin = report};
  document::Decoding decoding{report, std::string(kDumpReportKind), diagnostics, true};
  document::Field(report, decoding)
      .Read({"apiVersion",
             "kind",
             {"namespace", read.namespace_name},
             {"forbidden", read.forbidden},
             {"inOneNamespace", read.in_one_namespace},
             {"absent", read.absent}});
  // A later release may know more.
  for (std::vector<std::string>* kinds : {&read.forbidden, &read.in_one_namespace, &read.absent})
    std::erase_if(*kinds, [](const std::string& kind) { return FindKind(kind) == nullptr; });
  TellGaps(read, diagnostics);
  return read;
}

std::shared_ptr<const document::Tree> ImplyNodes(const std::vector<DecodedObject>& objects) {
  auto nodes = std::make_shared<document::Tree>();
  std::set<std::string_view> names = {""};
  for (const DecodedObject& decoded : objects) {
    const auto* pod = std::get_if<Ref<Pod>>(&decoded.object);
    if (pod == nullptr || !names.insert((*pod)->node_name).second) continue;
    const document::Value place = (*pod)->metadata.origin["spec"];
    nodes->OpenLike({}, place);
    nodes->AddLike("apiVersion", "v1", place);
    nodes->AddLike("kind", "Node", place);
    nodes->OpenLike("metadata", place);
    for (const char* key : {"name", "uid"}) nodes->AddLike(key, (*pod)->node_name, place);
    nodes->Close();
    nodes->Close();
  }
  return nodes;
}

}  // namespace schedlab::api
