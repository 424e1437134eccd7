#include "cli/http_transport.h"

#include <algorithm>
#include <array>
#include <string>

#include "cli/system/libcurl.h"
#include "config/configuration.h"
#include "document/input_limits.h"

namespace schedlab::cli {
namespace {

const Libcurl& Curl() { return Libcurl::Get(); }

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

class StringList {
 public:
  void Add(const std::string& text) { list_.reset(Curl().slist_append(list_.release(), text.c_str())); }
  curl_slist* get() const { return list_.get(); }

 private:
  Owned<curl_slist> list_{nullptr, Curl().slist_free_all};
};

// Empty if the URL has no such part.
std::string PartOf(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  if (Curl().url_get(url, part, &text, flags) != CURLUE_OK) return {};
  const std::unique_ptr<char, void (*)(void*)> owned(text, Curl().free);
  return text;
}

size_t Append(char* data, size_t, size_t size, void* to) {
  auto& body = *static_cast<std::string*>(to);
  if (body.size() + size > document::kMaxFileBytes) return 0;
  body.append(data, size);
  return size;
}

// Inline data wins over a file.
void SetPem(CURL* curl, CURLoption data_option, std::string data, CURLoption file_option,
            const std::string& file) {
  if (!data.empty()) {
    curl_blob blob{data.data(), data.size(), CURL_BLOB_COPY};
    Curl().easy_setopt(curl, data_option, &blob);
  } else if (!file.empty()) {
    Curl().easy_setopt(curl, file_option, file.c_str());
  }
}

void SetTls(CURL* curl, const config::TlsConfig& tls, bool enable_https) {
  const bool has_ca = !tls.ca_data.empty() || !tls.ca_file.empty();
  // With enableHTTPS and no authority to check against, kube-scheduler checks nothing.
  if (tls.insecure || (enable_https && !has_ca)) {
    Curl().easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
    Curl().easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
  }
  if (has_ca) Curl().easy_setopt(curl, CURLOPT_CAPATH, nullptr);
  SetPem(curl, CURLOPT_CAINFO_BLOB, tls.ca_data, CURLOPT_CAINFO, tls.ca_file);
  SetPem(curl, CURLOPT_SSLCERT_BLOB, tls.cert_data, CURLOPT_SSLCERT, tls.cert_file);
  SetPem(curl, CURLOPT_SSLKEY_BLOB, tls.key_data, CURLOPT_SSLKEY, tls.key_file);
}

class HttpTransport : public ExtenderTransport {
 public:
  Reply Post(const config::Extender& extender, const std::string& address, const std::string& json) override {
    const Owned<CURLU> url(Curl().url(), Curl().url_cleanup);
    Curl().url_set(url.get(), CURLUPART_URL, address.c_str(), 0);
    const std::string scheme = PartOf(url.get(), CURLUPART_SCHEME);
    if (scheme != "http" && scheme != "https")
      return {0, "unsupported protocol scheme; the urlPrefix must start with http:// or https://"};

    // A connection is not reused, since the next extender may trust and present other certificates.
    const std::unique_ptr<CURL, void (*)(CURL*)> handle(Curl().easy_init(), Curl().easy_cleanup);
    CURL* curl = handle.get();
    const config::TlsConfig tls = extender.tls.value_or(config::TlsConfig());
    SetTls(curl, tls, extender.enable_https);

    StringList headers;
    headers.Add("Content-Type: application/json");
    headers.Add("Expect:");
    const std::string host = PartOf(url.get(), CURLUPART_HOST);
    StringList route;
    if (scheme == "https" && !tls.server_name.empty()) {
      // libcurl checks the certificate against the URL's host, so the real one moves to the route.
      const std::string authority = host + ":" + PartOf(url.get(), CURLUPART_PORT, CURLU_DEFAULT_PORT);
      route.Add(tls.server_name + "::" + authority);
      headers.Add("Host: " + authority);
      Curl().url_set(url.get(), CURLUPART_HOST, tls.server_name.c_str(), 0);
    }
    // As in Go, loopback bypasses any proxy that the environment names.
    if (host == "localhost" || host == "[::1]" || host.starts_with("127."))
      Curl().easy_setopt(curl, CURLOPT_PROXY, "");

    Reply reply;
    std::array<char, CURL_ERROR_SIZE> error{};
    const int64_t milliseconds =
        std::max<int64_t>(0, (extender.http_timeout.nanoseconds + 999'999) / 1'000'000);
    Curl().easy_setopt(curl, CURLOPT_CURLU, url.get());
    Curl().easy_setopt(curl, CURLOPT_CONNECT_TO, route.get());
    Curl().easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    Curl().easy_setopt(curl, CURLOPT_POSTFIELDS, json.c_str());
    Curl().easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    Curl().easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    const long protocols = CURLPROTO_HTTP | CURLPROTO_HTTPS;
    Curl().easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, protocols);
    Curl().easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(milliseconds));
    Curl().easy_setopt(curl, CURLOPT_WRITEFUNCTION, Append);
    Curl().easy_setopt(curl, CURLOPT_WRITEDATA, &reply.body);
    Curl().easy_setopt(curl, CURLOPT_ERRORBUFFER, error.data());

    // libcurl's own words for the first two hold a measured time, which would make results differ.
    const CURLcode code = Curl().easy_perform(curl);
    if (code == CURLE_OPERATION_TIMEDOUT)
      return {0, "context deadline exceeded (Client.Timeout exceeded while awaiting headers)"};
    if (code == CURLE_COULDNT_CONNECT)
      return {0, "dial tcp: cannot connect: connection refused or host unreachable"};
    if (code != CURLE_OK) return {0, error[0] != '\0' ? error.data() : Curl().easy_strerror(code)};
    long status = 0;
    Curl().easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    reply.status = static_cast<int>(status);
    return reply;
  }
};

}  // namespace

std::shared_ptr<ExtenderTransport> NewHttpTransport() {
  Curl();  // Refuse now, and not with each pod.
  return std::make_shared<HttpTransport>();
}

}  // namespace schedlab::cli
