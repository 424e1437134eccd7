#include "plugins/dynamic_resources/explain_fixes.h"

#include <cmath>

#include "plugins/dynamic_resources/explain_words.h"
#include "plugins/plugins.h"

namespace schedlab::plugins::dra {
namespace {

// Where a claim's spec is written: in its template, in itself or, in a dump, in both.
class ClaimText {
 public:
  ClaimText(const Complaint& complaint, const api::ResourceClaim* claim) {
    const api::Pod& pod = complaint.cycle.pod();
    const api::PodResourceClaim* entry = EntryFor(pod, claim);
    if (entry == nullptr) return;
    if (const auto& name = entry->resource_claim_template_name) {
      const auto model = complaint.cycle.cluster().store().Find<api::ResourceClaimTemplate>(
          pod.metadata.namespace_name, *name);
      if (auto document = model ? complaint.DocumentOf(model->metadata) : std::nullopt)
        documents_.push_back(std::move(*document));
    }
    if (auto document = complaint.DocumentOf(claim->metadata)) documents_.push_back(std::move(*document));
  }

  bool exists() const { return !documents_.empty(); }
  const Document& document() const { return documents_[0]; }

  // In these two, `field` is below spec.devices.
  document::Value Written(std::string_view field) const {
    return document::Nearest(document().value, PathIn(document(), field));
  }
  std::vector<Operation> Edit(Operation::Kind kind, std::string_view field,
                              const std::string& value = "") const {
    std::vector<Operation> operations;
    operations.reserve(documents_.size());
    for (const Document& one : documents_)
      operations.push_back({kind, one.value, AsSpelt(one, PathIn(one, field)), value});
    return operations;
  }

  static std::string FieldOf(const Demand& demand, const Slot& slot) {
    const std::string request = fmt::format("requests[{}]", demand.requests[slot.request].position);
    if (slot.subrequest) return fmt::format("{}.firstAvailable[{}]", request, *slot.subrequest);
    return request + ".exactly";
  }

 private:
  // Before v1beta2 a request has no `exactly`. It gets one as it is read, which its text then does not spell.
  static std::string AsSpelt(const Document& document, std::string path) {
    constexpr std::string_view kStep = ".exactly";
    const size_t at = path.find(kStep);
    if (at == std::string::npos) return path;
    const std::string_view text =
        document::Nearest(document.value, path.substr(0, at + kStep.size())).source_text();
    if (text.substr(0, kStep.size()).find(kStep.substr(1)) == std::string_view::npos)
      path.erase(at, kStep.size());
    return path;
  }

  static std::string PathIn(const Document& document, std::string_view field) {
    return fmt::format("spec.{}devices.{}", document.Is("resourceclaim") ? "" : "spec.", field);
  }

  std::vector<Document> documents_;
};

constexpr std::string_view kSpecIsFixed =
    "A cluster does not let a claim or a template change: delete it and make it again.";

// Gathers the remedies for like nodes, and keeps the least drastic of each family.
class Mender {
 public:
  using enum Operation::Kind;

  Mender(Complaint& complaint, const Errand& errand) : complaint_(complaint), errand_(errand) {}

  void Consider(const Inquest& inquest) {
    if (inquest.outcome == Search::Outcome::kFailed) ConsiderFailure(inquest.failure);
    for (const Impasse& impasse : inquest.impasses) {
      const size_t refused = impasse.CountUpTo(Objection::Kind::kTaint) - impasse.found;
      LowerCount(*impasse.slot, impasse.slot->takes_all ? impasse.wanted - std::min(impasse.wanted, refused)
                                                        : impasse.found);
      for (const Objection& objection : impasse.objections) ConsiderObjection(*impasse.slot, objection);
      // What the earlier requests take may be what this one lacks.
      if (impasse.CountUpTo(Objection::Kind::kTakenHere) == impasse.found) continue;
      for (const Taken& one : impasse.taken) LowerCount(*one.slot, 0);
    }
  }

