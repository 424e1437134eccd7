#include "api/kind_names.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace schedlab::api
