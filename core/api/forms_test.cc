#include "api/forms.h"

#include <gmock/gmock.h>

namespace schedlab::api {
namespace {

TEST(Forms, AnImageIsWhatARegistryTakes) {
  const Form is_image = FindForm("image");
  const std::string digest = "@sha256:" + std::string(64, 'a');
  for (const std::string& image :
       {std::string("app"), std::string("localhost:5000/a/b_c:V1.2"), "r.example/app:1" + digest})
    EXPECT_TRUE(is_image(image)) << image;
  for (const std::string& other :
       {std::string("me:pw@r.example/app"), std::string("https://r.example/app"),
        std::string("app:1?token=a"), std::string("me:pw/app"), "me:pw@r.example/app" + digest})
    EXPECT_FALSE(is_image(other)) << other;
}

TEST(Forms, ASlipPassesAndAWordDoesNot) {
  EXPECT_TRUE(IsLikeQuantity("2 GiB"));
  EXPECT_FALSE(IsLikeQuantity("2fast4you"));
  EXPECT_TRUE(IsLikeKeyword("noschedul"));
  EXPECT_FALSE(IsLikeKeyword("hunter2"));
}

TEST(Forms, AMessageLosesItsAddresses) {
  EXPECT_EQ(WithoutAddresses(R"(Post "https://h/a": me:pw@h a?b=c, not http:// or a@b; why?)"),
            R"(Post "<hidden>": <hidden> <hidden> not http:// or a@b; why?)");
}

TEST(Forms, AUrlLosesItsCredentials) {
  EXPECT_EQ(WithoutCredentials("http://h:1/a"), "http://h:1/a");
  EXPECT_EQ(WithoutCredentials("http://me:p@w/x@h/a#b"), "http://***@h/a#***");
  EXPECT_EQ(WithoutCredentials("http://me:p?w@h/a"), "http://***");
  EXPECT_EQ(WithoutCredentials("filter?key=a"), "filter?***");
}

}  // namespace
}  // namespace schedlab::api