  void Finish() {
    constexpr ptrdiff_t kMostOfFamily = 4;
    std::ranges::stable_sort(offers_, {}, &std::pair<double, Remedy>::first);
    for (auto& [distance, remedy] : offers_) {
      if (std::ranges::count(complaint_.remedies, remedy.family, &Remedy::family) < kMostOfFamily)
        complaint_.remedies.push_back(std::move(remedy));
    }
  }

 private:
  void ConsiderFailure(const Failure& failure) {
    using enum Failure::Kind;
    if (failure.kind == kSelector || failure.kind == kClassSelector) {
      const Culprit culprit = Culprit::Of(*failure.slot, failure.kind == kClassSelector, failure.index);
      const size_t clause = culprit.ClauseAgainst(*failure.device);
      if (const auto guarded = WithGuard(culprit, clause, *failure.device))
        EditSelector(*failure.slot, culprit, "device guard", cost::kSetting,
                     "Add the guard " + Code(guarded->to) + " to",
                     Replaced(culprit, clause, guarded->clause));
      RelaxClause(*failure.slot, culprit, clause, {&failure.device, 1});
    } else if (failure.kind == kAllAgainstConstraint) {
      DropConstraint(failure.index);
    } else if (failure.kind == kAllOfIncompletePool) {
      LowerCount(*failure.slot, 1);
    } else if (failure.kind == kTooManyDevices) {
      for (const Slot& slot : errand_.demand().slots) {
        if (slot.claim == failure.slot->claim) LowerCount(slot, 1);
      }
    }
  }

  void ConsiderObjection(const Slot& slot, const Objection& objection) {
    using enum Objection::Kind;
    const Refusal& refusal = objection.refusal;
    if (objection.kind == kSelector || objection.kind == kClassSelector) {
      RelaxClause(slot, Culprit::Of(slot, objection), objection.clause, objection.devices);
    } else if (objection.kind == kConstraint || objection.kind == kLacksAttribute) {
      DropConstraint(refusal.index);
    } else if (objection.kind == kTaint) {
      Tolerate(slot, objection.devices[0]->TaintAt(refusal.index));
    } else if (objection.kind == kCapacity || objection.kind == kSpentCapacity) {
      LowerCapacity(slot, refusal);
    }
  }

  void RelaxClause(const Slot& slot, const Culprit& culprit, size_t clause,
                   std::span<const DeviceInfo* const> devices) {
    const auto change = [&](const Rewrite& rewrite) {
      const auto from = api::Quantity::Parse(rewrite.from);
      const auto to = api::Quantity::Parse(rewrite.to);
      EditSelector(
          slot, culprit, "device selector", rewrite.is_slip ? cost::kSlip : cost::kAdjust,
          fmt::format("Change {} to {} in", rewrite.from, rewrite.to),
          Replaced(culprit, clause, rewrite.clause),
          from && to ? std::abs(static_cast<double>(from->Value()) - static_cast<double>(to->Value())) : 0);
    };
    for (const DeviceInfo* device : devices) {
      Readings readings;
      for (const auto& read : culprit.Evaluate(clause, *device).reads) readings.Add(read.path, read.value);
      // Each guess is compiled, so it is made once for all devices that are alike.
      if (!tried_.insert(fmt::format("{} {} {}", slot.index, culprit.TextOf(clause), readings.ToString()))
               .second)
        continue;
      if (const auto meant = WithMeantName(culprit, clause, *device)) change(*meant);
      if (const auto own = WithOwnValue(culprit, clause, *device); own && (!culprit.of_class || own->is_slip))
        change(*own);
    }
    // A class that is widened hands out what it was made to keep back.
    if (!culprit.of_class)
      EditSelector(slot, culprit, "device clause", cost::kGiveUp,
                   "Remove " + Code(culprit.TextOf(clause)) + " from", Without(culprit, clause));
  }

