#include "apiserver/admission/webhooks.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "apiserver/admission/webhook_lessons.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

constexpr const char* kUnseenWebhook = "unseen-webhook";

std::string PodName(const api::Pod& pod) { return api::Mention(pod.metadata.Key(), api::IsNamespacedName); }

// "a, b and c"
std::string Enumerated(std::vector<std::string> parts) {
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return parts.empty() ? last : api::Join(parts, ", ") + " and " + last;
}

// One pod's way past the webhooks.
class Injector {
 public:
  Injector(const Lessons& lessons, const store::Store& store, api::Pod& pod, api::PodSpec& spec)
      : lessons_(lessons),
        store_(store),
        pod_(pod),
        spec_(spec),
        workload_(WorkloadKey(store, pod.metadata)),
        called_(WebhooksFor(store, pod.metadata.namespace_name, pod.metadata.labels)) {}

  api::Injection Run() && {
    const auto own = lessons_.by_workload.find(workload_);
    const bool has_sample = own != lessons_.by_workload.end();
    if (has_sample) {
      for (const Lesson& lesson : own->second) {
        if (Applies(lesson) && !HasLostSwitches(lesson)) Give(lesson);
      }
    }
    for (const Custom& custom : lessons_.customs) {
      if (!Applies(custom.usual)) continue;
      if (custom.is_default ? !custom.exempt.contains(workload_) : HasSwitch(custom, /*any_value=*/false)) {
        Give(custom.usual);
      } else if (!has_sample && custom.switches.empty() && !custom.usual.webhooks.empty() &&
                 injection_.unknowns.empty()) {
        Note(custom.usual.webhooks[0],
             fmt::format(
                 "which has added {} to some of the pods that it selects, and not to others. It is left "
                 "out here",
                 custom.usual.addition.name));
      }
    }
    for (const std::string& webhook : called_) {
      if (!lessons_.seen_at_work.contains(webhook))
        Note(webhook,
             "and no pod of the input shows it to change anything that schedlab reads. Its pods are left as "
             "they are");
    }
    NoteLapsed();
    Account();
    return std::move(injection_);
  }

 private:
  // Only Pod Security reads a security context, and on OpenShift every pod is given one.
  bool MindsSecurity() const {
    const auto home = store_.Find<api::Namespace>({}, pod_.metadata.namespace_name);
    return home && document::IsOneOf(home->metadata.labels.Get("pod-security.kubernetes.io/enforce"),
                                     "baseline restricted");
  }

  bool Applies(const Lesson& lesson) const {
    if (lesson.addition.kind == Addition::Kind::kSecurityContext && !MindsSecurity()) return false;
    return std::ranges::all_of(lesson.webhooks,
                               [&](const auto& name) { return api::Contains(called_, name); }) &&
           lesson.addition.suits(pod_.metadata.labels, spec_);
  }

  bool HasSwitch(const Custom& custom, bool any_value) const {
    if (custom.switches.empty()) return false;
    const api::StringMap annotations =
        AnnotationsInForce(store_, pod_.metadata.namespace_name, pod_.metadata.annotations);
    return std::ranges::any_of(custom.switches, [&](const api::StringMap::Entry& one) {
      const std::string* value = annotations.Find(one.first);
      return value != nullptr && (any_value || *value == one.second);
    });
  }

  // What passes for a switch may be a checksum, so another value does not count as losing it.
  bool HasLostSwitches(const Lesson& lesson) const {
    if (!lesson.custom) return false;
    const Custom& custom = lessons_.customs[*lesson.custom];
    return !custom.switches.empty() && !HasSwitch(custom, /*any_value=*/true);
  }

  void Give(const Lesson& lesson) {
    const Addition& addition = lesson.addition;
    addition.add(pod_.metadata.labels, spec_);
    given_.push_back(&lesson);
    for (const std::string& name : addition.about) {
      if (addition.kind == Addition::Kind::kContainer) injection_.containers.push_back(name);
      if (addition.kind == Addition::Kind::kAmount) injection_.resources.push_back(name);
    }
  }

