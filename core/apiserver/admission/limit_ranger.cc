#include <fmt/format.h>

#include "api/pod_requests.h"
#include "api/well_known.h"
#include "apiserver/admission/plugins.h"

namespace schedlab::apiserver {
namespace {

using api::LimitRangeItem;
using api::Path;
using api::Quantity;
using api::ResourceList;
using api::ResourceRequirements;

// Fills in what `list` lacks, and adds a phrase about that to `note`.
void FillIn(ResourceList& list, const ResourceList& defaults, std::string_view what,
            std::string_view container, std::string& note) {
  bool any = false;
  for (const auto& [name, amount] : defaults) {
    if (list.Has(name)) continue;
    list[name] = amount;
    if (!note.empty()) note += any ? ", " : "; ";
    note += name;
    any = true;
  }
  if (any) note.append(what).append(container);
}

// Holds some resources to one item of a LimitRange.
class Checker {
 public:
  Checker(const LimitRangeItem& item, const ResourceRequirements& resources, const Path& path,
          std::vector<Objection>& objections)
      : item_(item), resources_(resources), path_(path), objections_(objections) {}

  void CheckPodOrContainer() {
    for (const auto& [name, least] : item_.min) {
      if (Within("minimum", name, least, kRequest, true)) Within("minimum", name, least, kLimit, false);
    }
    for (const auto& [name, most] : item_.max) {
      if (Within("maximum", name, most, kLimit, true)) Within("maximum", name, most, kRequest, false);
    }
    for (const auto& [name, most] : item_.max_limit_request_ratio) CheckRatio(name, most);
  }

  void CheckClaim() {
    for (const auto& [name, least] : item_.min) Within("minimum", name, least, kRequest, true);
    for (const auto& [name, most] : item_.max) Within("maximum", name, most, kRequest, true);
  }

 private:
  static constexpr std::string_view kRequest = "request";
  static constexpr std::string_view kLimit = "limit";

  bool Within(std::string_view end, std::string_view name, Quantity bound, std::string_view side,
              bool needed) {
    const Quantity* amount = (side == kRequest ? resources_.requests : resources_.limits).Find(name);
    if (amount == nullptr ? !needed : (end == "minimum" ? *amount >= bound : *amount <= bound)) return true;
    const std::string rule = fmt::format("{} {} usage per {} is {}", end, name, item_.type, bound.ToString());
    Object(side, name,
           amount == nullptr ? fmt::format("{}.  No {} is specified", rule, side)
                             : fmt::format("{}, but {} is {}", rule, side, amount->ToString()));
    return false;
  }

  void CheckRatio(std::string_view name, Quantity most) {
    const auto object = [&](std::string_view side, std::string_view finding) {
      Object(side, name,
             fmt::format("{} max limit to request ratio per {} is {}, but {}", name, item_.type,
                         most.ToString(), finding));
    };
    const auto request = static_cast<double>(resources_.requests.Get(name).MilliValue());
    const auto limit = static_cast<double>(resources_.limits.Get(name).MilliValue());
    if (request == 0) {
      object(kRequest, "no request is specified or request is 0");
    } else if (limit == 0) {
      object(kLimit, "no limit is specified or limit is 0");
    } else if (limit / request * 1000 > static_cast<double>(most.MilliValue())) {
      object(kLimit, fmt::format("provided ratio is {:f}", limit / request));
    }
  }

  void Object(std::string_view side, std::string_view name, std::string reason) {
    objections_.push_back(
        {fmt::format("{}.resources.{}s[{}]", path_.ToString(), side, name), std::move(reason)});
  }

  const LimitRangeItem& item_;
  const ResourceRequirements& resources_;
  const Path& path_;
  std::vector<Objection>& objections_;
};

// Without overhead, and without the pod's own huge pages.
ResourceRequirements PodTotals(const api::PodSpec& spec) {
  ResourceRequirements totals{api::ContainerRequests(spec), api::ContainerLimits(spec)};
  for (const std::string_view name : {api::kCpu, api::kMemory}) {
    if (const Quantity* request = spec.resources.requests.Find(name)) totals.requests[name] = *request;
    if (const Quantity* limit = spec.resources.limits.Find(name)) totals.limits[name] = *limit;
  }
  return totals;
}

void CheckContainers(const LimitRangeItem& item, const std::vector<api::Container>& containers,
                     const Path& path, std::vector<Objection>& objections) {
  for (size_t i = 0; i < containers.size(); ++i) {
    Checker(item, containers[i].resources, path.Index(i), objections).CheckPodOrContainer();
  }
}

// Only the first range that objects is heard.
Verdict CheckRanges(const store::Store& store, const api::ObjectMeta& object, const auto& check_item) {
  std::vector<Objection> objections;
  for (const store::ObjectId id : store.TableOf<api::LimitRange>().InNamespace(object.namespace_name)) {
    for (const LimitRangeItem& item : store.Get<api::LimitRange>(id)->limits) check_item(item, objections);
    if (!objections.empty()) break;
  }
  return Forbidden(object, objections);
}

}  // namespace

void AdmitLimits(const store::Store& store, api::ObjectMeta& pod, api::PodSpec& spec) {
  for (const store::ObjectId id : store.TableOf<api::LimitRange>().InNamespace(pod.namespace_name)) {
    const auto& range = store.Get<api::LimitRange>(id);
    const auto item = std::ranges::find(range->limits, "Container", &LimitRangeItem::type);
    if (item == range->limits.end()) continue;
    std::string note;
    for (api::Container& one : spec.containers) {
      FillIn(one.resources.requests, item->default_request, " request for container ", one.name, note);
      FillIn(one.resources.limits, item->default_limit, " limit for container ", one.name, note);
    }
    for (api::Container& one : spec.init_containers) {
      FillIn(one.resources.requests, item->default_request, " request for init container ", one.name, note);
      FillIn(one.resources.limits, item->default_limit, " limit for init container ", one.name, note);
    }
    if (!note.empty()) pod.annotations[api::kAnnotationLimitRanger] = "LimitRanger plugin set: " + note;
  }
}

Verdict ValidateLimits(const store::Store& store, const api::Pod& pod) {
  return CheckRanges(store, pod.metadata, [&](const LimitRangeItem& item, auto& objections) {
    if (item.type == "Container") {
      CheckContainers(item, pod.spec->containers, Path("spec.containers"), objections);
      CheckContainers(item, pod.spec->init_containers, Path("spec.initContainers"), objections);
    } else if (item.type == "Pod") {
      Checker(item, PodTotals(*pod.spec), Path("spec"), objections).CheckPodOrContainer();
    }
  });
}

Verdict ValidateLimits(const store::Store& store, const api::PersistentVolumeClaim& claim) {
  return CheckRanges(store, claim.metadata, [&](const LimitRangeItem& item, auto& objections) {
    if (item.type == "PersistentVolumeClaim")
      Checker(item, claim.spec.resources, Path("spec"), objections).CheckClaim();
  });
}

}  // namespace schedlab::apiserver