  // An empty expression removes the selector.
  void EditSelector(const Slot& slot, const Culprit& culprit, const std::string& family, int cost,
                    std::string deed, const std::string& expression, double distance = 0) {
    const ClaimText text(complaint_, errand_.claims[slot.claim]);
    const auto of_class =
        culprit.of_class ? complaint_.DocumentOf(slot.device_class->metadata) : std::nullopt;
    if (culprit.of_class ? !of_class : !text.exists()) return;
    const document::Value owner =
        of_class ? of_class->value["spec"] : text.Written(ClaimText::FieldOf(errand_.demand(), slot));
    // An earlier change of the same fix may have moved the selector, or edited it. This one then has both.
    const document::Value list = owner["selectors"];
    const auto same = std::find_if(list.begin(), list.end(), [&](document::Value one) {
      return one["cel"]["expression"].text() == culprit.written.expression;
    });
    const size_t index = same != list.end() ? std::distance(list.begin(), same) : culprit.index;
    if (same == list.end())
      deed = expression.empty() ? fmt::format("Remove selector #{} from", index)
                                : fmt::format("Make {} selector #{} of", Code(expression), index);

    const Operation::Kind kind = expression.empty() ? kRemove : kSet;
    const std::string field =
        fmt::format("selectors[{}]{}", index, expression.empty() ? "" : ".cel.expression");
    if (!of_class) return EditSlot(slot, family, cost, deed, kind, field, Quoted(expression), distance);
    const std::string title = deed + " " + of_class->name;
    Keep(Remedy::Of(family, title, cost, *of_class,
                    {title, {{kind, of_class->value, "spec." + field, Quoted(expression)}}}),
         distance);
  }

  void DropConstraint(size_t index) {
    const Demand::Constraint& constraint = errand_.demand().constraints[index];
    const ClaimText text(complaint_, errand_.claims[constraint.claim]);
    if (!text.exists()) return;
    const std::string title = fmt::format("Remove the constraint on {} from {}",
                                          AttributeOf(*constraint.spec), text.document().name);
    Keep(Remedy::Of("device constraint", title, cost::kGiveUp, text.document(),
                    {title, text.Edit(kRemove, fmt::format("constraints[{}]", constraint.position))}));
  }

  void Tolerate(const Slot& slot, const api::Taint& taint) {
    const std::string value = taint.value.empty() ? "operator: Exists" : "value: " + Quoted(taint.value);
    EditSlot(slot, "device toleration", cost::kAdjust, fmt::format("Tolerate {} in", taint.ToString()),
             kAppend, "tolerations",
             fmt::format("{{key: {}, {}, effect: {}}}", Quoted(taint.key), value, taint.effect));
  }

  void LowerCapacity(const Slot& slot, const Refusal& refusal) {
    if (refusal.kind != Refusal::Kind::kCapacity || refusal.left <= api::Quantity()) return;
    const std::string left = refusal.left.ToString();
    EditSlot(slot, "device capacity", cost::kAdjust, fmt::format("Ask for {} of {} in", left, refusal.name),
             kSet, fmt::format("capacity.requests[{}]", refusal.name), Quoted(left),
             -static_cast<double>(refusal.left.Value()));
  }

  // `enough` is a count that the node could give, or 0.
  void LowerCount(const Slot& slot, size_t enough) {
    const ClaimText text(complaint_, errand_.claims[slot.claim]);
    const int64_t most = slot.takes_all
                             ? static_cast<int64_t>(enough)
                             : std::min<int64_t>(slot.spec->count - 1, api::kAllocationResultsMaxSize);
    if (!text.exists() || most < 1) return;
    const std::string field = ClaimText::FieldOf(errand_.demand(), slot);
    const std::string subject = fmt::format("request {} of {}", slot.name, text.document().name);
    const auto sized = [text, field, subject, most](size_t size) {
      const int64_t count = most - static_cast<int64_t>(size);
      const bool all = text.Written(field)["allocationMode"].text() == api::kAllDevices;
      Change change{fmt::format("Ask for {} in place of {} in {}", Counted(count, "device"),
                                all ? "all" : text.Written(field)["count"].text(), subject),
                    text.Edit(kSet, field + ".count", std::to_string(count))};
      if (all)
        std::ranges::copy(text.Edit(kSet, field + ".allocationMode", std::string(api::kExactCount)),
                          std::back_inserter(change.operations));
      return change;
    };
    Keep({"device count", subject, cost::kAdjust + 1, text.document(), sized, static_cast<size_t>(most)});
    // Where no count is enough by itself, the search for fixes goes on from the largest, which leads nowhere.
    if (enough > 0 && std::cmp_less(enough, most)) {
      Change change = sized(most - enough);
      const std::string key = change.title;
      Keep(Remedy::Of("device count", key, cost::kAdjust + 2, text.document(), std::move(change)));
    }
  }

