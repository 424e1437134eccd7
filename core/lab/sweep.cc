// Sets the field of a sweep in the text of the files, as a person would.
#include <fmt/format.h>

#include "answers/census.h"
#include "api/forms.h"
#include "api/names.h"
#include "document/editing/operation.h"
#include "document/text.h"
#include "lab/experiment.h"

namespace schedlab::lab {
namespace {

// Among these, the items of Lists and the objects of policies.
void FindSwept(document::Value objects, std::string_view kind, std::string_view name,
               std::vector<document::Value>& found) {
  for (const document::Value one : objects) {
    const std::string its_kind = api::ToLower(one["kind"].text());
    if (its_kind == kind && (name.empty() || one["metadata"]["name"].text() == name)) found.push_back(one);
    FindSwept(one.type() == document::Type::kList ? one : one["items"], kind, name, found);
    if (its_kind != "experiment") continue;
    for (const document::Value policy : one["policies"]) FindSwept(policy["objects"], kind, name, found);
  }
}

}  // namespace

simulation::Manifests WithValue(simulation::Manifests manifests, const Sweep& sweep, document::Value value,
                                Diagnostics& diagnostics) {
  const auto refuse = [&](std::string_view why) {
    diagnostics.push_back(
        {.code = "bad-question", .message = fmt::format("the sweep {}", why), .position = sweep.position});
  };
  std::string_view name = sweep.object;
  const std::string kind = api::ToLower(document::Take(name, '/'));
  const std::string written =
      value.type() == document::Type::kString ? answers::Quoted(value.text()) : std::string(value.text());
  bool is_found = false;
  for (auto& manifest : manifests) {
    std::vector<document::Value> objects;
    FindSwept(manifest->trees.front()->documents(), kind, name, objects);
    if (objects.empty()) continue;
    is_found = true;
    editing::EditedText text(manifest->source());
    const auto set = [&](document::Value object) {
      return editing::Apply({editing::Operation::Kind::kSet, object, sweep.field, written}, text).has_value();
    };
    if (std::ranges::all_of(objects, set)) {
      manifest =
          std::make_shared<const api::Manifest>(api::ReadManifest(std::string(text.name()), text.text()));
    } else {
      refuse("cannot set its field: the object has no such place");
    }
  }
  if (!is_found)
    refuse("names no object of the input; write KIND/NAME, such as load/web or nodepool/general");
  return manifests;
}

}  // namespace schedlab::lab
