#include "controllers/workloads/member_watch.h"

#include "controllers/workloads/managed.h"

namespace schedlab::controllers {

void MemberWatch::CatchUp(const cluster::Cluster& cluster, const Managed& workload,
                          const std::function<void()>& forget, const std::function<void(size_t)>& visit) {
  constexpr size_t kScatter = 0x9E3779B1;
  const auto& journal = cluster.store().journal();
  const std::vector<Member>& members = workload.pods;
  if (object_ != workload.object || layout_ != workload.layout || moment_ < journal.first() ||
      journal.size() - moment_ > (seen_ > kFew ? seen_ : 0)) {
    *this = {};
    forget();
  } else if (moment_ < journal.size()) {
    for (size_t next = by_pod_.size(); next < seen_; ++next) by_pod_.Add(members[next].pod * kScatter, next);
    for (; moment_ < journal.size(); ++moment_) {
      const std::optional<PodId> pod = store::PodOf(journal[moment_]);
      if (!pod) continue;
      if (const auto member =
              by_pod_.Find(*pod * kScatter, [&](uint32_t at) { return members[at].pod == *pod; }))
        visit(*member);
    }
  }
  for (; seen_ < members.size(); ++seen_) visit(seen_);
  object_ = workload.object;
  layout_ = workload.layout;
  moment_ = journal.size();
}

}  // namespace schedlab::controllers
