#include "apiserver/merge.h"

namespace schedlab::apiserver {
namespace {

using document::KubernetesSchemas;
using document::Schema;
using document::Tree;
using document::Type;
using document::Value;

// One value in each of the three documents.
struct Versions {
  Value live;
  Value last;
  Value applied;
};

// The children of a map, or the elements of a list, by what identifies them. Elements that share a merge
// key, as one port does for TCP and UDP, are told apart by their order.
class Children {
 public:
  using Id = std::pair<std::string_view, size_t>;

  Children(Value parent, Type expected, std::string_view merge_key = {}) {
    if (parent.type() != expected) return;
    std::map<std::string_view, size_t> repeats;
    for (const Value child : parent) {
      const std::string_view name = expected == Type::kMap ? child.key() : child[merge_key].text();
      const auto [at, is_new] =
          ranks_.try_emplace({name, expected == Type::kMap ? 0 : repeats[name]++}, list_.size());
      if (is_new) list_.emplace_back();
      list_[at->second] = {at->first, child};
    }
  }

  const std::vector<std::pair<Id, Value>>& list() const { return list_; }
  // The size of the list for one that is not there.
  size_t Rank(const Id& id) const {
    const auto found = ranks_.find(id);
    return found != ranks_.end() ? found->second : list_.size();
  }
  Value operator[](const Id& id) const {
    const size_t rank = Rank(id);
    return rank < list_.size() ? list_[rank].second : Value();
  }

 private:
  std::vector<std::pair<Id, Value>> list_;
  std::map<Id, size_t> ranks_;
};

class Merger {
 public:
  explicit Merger(Tree& out) : out_(out) {}

  // `clear_unset` is for a union, such as a volume: choosing another member drops the former one.
  void MergeMap(std::string_view key, std::string_view type, Versions maps, bool clear_unset = false) {
    const bool root = out_.depth() == 0;
    const Children live(maps.live, Type::kMap);
    const Children last(maps.last, Type::kMap);
    const Children applied(maps.applied, Type::kMap);
    const Schema* schema = KubernetesSchemas().StructIn(type);
    out_.OpenLike(key, maps.applied);
    for (const auto& [id, value] : applied.list()) {
      const Schema::Field* field = schema != nullptr ? schema->Find(id.first) : nullptr;
      if (!value.is_null())
        MergeMember(field != nullptr ? *field : Schema::Field(), {live[id], last[id], value});
    }
    for (const auto& [id, value] : live.list()) {
      const bool unset = applied[id].is_null();
      const bool dropped = clear_unset || applied[id].exists() || last[id].exists();
      if (unset && (!dropped || (root && id.first == "status"))) out_.Copy(id.first, value);
    }
    out_.Close();
  }

 private:
  void MergeMember(const Schema::Field& field, Versions member) {
    const std::string_view key = member.applied.key();
    if (member.applied.type() == Type::kList && !field.merge_key.empty()) {
      MergeList(field, member);
    } else if (member.applied.type() == Type::kMap && field.patch_strategy != "replace") {
      if (out_.depth() == 1 && key == "status") member.last = {};
      MergeMap(key, field.type, member, field.patch_strategy == "retainKeys" && member.applied.size() > 0);
    } else {
      out_.Copy(key, member.applied);
    }
  }

  // Applied elements come in their own order. One that only the server has stays ahead of those it preceded.
  void MergeList(const Schema::Field& field, Versions lists) {
    const Children live(lists.live, Type::kList, field.merge_key);
    const Children last(lists.last, Type::kList, field.merge_key);
    const Children applied(lists.applied, Type::kList, field.merge_key);
    size_t next = 0;
    const auto keep_live_before = [&](size_t rank) {
      for (; next < rank; ++next) {
        const auto& [id, value] = live.list()[next];
        if (!applied[id].exists() && !last[id].exists()) out_.Copy({}, value);
      }
    };
    out_.OpenLike(field.name, lists.applied);
    for (const auto& [id, value] : applied.list()) {
      if (live[id].exists()) keep_live_before(live.Rank(id));
      if (value.type() == Type::kMap) {
        MergeMap({}, field.type, {live[id], last[id], value}, field.patch_strategy.ends_with("retainKeys"));
      } else {
        out_.Copy({}, value);
      }
    }
    keep_live_before(live.list().size());
    out_.Close();
  }

  Tree& out_;
};

}  // namespace

std::shared_ptr<const Tree> MergeApplied(std::string_view kind, Value live, Value last_applied,
                                         Value applied) {
  auto merged = std::make_shared<Tree>();
  Merger(*merged).MergeMap({}, document::KubernetesTypeOf(kind), {live, last_applied, applied});
  return merged;
}

}  // namespace schedlab::apiserver