  void Note(const std::string& webhook, std::string_view rest) {
    injection_.unknowns.push_back(
        store_.Find<api::MutatingWebhookConfiguration>({}, webhook)
            ->metadata.Diagnose(Severity::kNote, kUnseenWebhook,
                                fmt::format("is selected by the MutatingWebhookConfiguration {}, {}",
                                            api::Mention(webhook), rest)));
  }

  void NoteLapsed() {
    const auto lapsed = lessons_.lapsed.find(workload_);
    if (lapsed == lessons_.lapsed.end() || !lapsed->second.addition.suits(pod_.metadata.labels, spec_))
      return;
    const auto& [addition, seen_in, webhooks, custom] = lapsed->second;
    injection_.unknowns.push_back(seen_in->metadata.Diagnose(
        Severity::kNote, kUnseenWebhook,
        fmt::format(
            "has {} in pod {}, but no webhook of the dump selects that pod, so new pods go without it",
            addition.name, PodName(*seen_in))));
  }

  // A clause for each stretch of lessons that have one source.
  void Account() {
    std::vector<std::string> clauses;
    std::vector<std::string> parts;
    for (size_t i = 0; i < given_.size(); ++i) {
      const Lesson& lesson = *given_[i];
      parts.push_back(lesson.addition.name + lesson.addition.detail);
      if (i + 1 < given_.size() && given_[i + 1]->seen_in == lesson.seen_in) continue;
      clauses.push_back(fmt::format("{}, which pod {} has beyond its template{}",
                                    Enumerated(std::exchange(parts, {})), PodName(*lesson.seen_in),
                                    lesson.webhooks.size() != 1
                                        ? ""
                                        : fmt::format(" (the MutatingWebhookConfiguration {} selects both)",
                                                      api::Mention(lesson.webhooks[0]))));
    }
    injection_.account = api::Join(clauses, "; and ");
  }

  const Lessons& lessons_;
  const store::Store& store_;
  api::Pod& pod_;
  api::PodSpec& spec_;
  std::string workload_;
  std::vector<std::string> called_;  // The configurations that select the pod.
  std::vector<const Lesson*> given_;
  api::Injection injection_;
};

}  // namespace

LearntWebhooks::LearntWebhooks(std::vector<const api::DecodedObject*> input) : input_(std::move(input)) {}

LearntWebhooks::~LearntWebhooks() = default;

bool LearntWebhooks::Admit(const store::Store& store, const Settings& settings, api::Pod& pod,
                           api::PodSpec& spec) const {
  std::call_once(learnt_, [&] { lessons_ = std::make_unique<const Lessons>(Learn(input_, settings)); });
  if (lessons_->is_blank && store.TableOf<api::MutatingWebhookConfiguration>().id_limit() == 0) return false;
  api::Injection injection = Injector(*lessons_, store, pod, spec).Run();
  const bool changed = !injection.account.empty();
  if (changed || !injection.unknowns.empty())
    pod.injection = std::make_shared<const api::Injection>(std::move(injection));
  return changed;
}

Diagnostics NotesOnWebhooks(const api::Pod& pod, const api::ObjectMeta& subject, bool is_changed) {
  if (!pod.injection) return {};
  const std::string name = api::ToLower(subject.kind) + "/" + api::Mention(subject.name);
  Diagnostics notes = is_changed ? pod.injection->unknowns : Diagnostics();
  for (Diagnostic& note : notes) {
    note.message.insert(0, name + " ");
    note.subject_size = name.size();
  }
  if (!pod.injection->account.empty()) {
    notes.push_back(
        subject.Diagnose(Severity::kNote, "learnt",
                         fmt::format("{}{} {}", name, subject.kind == "Pod" ? " gets" : ": new pods get",
                                     pod.injection->account)));
  }
  return notes;
}

}  // namespace schedlab::apiserver
