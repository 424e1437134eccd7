// URLs, as Go's net/url reads them.
#include <fmt/format.h>

#include <algorithm>

#include "cel/library/library.h"
#include "cel/sorted_map.h"
#include "cel/text.h"
#include "document/go_notation.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

constexpr std::string_view kPlainInPath = "-_.~$&+,/:;=@";

std::optional<std::string> Unescape(std::string_view text, char plus = '+') {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      plain += text[i] == '+' ? plus : text[i];
    } else if (const auto byte = ParseUint(text.substr(i + 1, 2), 16); byte && i + 2 < text.size()) {
      plain += static_cast<char>(*byte);
      i += 2;
    } else {
      return std::nullopt;
    }
  }
  return plain;
}

// As it was written if that is allowed, and otherwise escaped afresh.
std::string Escaped(std::string_view written) {
  if (document::IsAlphanumericOr(written, fmt::format("{}!'()*[]%?", kPlainInPath)))
    return std::string(written);
  std::string escaped;
  for (const char c : Unescape(written).value_or("")) {
    escaped += document::IsAlphanumericOr({&c, 1}, kPlainInPath)
                   ? std::string(1, c)
                   : fmt::format("%{:02X}", static_cast<uint8_t>(c));
  }
  return escaped;
}

// With its colon. Empty if it has none.
std::string_view PortOf(std::string_view host) {
  const size_t colon = host.rfind(':');
  const bool is_port = colon != host.npos && std::ranges::all_of(host.substr(colon + 1), document::IsDigit);
  return is_port ? host.substr(colon) : "";
}

std::string CheckHost(std::string_view host) {
  const bool is_bracketed = host.starts_with('[');
  const size_t end = host.rfind(is_bracketed ? ']' : ':');
  if (!is_bracketed && document::Has(host, "[")) return "invalid IP-literal";
  if (is_bracketed && end == host.npos) return "missing ']' in host";
  if (const std::string_view port = end == host.npos ? "" : host.substr(end + (is_bracketed ? 1 : 0));
      port != PortOf(host)) {
    return fmt::format("invalid port {} after host", document::Quote(port));
  }
  for (size_t i = 0; i < host.size(); ++i) {
    const std::string_view escape = host.substr(i, 3);
    if (host[i] == '%' && escape != "%25" && (escape.size() < 3 || ParseUint(escape.substr(1), 16) < 0x80)) {
      return "invalid URL escape " + document::Quote(ToValidUtf8(escape));
    }
    if ((host[i] & 0x80) == 0 && !document::IsAlphanumericOr(host.substr(i, 1), "-_.~!$&'()*+,;=:[]<>\"%")) {
      return fmt::format("invalid character {} in host name", document::Quote(host.substr(i, 1)));
    }
  }
  if (is_bracketed && !IsIpv6(host.substr(1, std::min(end, host.find("%25")) - 1)))
    return "invalid IP-literal";
  return {};
}

// Each part is as it was written.
struct Url final : Opaque {
  // What is wrong, or an empty string. In a request, a # is nothing special.
  std::string Parse(std::string_view text, bool is_request) {
    if (!is_request) {
      const std::string_view before = document::Take(text, '#');
      fragment = std::exchange(text, before);
    }
    if (std::ranges::any_of(text, [](char c) { return static_cast<uint8_t>(c) < 0x20 || c == 0x7F; })) {
      return "net/url: invalid control character in URL";
    }
    if (text.empty()) return "empty url";
    if (text.starts_with(':')) return "missing protocol scheme";
    if (const size_t colon = text.find(':'); colon != text.npos && document::IsLetter(text[0]) &&
                                             document::IsAlphanumericOr(text.substr(0, colon), "+-.")) {
      scheme = document::Take(text, ':');
    }
    const bool is_star = scheme.empty() && text == "*";
    query = text.substr(std::min(text.find('?'), text.size()));
    text.remove_suffix(query.size());
    if (!text.starts_with('/') && !is_star) {
      rootless = text;
      return scheme.empty() ? "invalid URI for request" : "";
    }
    if (text.starts_with("//") && (!scheme.empty() || (!is_request && !text.starts_with("///")))) {
      authority = text.substr(0, text.find('/', 2));
      text.remove_prefix(authority.size());
      host = authority.substr(std::max<size_t>(authority.rfind('@') + 1, 2));
      if (std::string problem = CheckHost(host); !problem.empty()) return problem;
      const std::string_view user = authority.substr(2, authority.size() - host.size() - 2);
      if (!document::IsAlphanumericOr(user, "-._:~!$&'()*+,;=%@") || !Unescape(user))
        return "net/url: invalid userinfo";
    }
    path = text;
    return Unescape(path) && Unescape(fragment) ? "" : "invalid URL escape";
  }

