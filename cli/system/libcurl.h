#pragma once

#define CURL_DISABLE_DEPRECATION  // What replaces CURLOPT_REDIR_PROTOCOLS is newer than many systems'
                                  // libcurl.
#include <curl/curl.h>

namespace schedlab::cli {

// The system's libcurl. It is not linked, since it and the dozen libraries under it take longer to load than
// most runs do, and TLS is better left to what the system keeps up to date.
struct Libcurl {
  // Loads it on the first call. Throws std::runtime_error if it is missing or too old.
  static const Libcurl& Get();

  decltype(&curl_easy_init) easy_init;
  decltype(&curl_easy_setopt) easy_setopt;
  decltype(&curl_easy_perform) easy_perform;
  decltype(&curl_easy_getinfo) easy_getinfo;
  decltype(&curl_easy_strerror) easy_strerror;
  decltype(&curl_easy_cleanup) easy_cleanup;
  decltype(&curl_slist_append) slist_append;
  decltype(&curl_slist_free_all) slist_free_all;
  decltype(&curl_url) url;
  decltype(&curl_url_get) url_get;
  decltype(&curl_url_set) url_set;
  decltype(&curl_url_cleanup) url_cleanup;
  decltype(&curl_free) free;
};

}  // namespace schedlab::cli
