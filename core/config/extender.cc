#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "api/resources.h"
#include "config/sections.h"
#include "document/text.h"

namespace schedlab::config {
namespace {

using api::Path;
using document::Field;

// Go reads bytes from base64, or from a list of numbers.
auto BytesInto(std::string& out) {
  return [&out](Field field) {
    if (field.value().type() == document::Type::kList) {
      std::vector<int32_t> numbers;
      Decode(field, numbers);
      for (const int32_t number : numbers) out += static_cast<char>(number);
      return;
    }
    Decode(field, out);
    const std::optional<std::string> bytes = document::FromBase64(out);
    if (!bytes) field.Fail(kInvalidConfiguration, "illegal base64 data");
    out = bytes.value_or("");
  };
}

// Files are not opened, and data has only to look like PEM.
void DecodeTlsConfig(Field field, TlsConfig& out) {
  auto ca_data = BytesInto(out.ca_data);
  auto cert_data = BytesInto(out.cert_data);
  auto key_data = BytesInto(out.key_data);
  field.Read({{"insecure", out.insecure},
              {"serverName", out.server_name},
              {"certFile", out.cert_file},
              {"keyFile", out.key_file},
              {"caFile", out.ca_file},
              {"certData", cert_data},
              {"keyData", key_data},
              {"caData", ca_data}});
  if (out.insecure && !(out.ca_file.empty() && out.ca_data.empty())) {
    field["insecure"].Fail(kInvalidConfiguration,
                           "specifying a root certificates file with the insecure flag is not allowed");
    return;
  }
  const auto require_pem = [&](std::string_view name, const std::string& data, std::string_view problem) {
    if (data.find("-----BEGIN ") == std::string::npos) field[name].Fail(kInvalidConfiguration, problem);
  };
  if (!out.ca_data.empty())
    require_pem("caData", out.ca_data,
                "unable to load root certificates: unable to parse bytes as PEM block");
  if (out.cert_data.empty() || out.key_data.empty()) return;
  require_pem("certData", out.cert_data, "tls: failed to find any PEM data in certificate input");
  require_pem("keyData", out.key_data, "tls: failed to find any PEM data in key input");
}

void ValidateExtendedResourceName(const std::string& name, const Path& path, api::FieldErrors& errors) {
  ValidateLabelName(name, path, errors);
  if (api::CheckQualifiedName(name).empty() && !api::IsExtendedResource(name))
    errors.Invalid(path, name, "is an invalid extended resource name");
}

}  // namespace

void Decode(Field field, ManagedResource& out) {
  field.Read({{"name", out.name}, {"ignoredByScheduler", out.ignored_by_scheduler}});
}

void Decode(Field field, Extender& out) {
  out.origin = field.value();
  auto tls_config = [&](Field tls) { DecodeTlsConfig(tls, out.tls.emplace()); };
  field.Read({{"urlPrefix", out.url_prefix},
              {"filterVerb", out.filter_verb},
              {"preemptVerb", out.preempt_verb},
              {"prioritizeVerb", out.prioritize_verb},
              {"bindVerb", out.bind_verb},
              {"weight", out.weight},
              {"enableHTTPS", out.enable_https},
              {"tlsConfig", tls_config},
              {"httpTimeout", out.http_timeout},
              {"nodeCacheCapable", out.node_cache_capable},
              {"managedResources", out.managed_resources},
              {"ignorable", out.ignorable}});
  out.name = api::WithoutCredentials(out.url_prefix);
  RefuseNullDuration(field["httpTimeout"]);
  if (out.http_timeout == api::Duration{}) out.http_timeout = api::Duration::Seconds(5);
}

void Validate(const std::vector<Extender>& extenders, api::FieldErrors& errors) {
  const Path path("extenders");
  std::set<std::string_view> managed;
  for (size_t i = 0; i < extenders.size(); ++i) {
    const Extender& extender = extenders[i];
    const Path at = path.Index(i);
    if (!extender.prioritize_verb.empty() && extender.weight <= 0) {
      errors.Invalid(at.Child("weight"), extender.weight, "must have a positive weight applied to it");
    }
    const Path resources = at.Child("managedResources");
    for (size_t j = 0; j < extender.managed_resources.size(); ++j) {
      const std::string& name = extender.managed_resources[j].name;
      ValidateExtendedResourceName(name, resources.Index(j).Child("name"), errors);
      if (!managed.insert(name).second) {
        errors.Invalid(resources.Index(j).Child("name"), name, "duplicate extender managed resource name");
      }
    }
  }
  const auto binders =
      std::ranges::count_if(extenders, [](const Extender& e) { return !e.bind_verb.empty(); });
  if (binders > 1) {
    errors.Invalid(path, fmt::format("found {} extenders implementing bind", binders),
                   "only one extender can implement bind");
  }
}

void ApplyExtenders(Configuration& configuration, api::FieldErrors& errors) {
  std::vector<std::string> ignored;
  for (const Extender& extender : configuration.extenders) {
    for (const ManagedResource& resource : extender.managed_resources) {
      if (resource.ignored_by_scheduler) ignored.push_back(resource.name);
    }
  }
  std::ranges::stable_partition(configuration.extenders, [](const Extender& e) { return !e.ignorable; });
  if (ignored.empty()) return;
  for (size_t i = 0; i < configuration.profiles.size(); ++i) {
    const Profile& profile = configuration.profiles[i];
    for (const auto& [name, args] : profile.args.decoded) {
      if (!args->IgnoreResources(ignored) || Enables(profile, name) || profile.args.written.Has(name))
        continue;
      errors.Add(Path("profiles").Index(i), fmt::format("can't find {}Args in plugin config", name),
                 fmt::format("an extender's ignoredByScheduler needs {}, which this profile disables", name));
    }
  }
}

}  // namespace schedlab::config
