#pragma once

#include <rapidjson/reader.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace schedlab::fuzz {

inline void Require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "It does not hold that %s.\n", what);
  std::abort();
}

inline std::string Text(const uint8_t* data, size_t size) { return {data, data + size}; }

// In UTF-8 too.
inline void RequireJson(const std::string& json) {
  rapidjson::StringStream in(json.c_str());
  rapidjson::BaseReaderHandler<> handler;
  Require(!rapidjson::Reader().Parse<rapidjson::kParseValidateEncodingFlag>(in, handler).IsError(),
          "the output is JSON");
}

}  // namespace schedlab::fuzz
