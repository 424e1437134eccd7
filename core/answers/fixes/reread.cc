#include "answers/fixes/reread.h"

#include <algorithm>

#include "document/text.h"

namespace schedlab::fixes {
namespace {

using api::Manifest;
using document::Value;

constexpr size_t kUsualAdditions = 256;

// One list, to which nothing that is added could be the second of its kind.
bool IsPlainDump(const Manifest& file) {
  return file.is_dump && !file.has_added_kinds && file.trees.front()->documents().size() == 1 &&
         file.pools.empty() && file.scenarios.empty() && !HasErrors(file.diagnostics);
}

size_t OffsetIn(const Manifest& file, Value value) {
  return file.source().text().size() - value.source_text().size();
}

Value ItemsOf(const Manifest& dump) { return (*dump.trees.front()->documents().begin())["items"]; }

// Absent unless both are items of the list, in JSON.
Value ItemAfter(const Manifest& dump, Value item) {
  const Value items = ItemsOf(dump);
  auto next = std::find(items.begin(), items.end(), item);
  if (next != items.end()) ++next;
  return next != items.end() && item.source_text().starts_with('{') ? *next : Value();
}

// The item as it is now, and what was added after it. Nothing for the last, whose end is not known.
std::optional<Manifest> ReadItem(const Manifest& dump, const editing::EditedText& text, Value item) {
  const Value next = ItemAfter(dump, item);
  if (!next.exists()) return std::nullopt;
  const auto offset_of = [&](Value value) { return text.OffsetOf(OffsetIn(dump, value)); };
  std::string part = "[" + text.text().substr(offset_of(item), offset_of(next) - offset_of(item));
  part.erase(part.find_last_not_of(document::kSpace));
  Manifest read = api::ReadManifest(text.name(), part + "]");
  size_t taken = read.objects.size() + read.scenarios.size();
  for (const Manifest::Pool& pool : read.pools) taken = taken + 1 - (pool.end - pool.begin);
  if (!read.diagnostics.empty() || taken != (*read.trees.front()->documents().begin()).size())
    return std::nullopt;
  return read;
}

}  // namespace

editing::EditedText TextAround(const Manifest& file, std::span<const Value> objects) {
  size_t begin = SIZE_MAX;
  size_t end = 0;
  for (const Value object : objects) {
    const Value next = IsPlainDump(file) ? ItemAfter(file, object) : Value();
    if (!next.exists()) return editing::EditedText(file.source());
    // An editor looks at the comma or the bracket before it.
    begin = std::min(begin, file.source().text().find_last_of(",[", OffsetIn(file, object)));
    end = std::max(end, OffsetIn(file, next));
  }
  return {file.source(), begin, end};
}

std::optional<Manifest> RereadEdited(const Manifest& dump, const editing::EditedText& text,
                                     std::span<const Value> edited) {
  if (!IsPlainDump(dump)) return std::nullopt;
  // The place of any other may decide whether it is admitted.
  if (!std::ranges::all_of(dump.objects, &api::DecodedObject::is_from_cluster)) return std::nullopt;
  // With room to add to, which saves moving them all.
  Manifest now;
  now.objects.reserve(dump.objects.size() + kUsualAdditions);
  now = dump;
  std::vector<Value> unseen(edited.begin(), edited.end());
  for (size_t at = 0; at < now.objects.size() && !unseen.empty();) {
    const api::ObjectMeta& metadata = api::MetadataOf(now.objects[at].object);
    if (std::erase(unseen, metadata.origin) == 0) {
      ++at;
      continue;
    }
    std::optional<Manifest> part = ReadItem(dump, text, metadata.origin);
    if (!part) return std::nullopt;
    for (Manifest::Pool pool : part->pools) {
      pool.begin += at;
      pool.end += at;
      now.pools.push_back(std::move(pool));
    }
    for (api::DecodedObject& one : part->objects) one.in_dump = true;
    now.objects.insert(now.objects.erase(now.objects.begin() + static_cast<ptrdiff_t>(at)),
                       part->objects.begin(), part->objects.end());
    at += part->objects.size();
    now.scenarios.insert(now.scenarios.end(), part->scenarios.begin(), part->scenarios.end());
    now.trees.insert(now.trees.end(), part->trees.begin(), part->trees.end());
  }
  return unseen.empty() ? std::optional(std::move(now)) : std::nullopt;
}

}  // namespace schedlab::fixes
