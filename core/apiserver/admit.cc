#include "apiserver/admit.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "apiserver/admission/service_account.h"
#include "apiserver/form.h"
#include "apiserver/lifecycle.h"
#include "apiserver/replica_failure.h"

namespace schedlab::apiserver {
namespace {

// One for each name, and none for a pod that another copy of it has brought into being.
void KeepNeverStored(const store::Store& store, std::vector<RejectedPod>& pods) {
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(pods, [&](const RejectedPod& pod) {
    return store.Find<api::Pod>(pod.namespace_name, pod.name) ||
           (!pod.name.empty() && !seen.emplace(pod.namespace_name, pod.name).second);
  });
}

// Objects from a cluster that a later and different copy has displaced.
class Replaced {
 public:
  void Add(const api::ObjectMeta& earlier, const api::ObjectMeta& later) {
    if (!earlier.IsFromCluster() || !later.IsFromCluster() || earlier.origin.IsWrittenLike(later.origin))
      return;
    if (count_++ == 0) first_ = {earlier.origin, later.origin};
  }

  void Report(Diagnostics& diagnostics) const {
    if (count_ == 0) return;
    const Position later = first_.second.position();
    diagnostics.push_back(
        {.severity = Severity::kWarning,
         .code = "replaced",
         .message =
             fmt::format("this object from a cluster is replaced by the copy at {}:{}{}", later.file,
                         later.line, count_ > 1 ? fmt::format(", and {} more by theirs", count_ - 1) : ""),
         .position = first_.first.position()});
  }

 private:
  size_t count_ = 0;
  std::pair<document::Value, document::Value> first_;
};

// The tools that were read off the dump, but for the usual one.
class Methods {
 public:
  void Add(ApplyMethod method, const api::ObjectMeta& manifest) {
    if (method != ApplyMethod::kClientSide) uses_[method].push_back(&manifest);
  }

  void Report(Diagnostics& diagnostics) const {
    constexpr std::array kHow = {"", "server-side", "as Helm 3 does", "as Helm 4 does"};
    for (const auto& [method, manifests] : uses_) {
      const size_t others = manifests.size() - 1;
      diagnostics.push_back(manifests[0]->Diagnose(
          Severity::kNote, "applied-as",
          fmt::format(
              "this object{} applied {}, going by the dump's managedFields (to say otherwise, use --apply)",
              others > 0 ? fmt::format(" and {} more are", others) : " is",
              kHow.at(static_cast<size_t>(method)))));
    }
  }

 private:
  std::map<ApplyMethod, std::vector<const api::ObjectMeta*>> uses_;
};

// kubectl applies a file from the top, whereas the input is admitted kind by kind.
class NewNamespaces {
 public:
  void Add(const api::ObjectMeta& home) {
    if (!home.IsFromCluster()) places_.emplace(home.name, home.origin.position());
  }

  Verdict RefuseIfEarly(const store::Store& store, const api::ObjectMeta& object,
                        std::string_view home) const {
    const auto found = places_.find(home);
    if (found == places_.end() || object.IsFromCluster() || !ListsNamespaces(store)) return std::nullopt;
    const Position& made = found->second;
    const Position used = object.origin.position();
    if (used.file != made.file || std::tie(used.line, used.column) >= std::tie(made.line, made.column))
      return std::nullopt;
    return NamespaceNotFound(
        object, home,
        fmt::format("kubectl applies a file in order, so move the Namespace at line {} above it", made.line));
  }

