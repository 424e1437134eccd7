#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/storage.h"
#include "api/volume.h"

namespace schedlab::plugins {

// The handle by which a CSI driver knows an in-tree volume, or Kubernetes' words for why it has none.
struct Translation {
  std::string handle;
  std::string error;
};

// An in-tree volume plugin whose volumes the scheduler takes for those of a CSI driver.
struct CsiMigration {
  api::VolumeSource::Type type;
  std::string_view in_tree_name;
  std::string_view driver;
  std::string_view zone_key;  // The driver's own label for a zone, if it has one.
  bool needs_annotation;      // Whether a node counts such volumes only once its CSINode lists the plugin.

  // Null where there is none.
  static const CsiMigration* Of(api::VolumeSource::Type type);
  static const CsiMigration* Of(std::string_view provisioner);

  bool IsListedBy(const api::CsiNode* node) const;
  // `labels` are those of the PersistentVolume, if there is one.
  Translation Translate(const api::VolumeSource& source, const api::StringMap& labels) const;
  std::optional<api::NodeSelector> NodeAffinity(const api::PersistentVolume& volume) const;
};

}  // namespace schedlab::plugins
