// Reading only the edited objects of a dump must give what reading all of it does.
#include "answers/fixes/reread.h"

#include "answers/testing.h"
#include "document/editing/operation.h"

namespace schedlab::test {
namespace {

using EditKind = editing::Operation::Kind;

std::string DumpOfFourNodes() {
  std::vector<std::string> items;
  for (const char name : std::string_view("abcd")) {
    items.push_back(fmt::format(
        R"({{"apiVersion": "v1", "kind": "Node", "metadata": {{"name": "{0}", "uid": "{0}", "resourceVersion": "1",)"
        R"( "creationTimestamp": "2026-01-01T00:00:00Z"}}, "status": {{"allocatable": {{"cpu": "1", "pods": "9"}}}}}})",
        name));
  }
  return R"({"apiVersion": "v1", "kind": "List", "items": [)" + api::Join(items, ",\n") + "]}";
}

std::vector<std::string> ObjectsIn(const api::Manifest& file) {
  return Told(file.objects, [](const api::DecodedObject& one) {
    return document::Dump(api::MetadataOf(one.object).origin) + (one.in_dump ? " in a dump" : "");
  });
}

// Returns whether the shortcut was taken.
bool ExpectSameReread(size_t item, EditKind kind, const std::string& path, const std::string& value) {
  const api::Manifest dump = api::ReadManifest("dump.json", DumpOfFourNodes());
  const std::vector<document::Value> edited = {api::MetadataOf(dump.objects.at(0).object).origin,
                                               api::MetadataOf(dump.objects.at(item).object).origin};
  editing::EditedText text(dump.source());
  EXPECT_TRUE(editing::Apply({EditKind::kSet, edited[0], "metadata.labels.moved", "all-that-follows"}, text));
  EXPECT_TRUE(editing::Apply({kind, edited[1], path, value}, text));
  const std::optional<api::Manifest> quick = fixes::RereadEdited(dump, text, edited);
  if (!quick) return false;
  const api::Manifest plain = api::ReadManifest("dump.json", text.text());
  EXPECT_EQ(ObjectsIn(*quick), ObjectsIn(plain));
  EXPECT_NE(ObjectsIn(*quick), ObjectsIn(dump));
  const auto range_of = [](const api::Manifest::Pool& pool) {
    return fmt::format("{}-{}", pool.begin, pool.end);
  };
  EXPECT_EQ(Told(quick->pools, range_of), Told(plain.pools, range_of));
  EXPECT_EQ(quick->scenarios.size(), plain.scenarios.size());
  return true;
}

TEST(Reread, GivesTheSameObjects) {
  EXPECT_TRUE(ExpectSameReread(1, EditKind::kSet, "status.allocatable.cpu", "'16'"));
  EXPECT_TRUE(ExpectSameReread(2, EditKind::kRemove, "status.allocatable.pods", ""));
  for (const std::string& added : {Node("new"), Pool(3), WithSteps("{cordon: {node: a}}")})
    EXPECT_TRUE(ExpectSameReread(2, EditKind::kAddAfter, "", added.substr(4))) << added;
}

TEST(Reread, LeavesTheLastItemAndFaultsToAWholeReading) {
  EXPECT_FALSE(ExpectSameReread(3, EditKind::kSet, "status.allocatable.cpu", "'16'"));
  EXPECT_FALSE(ExpectSameReread(1, EditKind::kSet, "status.allocatable.cpu", "much"));
}

}  // namespace
}  // namespace schedlab::test