 private:
  std::map<std::string, Position, std::less<>> places_;
};

// By place in `objects`, which are pods or nodes: what the server would store of each new one that passes
// without a word, whatever others come before it. The batches are the same for any threads, since a pod
// shares its spec only within one.
std::vector<std::optional<api::Object>> AdmitAhead(std::span<const api::DecodedObject* const> objects,
                                                   const ApiServer& server, const store::Store& store,
                                                   const ForEach& for_each) {
  constexpr size_t kBatch = 512;
  if (objects.size() <= kBatch || objects.back()->in_dump ||
      !document::IsOneOf(api::MetadataOf(objects[0]->object).kind, "Pod Node"))
    return {};
  std::vector<std::optional<api::Object>> admitted(objects.size());
  for_each(((objects.size() - 1) / kBatch) + 1, [&](size_t batch) {
    std::optional<std::pair<ApiServer, store::Store>> own;
    for (size_t i = batch * kBatch; i < std::min(objects.size(), (batch + 1) * kBatch); ++i) {
      if (objects[i]->in_dump || !objects[i]->error.empty()) continue;
      const api::ObjectMeta& given = api::MetadataOf(objects[i]->object);
      if (given.IsFromCluster() || given.name.empty() ||
          !store.quotas().In(server.NamespaceOf(given)).empty())
        continue;
      if (!own) own.emplace(server, store.Apart());
      Response response = own->first.Apply(own->second, *objects[i]);
      if (response.refusal || !response.warnings.empty()) continue;
      if (response.home) own->second.Put(response.home);
      admitted[i] = std::move(response.object);
    }
  });
  return admitted;
}

// Stores such an object, unless it updates another, or its namespace stands in the way or is still to be
// made.
bool Commit(api::Object object, const NewNamespaces& new_namespaces, store::Store& store) {
  const api::ObjectMeta& metadata = api::MetadataOf(object);
  return !MissingHome(store, metadata.namespace_name) &&
         !new_namespaces.RefuseIfEarly(store, metadata, metadata.namespace_name) &&
         store.CreateIfNew(std::move(object));
}

void TakeDumpedPods(const DumpedPods& pods, store::Store& store) {
  pods.store.ForEach<api::Namespace>([&](const api::Ref<api::Namespace>& implied) {
    if (!store.IdOf(implied)) store.Put(implied);
  });
  store.TakePods(pods.store);
}

}  // namespace

Admitted Admit(std::span<const api::DecodedObject* const> input, std::string_view default_namespace,
               Diagnostics& diagnostics, const config::Release& release, Settings settings,
               const ForEach& for_each, const DumpedPods* dumped) {
  std::array<std::vector<const api::DecodedObject*>, std::variant_size_v<api::Object>> by_kind;
  for (const api::DecodedObject* decoded : input) by_kind.at(decoded->object.index()).push_back(decoded);

  Admitted admitted;
  ApiServer& server = admitted.server.emplace(std::string(default_namespace), release, std::move(settings));
  store::Store store = server.NewStore();
  server.set_on_cluster(std::ranges::any_of(input, &api::DecodedObject::in_dump));
  Replaced replaced;
  Methods methods;
  NewNamespaces new_namespaces;
  const std::optional<ApplyMethod> asked = server.settings().apply;
  const bool sorts = asked == ApplyMethod::kHelm3 || asked == ApplyMethod::kHelm4;
  const auto apply = [&](const api::DecodedObject& decoded) -> Response {
    const api::ObjectMeta& metadata = api::MetadataOf(decoded.object);
    if (!decoded.error.empty()) return {Refusal{metadata.name, decoded.error, {}}};
    Verdict early = new_namespaces.RefuseIfEarly(store, metadata, server.NamespaceOf(metadata));
    return early ? Response{std::move(early)} : server.Apply(store, decoded);
  };
  for (std::span of_kind : by_kind) {
    if (dumped != nullptr && !of_kind.empty() &&
        std::holds_alternative<api::Ref<api::Pod>>(of_kind[0]->object)) {
      TakeDumpedPods(*dumped, store);
      of_kind = of_kind.subspan(dumped->size());
    }
    if (!of_kind.empty()) store.Reserve(of_kind[0]->object, of_kind.size() + 1);
    std::vector<std::optional<api::Object>> ahead = AdmitAhead(of_kind, server, store, for_each);
    for (size_t i = 0; i < of_kind.size(); ++i) {
      if (i + store::kLookAhead < of_kind.size()) {
        const size_t later = i + store::kLookAhead;
        store::Prefetch(
            &api::MetadataOf(!ahead.empty() && ahead[later] ? *ahead[later] : of_kind[later]->object));
      }
      if (!ahead.empty() && ahead[i] && Commit(*std::move(ahead[i]), new_namespaces, store)) continue;
      const api::DecodedObject* decoded = of_kind[i];
      const api::ObjectMeta& metadata = api::MetadataOf(decoded->object);
      auto [refusal, object, home, method, warnings] = apply(*decoded);
      diagnostics.insert(diagnostics.end(), warnings.begin(), warnings.end());
      if (method && !asked) methods.Add(*method, metadata);
      if (!refusal) {
        if (home) store.Put(home);
        store::Change change = store.ToPut(std::move(object));
        if (const auto* update = std::get_if<store::Update>(&change); update != nullptr && !method)
          replaced.Add(api::MetadataOf(*update->before), metadata);
        if (metadata.kind == "Namespace" && !sorts && !std::holds_alternative<store::Update>(change))
          new_namespaces.Add(metadata);
        store.Apply(std::move(change));
        continue;
      }
      diagnostics.insert(diagnostics.end(), refusal->diagnostics.begin(), refusal->diagnostics.end());
      if (std::holds_alternative<api::Ref<api::Pod>>(decoded->object)) {
        const bool placed = !refusal->diagnostics.empty();
        admitted.rejected_pods.push_back(
            {std::string(server.NamespaceOf(metadata)), std::move(refusal->name), std::move(refusal->message),
             placed ? refusal->diagnostics[0].position : metadata.origin.position()});
      }
    }
  }
  DropRepeatedFaults(diagnostics);
  replaced.Report(diagnostics);
  methods.Report(diagnostics);
  KeepNeverStored(store, admitted.rejected_pods);
  for (Diagnostic& doubt : DoubtServiceAccounts(store, dumped != nullptr ? dumped->size() : 0))
    diagnostics.push_back(std::move(doubt));
  MarkUnexplainedRefusals(input, server, store);
  admitted.objects = std::move(store).List();
  return admitted;
}

}  // namespace schedlab::apiserver
