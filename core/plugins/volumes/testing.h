#pragma once

#include "plugins/testing.h"

// Builders of storage objects. Each `more` is further members of the object's spec, or of the object itself
// where it has no spec.
namespace schedlab::test {

inline constexpr const char* kNoProvisioner = "kubernetes.io/no-provisioner";

inline std::string StorageClass(const std::string& name, const std::string& provisioner,
                                const std::string& more = "volumeBindingMode: WaitForFirstConsumer") {
  return Doc("storage.k8s.io/v1", "StorageClass",
             "metadata: {name: " + name + "}, provisioner: " + provisioner + Member(more));
}

struct StorageParts {
  std::string storage_class = "''";
  std::string size = "5Gi";
  std::string modes = "ReadWriteOnce";
  std::string more;
  std::string metadata;
  std::string source;  // Of a volume: by default, one of the driver disk.example.com.
  std::string phase;
};

inline std::string Volume(const std::string& name, const StorageParts& parts = {}) {
  const std::string source =
      parts.source.empty() ? "csi: {driver: disk.example.com, volumeHandle: " + name + "}" : parts.source;
  return Doc("v1", "PersistentVolume",
             fmt::format("metadata: {{name: {}{}}}, spec: {{storageClassName: {}, capacity: {{storage: {}}}, "
                         "accessModes: [{}], {}{}}}, status: {{phase: '{}'}}",
                         name, Member(parts.metadata), parts.storage_class, parts.size, parts.modes, source,
                         Member(parts.more), parts.phase));
}

inline std::string Claim(const std::string& name, const StorageParts& parts = {}) {
  return Doc("v1", "PersistentVolumeClaim",
             fmt::format("metadata: {{name: {}{}}}, spec: {{storageClassName: {}, resources: {{requests: "
                         "{{storage: {}}}}}, accessModes: [{}]{}}}, status: {{phase: '{}'}}",
                         name, Member(parts.metadata), parts.storage_class, parts.size, parts.modes,
                         Member(parts.more), parts.phase));
}

// To the volume of the same name.
inline std::string BoundClaim(const std::string& name, StorageParts parts = {}) {
  parts.more = "volumeName: " + name;
  parts.metadata = "annotations: {pv.kubernetes.io/bind-completed: 'yes'}";
  return Claim(name, parts);
}

// For a volume's spec.
inline std::string OnlyOn(const std::string& value, const std::string& key = kHost) {
  return "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: " + key +
         ", operator: In, values: [" + value + "]}]}]}}";
}

// For a pod's spec. Each volume is the name of a claim, or a source such as "cinder: {...}".
inline std::string Mounting(const std::vector<std::string>& volumes) {
  std::string list;
  for (size_t i = 0; i < volumes.size(); ++i) {
    const bool is_source = volumes[i].find(':') != std::string::npos;
    list += fmt::format("{{name: v{}, {}}},", i,
                        is_source ? volumes[i] : "persistentVolumeClaim: {claimName: " + volumes[i] + "}");
  }
  return "volumes: [" + list + "]";
}

inline std::string PodUsing(const std::vector<std::string>& volumes, const std::string& name = "p") {
  return Pod(name, {.spec = Mounting(volumes)});
}

inline std::string CsiNode(const std::string& name, const std::string& driver, const std::string& more,
                           const std::string& migrated = "") {
  return Doc("storage.k8s.io/v1", "CSINode",
             "metadata: {name: " + name + ", annotations: {storage.alpha.kubernetes.io/migrated-plugins: '" +
                 migrated + "'}}, spec: {drivers: [{name: " + driver + ", nodeID: id" + Member(more) + "}]}");
}

}  // namespace schedlab::test
