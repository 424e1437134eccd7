#include "share/cut/pieces.h"

#include <fmt/format.h>

#include "document/parse.h"
#include "document/text.h"
#include "document/yaml_writer.h"

namespace schedlab::share {
namespace {

using document::Tree;
using document::Type;
using document::Value;

std::string UnitOf(const simulation::Simulation& simulation, Value object, api::TypeMeta type) {
  const api::Kind* kind = type.IsCustom() ? nullptr : api::FindKind(type.kind);
  if (kind == nullptr || (kind->name != "Pod" && !controllers::IsManaged(kind->name))) return {};
  const Value written = object["metadata"];
  api::ObjectMeta metadata{.kind = kind->name,
                           .name = std::string(written["name"].text()),
                           .namespace_name = std::string(written["namespace"].text())};
  metadata.namespace_name = simulation.server().NamespaceOf(metadata);
  for (const Value owner : written["ownerReferences"]) {
    metadata.owner_references.push_back({std::string(owner["apiVersion"].text()),
                                         std::string(owner["kind"].text()), std::string(owner["name"].text()),
                                         std::string(owner["uid"].text()),
                                         owner["controller"].text() == "true"});
  }
  return simulation.cluster().workloads().TopOf(metadata).Title();
}

void AddPieces(const simulation::Simulation& simulation, Value value, api::TypeMeta implied, bool of_dump,
               Pieces& out) {
  const api::TypeMeta type = api::TypeMeta::Of(value, implied);
  if (value.type() == Type::kList || api::IsList(value, type.kind)) {
    const bool is_bare = value.type() == Type::kList;
    for (const Value item : is_bare ? value : value["items"])
      AddPieces(simulation, item, is_bare ? implied : type.OfItems(), of_dump, out);
  } else if (value.type() == Type::kMap && type.kind != "Secret") {
    out.push_back({value, type, of_dump, UnitOf(simulation, value, type)});
  }
}

// `copy` adds one member of the object.
Piece Rebuilt(const Piece& piece, const std::function<void(Value member, Tree& out)>& copy) {
  const auto tree = std::make_shared<Tree>();
  const Value root = tree->Open({}, Type::kMap);
  if (!piece.type.api_version.empty()) tree->Add("apiVersion", Type::kString, piece.type.api_version);
  tree->Add("kind", Type::kString, piece.type.kind);
  for (const Value member : piece.value) {
    if (member.key() != "apiVersion" && member.key() != "kind") copy(member, *tree);
  }
  tree->Close();
  return {root, api::TypeMeta::Of(root, {}), piece.of_dump, piece.unit, tree};
}

void CopyKept(Value value, const std::string& above, const FieldFilter& keeps, Tree& out) {
  const std::string path =
      value.key().empty() ? above : (above.empty() ? "" : above + "/") + std::string(value.key());
  if (!value.key().empty() && !keeps(path)) return;
  if (value.type() < Type::kList) {
    out.Add(value.key(), value.type(), value.text());
    return;
  }
  const Value copy = out.Open(value.key(), value.type());
  for (const Value child : value) CopyKept(child, path, keeps, out);
  out.Close();
  if (copy.size() == 0 && value.size() > 0 && !value.key().empty()) out.Drop(copy);
}

void CopyRead(Value value, std::string_view type, Tree& out) {
  if (type.empty() || type == "dropped" || type == "lastApplied" || (value.is_null() && !value.key().empty()))
    return;
  const std::optional<document::Shape> shape = api::ReadSchemas().ShapeOf(value, type);
  if (value.type() < Type::kList || !shape) {
    out.Copy(value.key(), value);
    return;
  }
  const Value copy = out.Open(value.key(), value.type());
  for (const Value child : value) {
    const document::Schema::Field* field =
        shape->schema != nullptr ? shape->schema->Find(child.key()) : nullptr;
    CopyRead(child, shape->schema == nullptr ? shape->type : field != nullptr ? field->type : "", out);
  }
  out.Close();
  if (copy.size() == 0 && document::IsOneOf(value.key(), "annotations spec status resources securityContext"))
    out.Drop(copy);
}

void CopyWithUids(Value value, std::map<std::string, size_t, std::less<>>& numbers, Tree& out) {
  if (value.type() >= Type::kList) {
    out.Open(value.key(), value.type());
    for (const Value child : value) CopyWithUids(child, numbers, out);
    out.Close();
  } else if (value.key() == "uid" && !value.text().empty()) {
    out.Add("uid", Type::kString, PlainUid(numbers.emplace(value.text(), numbers.size() + 1).first->second));
  } else {
    out.Add(value.key(), value.type(), value.text());
  }
}

}  // namespace

Pieces PiecesOf(const simulation::Simulation& simulation) {
  Pieces pieces;
  for (const auto& manifest : simulation.input().manifests)
    AddPieces(simulation, manifest->trees.front()->documents(), {}, manifest->is_dump, pieces);
  return pieces;
}

Piece NewPiece(const std::string& text, bool of_dump) {
  Diagnostics none;
  const auto tree = document::Parse({}, text, none);
  const Value root = *tree->documents().begin();
  return {root, api::TypeMeta::Of(root, {}), of_dump, {}, tree};
}

Piece Keeping(const Piece& piece, const FieldFilter& keeps) {
  return Rebuilt(piece, [&](Value member, Tree& out) { CopyKept(member, "", keeps, out); });
}

Piece OnlyRead(const Piece& piece) {
  // A manifest has to stay valid, and an old version has its fields elsewhere.
  if (!piece.IsObject() || !piece.value["metadata"]["uid"].exists() ||
      piece.type.api_version != api::FindKind(piece.type.kind)->api_version)
    return piece;
  const document::Schema& schema = *api::ReadSchemas().Find(piece.type.kind);
  return Rebuilt(piece, [&](Value member, Tree& out) {
    if (const document::Schema::Field* field = schema.Find(member.key())) CopyRead(member, field->type, out);
  });
}

std::string PlainUid(size_t number) { return fmt::format("00000000-0000-0000-0000-{:012}", number); }

Pieces WithPlainUids(const Pieces& pieces) {
  std::map<std::string, size_t, std::less<>> numbers;
  Pieces shorter;
  for (const Piece& piece : pieces)
    shorter.push_back(Rebuilt(piece, [&](Value member, Tree& out) { CopyWithUids(member, numbers, out); }));
  return shorter;
}

void CollectTexts(Value value, const std::function<bool(std::string_view key)>& passes,
                  std::set<std::string, std::less<>>& out) {
  if (value.type() == Type::kString && passes(value.key())) out.emplace(value.text());
  for (const Value child : value) CollectTexts(child, passes, out);
}

std::vector<File> FilesOf(const Pieces& pieces, bool as_json) {
  const document::YamlStyle json{.json = true, .compact = true};
  const document::YamlStyle yaml{.plain = document::YamlStyle::Plain::kNames, .list_indent = 2};
  std::vector<File> files = {{"cluster.yaml"}, {"manifests.yaml"}};
  for (const Piece& given : pieces) {
    const Piece piece =
        given.value["kind"].exists() ? given : Keeping(given, [](const std::string&) { return true; });
    std::string& text = files[piece.of_dump ? 0 : 1].text;
    text += as_json ? json.Flow(piece.value) + "\n"
                    : (text.empty() ? "" : "---\n") + yaml.Alone(piece.value, 0) + "\n";
  }
  std::erase_if(files, [](const File& file) { return file.text.empty(); });
  return files;
}

}  // namespace schedlab::share
