// What a Hider keeps of managedFields. They are written anew from the hidden object, so they have no key that
// it lacks.
#include "api/forms.h"
#include "apiserver/apply/applier.h"
#include "apiserver/apply/managers.h"
#include "share/hider.h"
#include "simulation/input.h"

namespace schedlab::share {
namespace {

using apiserver::FieldPath;
using apiserver::Part;
using document::Tree;
using document::Value;

// Hiding keeps an object's shape, but for the members that it leaves out.
void PairPaths(const Part& plain, const Part& hidden, std::map<FieldPath, FieldPath>& paths) {
  paths[plain.path] = hidden.path;
  std::vector<Part> before = plain.Parts();
  std::erase_if(before, [](const Part& part) {
    return part.path.ends_with("\nf:metadata\nf:managedFields") ||
           part.path.ends_with("\nf:metadata\nf:selfLink");
  });
  const std::vector<Part> after = hidden.Parts();
  for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) PairPaths(before[i], after[i], paths);
}

}  // namespace

void Hider::Expect(const simulation::Input& input) {
  input_ = &input;
  release_ = input.release->name;
  std::set<std::string_view> uids;
  std::vector<const api::Object*> objects;
  const auto note = [&](const api::DecodedObject& decoded) {
    objects.push_back(&decoded.object);
    const api::ObjectMeta& metadata = api::MetadataOf(decoded.object);
    if (!metadata.IsFromCluster() || !uids.insert(metadata.uid).second)
      applied_.emplace(metadata.kind, metadata.name);
  };
  for (const api::DecodedObject* decoded : input.objects) note(*decoded);
  for (const auto& step : input.steps) {
    for (const api::DecodedObject& decoded : step->manifest.objects) note(decoded);
  }
  ExpectDevices(objects);
  ExpectRules();
}

bool Hider::HideWithManagers(Value object, const Place& place) {
  if (!applied_.contains({place.kind, object["metadata"]["name"].text()})) return false;
  apiserver::Managers managers = apiserver::ManagersOf(object);
  if (managers.empty()) return false;
  Tree aside;
  Hide(object, place.kind, {.out = aside, .kind = place.kind, .embedded = place.embedded});
  const Value hidden = *aside.documents().begin();
  std::map<FieldPath, FieldPath> paths;
  PairPaths(Part::Of(place.kind, object), Part::Of(place.kind, hidden), paths);
  for (apiserver::Manager& manager : managers) {
    if (!apiserver::IsKnownManager(manager.name)) manager.name = HideText(manager.name, "labelValue");
    if (manager.subresource != "scale") manager.subresource = HideText(manager.subresource, "name");
    manager.api_version = HideText(manager.api_version, "apiVersion");
    manager.time = HideText(manager.time, "time");
    for (const FieldPath& path : std::exchange(manager.fields, {})) {
      if (const auto found = paths.find(path); found != paths.end()) manager.fields.insert(found->second);
    }
  }
  ++changes_;
  apiserver::CopyWithManagers(hidden, managers, place.out);
  return true;
}

}  // namespace schedlab::share
