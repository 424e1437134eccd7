#include "cli/system/libcurl.h"

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace schedlab::cli {
namespace {

#ifdef __APPLE__
constexpr const char* kFile = "libcurl.4.dylib";
#else
constexpr const char* kFile = "libcurl.so.4";
#endif

// The first that takes an authority's certificate from memory.
constexpr unsigned kOldestVersion = CURL_VERSION_BITS(7, 77, 0);

[[noreturn]] void Refuse(const std::string& cause) {
  throw std::runtime_error(
      "--call-extenders needs libcurl 7.77 or newer, which your system's curl package installs: " + cause);
}

// Converts to whichever function pointer it is assigned to.
struct Symbol {
  template <typename Function>
  operator Function*() const {
    return reinterpret_cast<Function*>(address);
  }

  void* address;
};

Libcurl OpenLibcurl() {
  void* library = dlopen(kFile, RTLD_NOW);
  if (library == nullptr) Refuse(dlerror());
  const auto find = [&](const char* name) {
    void* address = dlsym(library, name);
    if (address == nullptr) Refuse(dlerror());
    return Symbol{address};
  };

  const decltype(&curl_version_info) version_info = find("curl_version_info");
  const curl_version_info_data& found = *version_info(CURLVERSION_FIRST);
  if (found.version_num < kOldestVersion) Refuse(std::string("this one is ") + found.version);

  return {.easy_init = find("curl_easy_init"),
          .easy_setopt = find("curl_easy_setopt"),
          .easy_perform = find("curl_easy_perform"),
          .easy_getinfo = find("curl_easy_getinfo"),
          .easy_strerror = find("curl_easy_strerror"),
          .easy_cleanup = find("curl_easy_cleanup"),
          .slist_append = find("curl_slist_append"),
          .slist_free_all = find("curl_slist_free_all"),
          .url = find("curl_url"),
          .url_get = find("curl_url_get"),
          .url_set = find("curl_url_set"),
          .url_cleanup = find("curl_url_cleanup"),
          .free = find("curl_free")};
}

}  // namespace

const Libcurl& Libcurl::Get() {
  static const Libcurl loaded = OpenLibcurl();
  return loaded;
}

}  // namespace schedlab::cli
