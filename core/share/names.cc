#include "share/names.h"

#include <algorithm>

#include "api/quota_usage.h"
#include "autoscaler/census.h"
#include "config/provider.h"
#include "document/text.h"

namespace schedlab::share {
namespace {

// What Kubernetes or schedlab gives a meaning in a name, a label or a resource, or says in a message.
constexpr std::string_view kVocabulary =
    "Helm NoExecute NoSchedule PreferNoSchedule admin affinity amd64 anti app are arm64 available cluster "
    "containers controller copy count cpu critical daemonset default deployment ephemeral false free "
    "generation gpu hash hostname instances is job kube latest linux match memory metadata name no node "
    "nodes not pod pods ports preemption rbd replicas replicaset revision scheduler selector sha256 spread "
    "statefulset storage system taint template topology true uid volume windows zone "
    "baseline limits persistentvolumeclaims privileged replicationcontrollers requests resourcequotas "
    "restricted "
    "services configmaps secrets v1 autoscaler demand karpenter large on spot xlarge";

// Kubernetes' own, and those of the drivers to which it migrates volumes.
constexpr std::string_view kDomains =
    "kubernetes.io k8s.io schedlab csi.aws.com gke.io csi.azure.com csi.openstack.org portworx.com "
    "vsphere.vmware.com karpenter.sh k8s.aws karpenter.azure.com";

bool IsInWord(char c) { return document::IsAlphanumeric(c) || static_cast<unsigned char>(c) >= 0x80; }

bool IsWellKnown(std::string_view name) {
  if (name.starts_with("hugepages-") || name.starts_with("attachable-volumes-")) return true;
  if (document::IsOneOf(name, "services.nodeports services.loadbalancers") ||
      name.starts_with("requests.hugepages-"))
    return true;
  if (name.starts_with("count/")) {
    return std::ranges::any_of(api::Kinds(),
                               [&](const api::Kind& kind) { return name == api::CounterOf(kind); });
  }
  if (config::IsProvidersName(name) || api::IsPoolLabel(name) || autoscaler::IsGpuName(name)) return true;
  if (name.find_first_of("./") == std::string_view::npos) return false;
  for (std::string_view domain = name.substr(0, name.find('/'));;
       domain.remove_prefix(domain.find('.') + 1)) {
    if (document::IsOneOf(domain, kDomains)) return true;
    if (domain.find('.') == std::string_view::npos) return false;
  }
}

// Of the word at the start. An address, as in ip-10-0-3-7, is one word.
size_t WordLength(std::string_view text) {
  size_t at = 0;
  for (int part = 0; part < 4; ++part) {
    const size_t end = std::min(text.size(), text.find_first_not_of(document::kDigits, at));
    const char next = end < text.size() ? text[end] : ' ';
    if (end == at || end - at > 3) break;
    if (part == 3 && !IsInWord(next)) return end;
    if (next != '.' && next != '-') break;
    at = end + 1;
  }
  return std::ranges::find_if_not(text, IsInWord) - text.begin();
}

std::string MapWords(std::string_view text, const std::function<std::string_view(std::string_view)>& map) {
  std::string mapped;
  while (!text.empty()) {
    const size_t length = WordLength(text);
    mapped += length == 0 ? text.substr(0, 1) : map(text.substr(0, length));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return mapped;
}

// An ordinal, or what Gt and Lt compare, is shorter than the number of an account.
bool Stays(std::string_view word) {
  return word.size() == 1 || (word.size() <= 9 && std::ranges::all_of(word, document::IsDigit)) ||
         document::IsOneOf(word, kVocabulary);
}

bool LooksLikeToken(std::string_view word) {
  return word.size() > 1 && (word[0] == 'n' || word[0] == 'N') &&
         std::ranges::all_of(word.substr(1), document::IsDigit);
}

}  // namespace

std::string Names::Replace(std::string_view name) {
  if (!enabled_) return std::string(name);
  // A taint as kubectl takes it, or a selector as it prints it.
  if (name.find_first_of("=,") != std::string_view::npos)
    return document::MapPieces(name, "=, ", [&](std::string_view piece) { return Replace(piece); });
  // A quota's resource that starts with the name of a class.
  for (const std::string_view rest : {api::kStorageClassQuotaInfix, api::kDeviceClassQuotaSuffix}) {
    if (const size_t end = name.find(rest); end > 0 && end != std::string_view::npos)
      return Replace(name.substr(0, end)).append(name.substr(end));
  }
  // An extended resource that ends in one.
  if (const size_t at = name.find(api::kDeviceClassResourcePrefix); at != std::string_view::npos) {
    const size_t start = at + api::kDeviceClassResourcePrefix.size();
    return std::string(name.substr(0, start)) + Replace(name.substr(start));
  }
  if (IsWellKnown(name)) return std::string(name);
  return MapWords(name, [&](std::string_view word) -> std::string_view {
    if (const auto known = tokens_.find(word); known != tokens_.end()) return known->second;
    if (Stays(word)) return word;
    // A name that is invalid for its capitals stays so.
    const std::string letter = std::ranges::any_of(word, document::IsUpper) ? "N" : "n";
    return tokens_.emplace(word, letter + std::to_string(tokens_.size() + 1)).first->second;
  });
}

std::string Names::ReplaceKnown(std::string_view text) const {
  return document::MapPieces(text, " {}=,\"", [&](std::string_view piece) {
    return IsWellKnown(piece) ? std::string(piece) : MapWords(piece, [&](std::string_view word) {
      const auto known = tokens_.find(word);
      return known != tokens_.end() ? std::string_view(known->second) : word;
    });
  });
}

std::vector<std::string> Names::WithoutNames(std::string_view message) const {
  std::vector<std::string> words;
  while (!message.empty()) {
    const std::string_view piece = document::Take(message, ' ');
    // The hash in a pod's name changes even where names do not.
    if (piece.find('-') != std::string_view::npos) continue;
    MapWords(piece, [&](std::string_view word) {
      if (!tokens_.contains(word) && !LooksLikeToken(word)) words.emplace_back(word);
      return word;
    });
  }
  std::ranges::sort(words);
  return words;
}

}  // namespace schedlab::share
