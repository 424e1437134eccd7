#include "api/kindless.h"

#include <algorithm>

#include "api/names.h"
#include "api/object.h"

namespace schedlab::api {
namespace {

void CopyAs(std::string_view api_version, std::string_view kind, document::Value object,
            document::Tree& out) {
  out.OpenLike({}, object);
  out.AddLike("apiVersion", api_version, object);
  out.AddLike("kind", kind, object);
  for (const document::Value member : object) {
    if (member.key() != "apiVersion" && member.key() != "kind") out.Copy(member.key(), member);
  }
  out.Close();
}

// As tools name their lists and folders: storage-classes, persistent_volumes, pvcs.
const Kind* KindOfList(std::string_view word) {
  std::string plain(word.substr(0, word.find('.')));
  std::erase_if(plain, [](char c) { return c == '-' || c == '_'; });
  const Kind* kind = KindCalled(plain);
  return kind == nullptr && plain.ends_with('s') ? KindCalled(plain.substr(0, plain.size() - 1)) : kind;
}

// By the nearest part of the path that is not the object's own name or namespace.
const Kind* KindByPath(std::string_view path, document::Value object) {
  const document::Value metadata = object["metadata"];
  if (object["kind"].exists() || metadata["uid"].text().empty()) return nullptr;
  std::vector<std::string> parts = Split(path, "/");
  for (const std::string_view own : {metadata["name"].text(), metadata["namespace"].text()}) {
    const std::string& last = parts.back();
    if (parts.size() > 1 && !own.empty() && last.starts_with(own) &&
        (last.size() == own.size() || last[own.size()] == '.'))
      parts.pop_back();
  }
  return KindOfList(parts.back());
}

bool CopyByPath(std::string_view path, document::Value document, document::Tree& out) {
  const document::Value items = document.type() == document::Type::kList ? document : document["items"];
  const auto copy = [&](document::Value object) {
    const Kind* kind = KindByPath(path, object);
    if (kind != nullptr) CopyAs(kind->api_version, kind->name, object, out);
    return kind != nullptr;
  };
  // kubectl writes a list's kind last, so one that has only its version is cut off.
  if (document["kind"].exists() || (items.exists() && document["apiVersion"].exists())) return false;
  return items.exists() ? items.size() > 0 && std::all_of(items.begin(), items.end(), copy) : copy(document);
}

void CopySimulatorExport(document::Value document, document::Tree& out) {
  for (const document::Value member : document) {
    if (member.key() == "schedulerConfig" && member.type() == document::Type::kMap && member.size() > 0)
      CopyAs("kubescheduler.config.k8s.io/v1", "KubeSchedulerConfiguration", member, out);
    const Kind* kind = KindOfList(member.key());
    for (const document::Value object : member) {
      if (kind != nullptr && object.type() == document::Type::kMap)
        CopyAs(kind->api_version, kind->name, object, out);
    }
  }
}

}  // namespace

bool IsSimulatorExport(document::Value document) {
  return !document["kind"].exists() && document["nodes"].exists() && document["pods"].exists() &&
         (document["pvs"].exists() || document["schedulerConfig"].exists());
}

std::shared_ptr<const document::Tree> WithKinds(const std::shared_ptr<const document::Tree>& file) {
  const document::Value documents = file->documents();
  if (documents.size() != 1 || (*documents.begin())["kind"].exists()) return nullptr;
  const document::Value document = *documents.begin();
  auto out = std::make_shared<document::Tree>(std::shared_ptr<const document::Source>(file, &file->source()));
  if (IsSimulatorExport(document)) {
    CopySimulatorExport(document, *out);
    return out;
  }
  return CopyByPath(file->source().name(), document, *out) ? out : nullptr;
}

}  // namespace schedlab::api
