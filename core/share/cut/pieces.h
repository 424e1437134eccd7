#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/simulation.h"

// A scenario as a list of objects, which can be left out or lose fields.
namespace schedlab::share {

struct Piece {
  document::Value value;  // It has its apiVersion and kind, unless a typed list gave them.
  api::TypeMeta type;
  bool of_dump = false;
  std::string unit;                            // Of a pod or a workload: the title of its topmost owner.
  std::shared_ptr<const document::Tree> tree;  // Of a value that is not the input's.

  std::string_view name() const { return value["metadata"]["name"].text(); }
  bool Is(std::string_view kind) const { return type.kind == kind && !type.IsCustom(); }
  // Whether it is of a kind that the API server stores, and not a setting of the run.
  bool IsObject() const { return !type.IsCustom() && api::FindKind(type.kind) != nullptr; }
};

using Pieces = std::vector<Piece>;

Pieces PiecesOf(const simulation::Simulation& simulation);
// From YAML.
Piece NewPiece(const std::string& text, bool of_dump);

// `path` has a slash between its keys, and none for the elements of lists.
using FieldFilter = std::function<bool(const std::string& path)>;
Piece Keeping(const Piece& piece, const FieldFilter& keeps);
// Of an object from a cluster: without the fields that schedlab does not read.
Piece OnlyRead(const Piece& piece);
// A counted uid takes next to no room in a link.
std::string PlainUid(size_t number);
Pieces WithPlainUids(const Pieces& pieces);

// Adds each scalar whose key passes.
void CollectTexts(document::Value value, const std::function<bool(std::string_view key)>& passes,
                  std::set<std::string, std::less<>>& out);

// A dump's objects go into one file, and the others into a second.
std::vector<File> FilesOf(const Pieces& pieces, bool as_json);

}  // namespace schedlab::share