  void EditSlot(const Slot& slot, const std::string& family, int cost, const std::string& deed,
                Operation::Kind kind, std::string_view field, const std::string& value, double distance = 0) {
    const ClaimText text(complaint_, errand_.claims[slot.claim]);
    if (!text.exists()) return;
    const std::string title = fmt::format("{} request {} of {}", deed, slot.name, text.document().name);
    Keep(Remedy::Of(
             family, title, cost, text.document(),
             {title, text.Edit(kind, fmt::format("{}.{}", ClaimText::FieldOf(errand_.demand(), slot), field),
                               value)}),
         distance);
  }

  void Keep(Remedy remedy, double distance = 0) {
    if (!tried_.insert(remedy.key).second) return;
    if (remedy.document.stored() && !remedy.document.Is("deviceclass")) remedy.warning = kSpecIsFixed;
    offers_.emplace_back(distance, std::move(remedy));
  }

  Complaint& complaint_;
  const Errand& errand_;
  std::set<std::string> tried_;
  std::vector<std::pair<double, Remedy>> offers_;
};

}  // namespace

void MendSearch(Complaint& complaint, const Errand& errand) {
  constexpr size_t kMostNodes = 32;
  Mender mender(complaint, errand);
  const size_t stride = 1 + ((complaint.nodes.size() - 1) / kMostNodes);
  for (uint64_t i = 0, steps = 0; i < complaint.nodes.size() && steps < kMostTracedSteps / 10; i += stride) {
    const Inquest inquest = HoldInquest(complaint.cycle.cluster(), errand, complaint.nodes[i]);
    mender.Consider(inquest);
    steps += inquest.steps;
  }
  mender.Finish();
}

void MendMissingClass(Complaint& complaint, const api::ResourceClaim& claim, const Demand& demand,
                      const Slot& slot) {
  const std::string& wanted = slot.spec->device_class_name;
  const auto is_akin = [&](std::string_view name) {
    return name.find(wanted) != std::string_view::npos || wanted.find(name) != std::string::npos;
  };
  const ClaimText text(complaint, &claim);
  if (!text.exists()) return;
  std::vector<std::string_view> classes;
  for (const auto& one : complaint.objects().All<api::DeviceClass>())
    classes.emplace_back(one->metadata.name);
  const std::string_view meant = document::Closest(wanted, classes);
  for (const std::string_view name : classes) {
    if (name != meant && !is_akin(name) && classes.size() > 1) continue;
    const std::string title = fmt::format("Change the class of request {} of {} from {} to {}", slot.name,
                                          text.document().name, wanted, name);
    Remedy& remedy = complaint.Offer(
        "device class", title, name == meant ? cost::kSlip : cost::kAdjust, text.document(),
        {title, text.Edit(Operation::Kind::kSet, ClaimText::FieldOf(demand, slot) + ".deviceClassName",
                          Quoted(name))});
    if (text.document().stored()) remedy.warning = kSpecIsFixed;
  }

  std::set<std::string_view> drivers;
  for (const auto& slice : complaint.objects().All<api::ResourceSlice>()) drivers.insert(slice->driver);
  for (const std::string_view driver : drivers) {
    if (!is_akin(driver) && drivers.size() > 1) continue;
    const std::string title =
        fmt::format("Add the DeviceClass {}, for the devices of the driver {}", wanted, driver);
    complaint.Offer("new device class", title, driver == wanted ? cost::kMend : cost::kSetting + 5,
                    text.document(),
                    {title,
                     {{Operation::Kind::kAddAfter, text.document().value, "",
                       fmt::format("{{apiVersion: {}, kind: DeviceClass, metadata: {{name: {}}}, spec: "
                                   "{{selectors: [{{cel: {{expression: {}}}}}]}}}}",
                                   api::kResourceApiVersion, Quoted(wanted),
                                   Quoted(fmt::format("device.driver == '{}'", driver)))}}});
  }
}

}  // namespace schedlab::plugins::dra
