#include "api/object.h"

#include <gtest/gtest.h>

#include <set>

#include "api/forms.h"
#include "api/names.h"

namespace schedlab::api {
namespace {

std::string_view NameOf(std::string_view word) {
  const Kind* kind = KindCalled(word);
  return kind != nullptr ? kind->name : "none";
}

TEST(KindCalled, TakesKubectlsSpellings) {
  for (const char* word : {"Deployment", "deployment", "deployments", "deploy", "deployments.v1.apps"})
    EXPECT_EQ(NameOf(word), "Deployment") << word;
  EXPECT_EQ(NameOf("storageclasses"), "StorageClass");
  EXPECT_EQ(NameOf("csistoragecapacities"), "CSIStorageCapacity");
  EXPECT_EQ(NameOf("limits"), "LimitRange");
  EXPECT_EQ(NameOf("po"), "Pod");
}

TEST(KindCalled, GuessesNothing) {
  for (const char* word : {"", "s", "deploys", "secret"}) EXPECT_EQ(NameOf(word), "none") << word;
}

// Two structs of one name would be merged, and a link would keep the fields of both in each.
TEST(ReadSchemas, DescribeEachStructOnce) {
  std::set<std::string> names;
  for (const std::string& word : Split(Join(Split(ReadFields(), "\n"), " "), " "))
    EXPECT_TRUE(word.empty() || word.find(':') != std::string::npos || names.insert(word).second) << word;
}

TEST(ReadSchemas, NameOnlyStructsAndFormsThatExist) {
  const std::set<std::string_view> special = {"attribute",
                                              "expression",
                                              "shareID",
                                              "address",
                                              "args",
                                              "bool",
                                              "disk",
                                              "dropped",
                                              "file",
                                              "limitRanger",
                                              "int",
                                              "lastApplied",
                                              "objects",
                                              "pem",
                                              "prose",
                                              "schedulerMessage",
                                              "socket",
                                              "token",
                                              "url",
                                              "flags",
                                              "column",
                                              "fieldPath",
                                              "ruleExpression",
                                              "setting",
                                              "spread",
                                              "sweptObject",
                                              "table"};
  for (const auto& [name, schema] : ReadSchemas().all()) {
    for (const document::Schema::Field& field : schema.fields) {
      for (const std::string& one : Split(field.type, "|")) {
        const std::string type = one.substr(one.find_last_of(".]}") + 1);
        EXPECT_TRUE(ReadSchemas().Find(type) != nullptr || FindForm(type) != nullptr ||
                    special.contains(type))
            << name << "." << field.name;
      }
    }
  }
}

}  // namespace
}  // namespace schedlab::api
