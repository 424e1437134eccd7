#include "answers/fixes/reread.h"

#include <algorithm>

#include "document/text.h"

namespace schedlab::fixes {
namespace {

using api::Manifest;
using document::Value;

// One list, to which nothing that is added could be the second of its kind.
bool IsPlainDump(const Manifest& file) {
  return file.is_dump && !file.has_added_kinds && file.trees.front()->documents().size() == 1 &&
         file.pools.empty() && file.scenarios.empty() && !HasErrors(file.diagnostics);
}

// The item as it is now, and what was added after it. Nothing for the last, whose end is not known.
std::optional<Manifest> ReadItem(const Manifest& dump, const editing::EditedText& text, Value item) {
  const Value items = (*dump.trees.front()->documents().begin())["items"];
  auto next = std::find(items.begin(), items.end(), item);
  if (next != items.end()) ++next;
  if (next == items.end() || !item.source_text().starts_with('{')) return std::nullopt;
  const auto offset_of = [&](Value value) {
    return text.OffsetOf(dump.source().text().size() - value.source_text().size());
  };
  std::string part = "[" + text.text().substr(offset_of(item), offset_of(*next) - offset_of(item));
  part.erase(part.find_last_not_of(document::kSpace));
  Manifest read = api::ReadManifest(text.name(), part + "]");
  size_t taken = read.objects.size() + read.scenarios.size();
  for (const Manifest::Pool& pool : read.pools) taken = taken + 1 - (pool.end - pool.begin);
  if (!read.diagnostics.empty() || taken != (*read.trees.front()->documents().begin()).size())
    return std::nullopt;
  return read;
}

}  // namespace

std::optional<Manifest> RereadEdited(const Manifest& dump, const editing::EditedText& text,
                                     std::span<const Value> edited) {
  if (!IsPlainDump(dump)) return std::nullopt;
  Manifest now = dump;
  now.objects.clear();
  std::vector<Value> unseen(edited.begin(), edited.end());
  for (const api::DecodedObject& object : dump.objects) {
    const api::ObjectMeta& metadata = api::MetadataOf(object.object);
    // The place of any other may decide whether it is admitted.
    if (!metadata.IsFromCluster()) return std::nullopt;
    if (std::erase(unseen, metadata.origin) == 0) {
      now.objects.push_back(object);
      continue;
    }
    const std::optional<Manifest> part = ReadItem(dump, text, metadata.origin);
    if (!part) return std::nullopt;
    for (Manifest::Pool pool : part->pools) {
      pool.begin += now.objects.size();
      pool.end += now.objects.size();
      now.pools.push_back(std::move(pool));
    }
    for (const api::DecodedObject& one : part->objects) now.objects.emplace_back(one).in_dump = true;
    now.scenarios.insert(now.scenarios.end(), part->scenarios.begin(), part->scenarios.end());
    now.trees.insert(now.trees.end(), part->trees.begin(), part->trees.end());
  }
  return unseen.empty() ? std::optional(std::move(now)) : std::nullopt;
}

}  // namespace schedlab::fixes
