#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "api/well_known.h"
#include "simulation/input_parts.h"

namespace schedlab::simulation {
namespace {

using Objects = std::vector<const api::DecodedObject*>;

const api::ObjectMeta& MetadataOf(const api::DecodedObject* decoded) {
  return api::MetadataOf(decoded->object);
}

bool IsStored(const api::DecodedObject* decoded) { return decoded->is_from_cluster; }

// Moves each stored object ahead of the first manifest of its name.
void PutStoredFirst(std::span<const api::DecodedObject*> objects, std::string_view default_namespace) {
  while (!objects.empty() && IsStored(objects.front())) objects = objects.subspan(1);
  while (!objects.empty() && !IsStored(objects.back())) objects = objects.first(objects.size() - 1);
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  std::map<Key, size_t> written;
  std::vector<std::tuple<size_t, bool, size_t, const api::DecodedObject*>> places;
  for (size_t i = 0; i < objects.size(); ++i) {
    const api::ObjectMeta& object = MetadataOf(objects[i]);
    const Key key(object.name, object.namespace_name.empty() ? default_namespace : object.namespace_name,
                  object.kind);
    const bool stored = IsStored(objects[i]);
    if (!stored) written.try_emplace(key, i);
    const auto first = stored ? written.find(key) : written.end();
    places.emplace_back(first != written.end() ? first->second : i, !stored, i, objects[i]);
  }
  if (!std::ranges::is_sorted(places)) std::ranges::sort(places);
  for (size_t i = 0; i < objects.size(); ++i) objects[i] = std::get<3>(places[i]);
}

// The pools that the input's own nodes are labelled with.
std::set<std::string_view> NodeGroupsOf(const Manifests& manifests) {
  std::set<std::string_view> groups;
  for (const auto& manifest : manifests) {
    for (const api::DecodedObject& decoded : manifest->objects) {
      const auto* node = std::get_if<api::Ref<api::Node>>(&decoded.object);
      if (node == nullptr) continue;
      if (const api::Membership member = api::MembershipOf(**node); member.key != api::kLabelNodePool)
        groups.insert(member.pool);
    }
  }
  return groups;
}

}  // namespace

Objects OrderObjects(const Manifests& manifests, const RunOptions& options) {
  // Of each name, the last.
  std::map<std::string_view, const api::Manifest::Pool*> pools;
  for (const auto& manifest : manifests) {
    for (const api::Manifest::Pool& pool : manifest->pools) pools[pool.name] = &pool;
  }
  if (std::ranges::any_of(pools, [](const auto& pool) { return pool.second->object->AmendsNodeGroup(); })) {
    const std::set<std::string_view> groups = NodeGroupsOf(manifests);
    std::erase_if(pools, [&](const auto& pool) {
      return pool.second->object->AmendsNodeGroup() && groups.contains(pool.first);
    });
  }
  Objects objects;
  const auto add = [&](const api::Manifest& manifest) {
    const size_t first = objects.size();
    for (const api::DecodedObject& object : manifest.objects) objects.push_back(&object);
    for (const api::Manifest::Pool& pool : manifest.pools) {
      if (pools[pool.name] != &pool)
        std::fill_n(objects.data() + first + pool.begin, pool.end - pool.begin, nullptr);
    }
    objects.erase(std::remove(objects.begin() + static_cast<ptrdiff_t>(first), objects.end(), nullptr),
                  objects.end());
  };
  const std::span all(manifests);
  const size_t baseline = std::min(options.baseline_files, all.size());
  for (const auto files : {all.first(baseline), all.subspan(baseline)}) {
    const size_t first = objects.size();
    for (const bool dumps : {true, false}) {
      for (const auto& manifest : files) {
        if (manifest->is_dump == dumps) add(*manifest);
      }
    }
    PutStoredFirst(std::span(objects).subspan(first), options.default_namespace);
  }
  return objects;
}

}  // namespace schedlab::simulation