  std::string Scheme() const {
    std::string lower(scheme);
    for (char& c : lower) c |= document::IsUpper(c) ? 0x20 : 0;
    return lower;
  }

  std::string_view type_name() const override { return kUrlType.name; }
  std::string ToString() const override {
    return fmt::format("{}{}{}{}{}{}{}{}", Scheme(), scheme.empty() ? "" : ":", rootless, authority,
                       Escaped(path), query, fragment.empty() ? "" : "#", Escaped(fragment));
  }

  std::string_view scheme;
  std::string_view rootless;   // As in mailto:someone.
  std::string_view authority;  // With its two slashes.
  std::string_view host;
  std::string_view path;
  std::string_view query;  // With its question mark.
  std::string_view fragment;
};

std::string InGoWords(std::string_view text, const std::string& problem) {
  return problem.empty() ? problem : fmt::format("parse {}: {}", document::Quote(text), problem);
}

Value ToUrl(const Call& call) {
  auto* url = call.context.arena().Make<Url>();
  std::string problem = CheckRequestUri(call.text(0));
  if (problem.empty()) problem = InGoWords(call.text(0), url->Parse(call.text(0), false));
  return problem.empty() ? Value::Of(url)
                         : call.context.Fail("URL parse error during conversion from string: " + problem);
}

Value PartOfUrl(const Call& call) {
  const auto& url = call.opaque<Url>(0);
  const std::string host = ToValidUtf8(Unescape(url.host).value_or(""));
  const std::string_view port = PortOf(host);
  std::string name = host.substr(0, host.size() - port.size());
  if (name.starts_with('[') && name.ends_with(']')) name = name.substr(1, name.size() - 2);
  const std::array parts = {url.Scheme(), host, name, std::string(port.substr(port.empty() ? 0 : 1)),
                            Escaped(url.path)};
  call.context.Work(host.size() + url.path.size());
  return call.context.String(parts[call.variant]);
}

// A pair that is not well formed is passed over.
Value QueryOfUrl(const Call& call) {
  Context& context = call.context;
  auto* map = context.arena().Make<SortedMap>();
  std::string_view query = call.opaque<Url>(0).query;
  for (document::Take(query, '?'); !query.empty() && context.HasRoomFor(0);) {
    std::string_view pair = document::Take(query, '&');
    if (!context.Work(1 + pair.size()) || pair.empty() || document::Has(pair, ";")) continue;
    const auto name = Unescape(document::Take(pair, '='), ' ');
    const auto text = Unescape(pair, ' ');
    if (!name || !text) continue;
    const Value key = context.String(ToValidUtf8(*name));
    const Value value = context.String(ToValidUtf8(*text));
    const Value before = map->Find(key, context).value_or(Value::List({}));
    map->Set(key, context.Concatenate(before, Value::List({&value, 1})), context);
  }
  return Value::Of(map);
}

constexpr auto kUrlFunctions = std::to_array<Function>({
    {"url(string) kubernetes.URL", ToUrl, Cost::kRewrite},
    {"isURL(string) bool",
     [](const Call& call) { return Value::Bool(CheckRequestUri(call.text(0)).empty()); }},
    {".getScheme getHost getHostname getPort getEscapedPath(kubernetes.URL) string", PartOfUrl},
    {".getQuery(kubernetes.URL) map(string, list(string))", QueryOfUrl},
});

}  // namespace

std::string CheckRequestUri(std::string_view text) { return InGoWords(text, Url().Parse(text, true)); }

Library UrlLibrary() { return kUrlFunctions; }

}  // namespace schedlab::cel
