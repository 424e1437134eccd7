#include "api/meta.h"

#include "api/names.h"

namespace schedlab::api {

std::string ObjectMeta::Key() const { return namespace_name.empty() ? name : namespace_name + "/" + name; }

std::string ObjectMeta::Title() const { return ToLower(kind) + "/" + name + " in " + namespace_name; }

const OwnerReference* ObjectMeta::Controller() const {
  const auto found = std::ranges::find(owner_references, true, &OwnerReference::controller);
  return found != owner_references.end() ? &*found : nullptr;
}

bool ObjectMeta::IsControlledBy(const ObjectMeta& owner) const {
  const OwnerReference* controller = Controller();
  if (controller == nullptr || namespace_name != owner.namespace_name) return false;
  if (!controller->uid.empty() && !owner.uid.empty()) return controller->uid == owner.uid;
  return controller->kind == owner.kind && controller->name == owner.name;
}

Diagnostic ObjectMeta::Diagnose(Severity severity, std::string code, std::string message,
                                std::string field) const {
  Position position = document::Nearest(origin, field).position();
  return {severity, std::move(code), std::move(message), std::move(field), std::move(position)};
}

Diagnostic ObjectMeta::Doubt(Sway sway, std::string code, std::string message, std::string field) const {
  Diagnostic doubt = Diagnose(Severity::kWarning, std::move(code), std::move(message), std::move(field));
  doubt.doubted = Title();
  doubt.sway = sway;
  return doubt;
}

static void Decode(document::Field field, OwnerReference& out) {
  field.Read("OwnerReference", {{"apiVersion", out.api_version},
                                {"kind", out.kind},
                                {"name", out.name},
                                {"uid", out.uid},
                                {"controller", out.controller}});
}

void Decode(document::Field field, ObjectMeta& out) {
  field.Read("ObjectMeta", {{"name", out.name},
                            {"namespace", out.namespace_name},
                            {"labels", out.labels},
                            {"annotations", out.annotations},
                            {"generateName", out.generate_name},
                            {"uid", out.uid},
                            {"ownerReferences", out.owner_references},
                            {"creationTimestamp", out.creation_timestamp},
                            {"deletionTimestamp", out.deletion_timestamp}});
}

void DecodeEnvelope(document::Field object, ObjectMeta& out) {
  object.Read({"apiVersion", "kind", {"metadata", out}, "spec", "status"});
}

}  // namespace schedlab::api
