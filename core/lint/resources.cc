#include "api/pod_requests.h"
#include "lint/linter.h"

namespace schedlab::lint {
namespace {

constexpr int64_t kKibi = 1024;
constexpr int64_t kFewBytes = 64 * kKibi;
constexpr int64_t kRealNodeMemory = kKibi * kKibi * kKibi;
constexpr int64_t kAbsurdCpus = 100'000;

class Quantities {
 public:
  explicit Quantities(Linter& linter)
      : linter_(linter),
        nodes_are_toys_(linter.nodes().count() > 0 &&
                        linter.nodes()[linter.nodes().order().At(0)].allocatable.Get(api::kMemory).Value() <
                            kRealNodeMemory) {}

  void Check(const Subject& subject) {
    const api::PodSpec& spec = subject.spec();
    const api::Path root("spec");
    Check(subject, spec.resources, root);
    for (const bool init : {false, true}) {
      const auto& containers = init ? spec.init_containers : spec.containers;
      const api::Path list = root.Child(init ? "initContainers" : "containers");
      for (size_t i = 0; i < containers.size(); ++i) Check(subject, containers[i].resources, list.Index(i));
    }
  }

 private:
  void Check(const Subject& subject, const api::ResourceRequirements& resources, const api::Path& owner) {
    for (const bool limits : {false, true}) {
      for (const auto& [name, amount] : limits ? resources.limits : resources.requests) {
        // A request that equals its limit may be a copy of it.
        if (!IsUnlikely(name, amount) || (!limits && resources.limits.Get(name) == amount)) continue;
        Report(subject,
               fmt::format("{}.resources.{}[{}]", owner.ToString(), limits ? "limits" : "requests", name),
               name, amount);
      }
    }
  }

  bool IsUnlikely(std::string_view name, const api::Quantity& amount) const {
    if (name == api::kCpu) return amount >= api::Quantity::Units(kAbsurdCpus);
    if (name != api::kMemory && name != api::kEphemeralStorage) return false;
    if (amount.IsZero() || amount >= api::Quantity::Units(kFewBytes)) return false;
    return amount.MilliValue() % 1000 != 0 || !nodes_are_toys_;
  }

  void Report(const Subject& subject, const std::string& field, std::string_view name,
              const api::Quantity& amount) {
    std::string text(document::Nearest(subject.pod->metadata.origin, field).text());
    if (text.empty()) text = amount.ToString();
    const std::string number = text.substr(0, text.find_first_not_of("0123456789."));
    const bool is_cpu = name == api::kCpu;
    const std::string meaning = amount.MilliValue() < 1000
                                    ? "less than one byte"
                                    : fmt::format("{} {}", amount.Value(), is_cpu ? "cores" : "bytes");
    linter_.Report(subject, {Severity::kWarning, "unlikely-quantity", field,
                             fmt::format("{}: {} means {}", name, text, meaning),
                             fmt::format("did you mean {}{}?", number, is_cpu ? "m" : "Mi")});
  }

  Linter& linter_;
  bool nodes_are_toys_;  // Then a few bytes are meant.
};

// Reports the first resource of which the pod would need less with its sidecars last.
void CheckSidecarOrder(Linter& linter, const Subject& subject) {
  const auto is_plain = [](const api::Container& container) { return !container.IsSidecar(); };
  const auto& containers = subject.spec().init_containers;
  if (std::ranges::is_partitioned(containers, is_plain)) return;
  api::PodSpec reordered = subject.spec();
  std::ranges::stable_partition(reordered.init_containers, is_plain);
  const api::ResourceList least = api::PodRequests(reordered);
  for (const auto& [name, amount] : api::PodRequests(subject.spec())) {
    if (amount <= least.Get(name)) continue;
    const auto sidecar = std::ranges::find_if_not(containers, is_plain);
    linter.Report(subject,
                  {Severity::kNote, "sidecar-raises-request",
                   fmt::format("spec.initContainers[{}]", sidecar - containers.begin()),
                   fmt::format("the pod counts as {} of {}, since the sidecar {} runs beside the init "
                               "containers after it",
                               amount.ToString(), name, sidecar->name),
                   fmt::format("with sidecars last it would count as {}", least.Get(name).ToString())});
    return;
  }
}

}  // namespace

void LintResources(Linter& linter) {
  Quantities quantities(linter);
  for (const Subject& subject : linter.subjects()) {
    quantities.Check(subject);
    CheckSidecarOrder(linter, subject);
  }
}

}  // namespace schedlab::lint
