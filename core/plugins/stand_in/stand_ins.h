#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.h"
#include "document/field.h"
#include "framework/extender.h"
#include "framework/registry.h"

namespace schedlab::plugins {

// The StandInPlugins and StandInExtenders of the input. Of two with one name or urlPrefix, the later counts.
class StandIns {
 public:
  // Adds the plugins to `registry`. A document with an error is reported and left out.
  StandIns(const std::vector<document::Value>& documents, framework::Registry& registry,
           Diagnostics& diagnostics);

  // Null if none answers for it.
  std::shared_ptr<const framework::ExtenderEndpoint> ExtenderFor(std::string_view url_prefix) const;
  // False if a profile enables one that has an error. That error is then the one to give.
  bool CanServe(const config::Configuration& configuration) const;
  // Warns of those that the configuration gives nothing to do.
  void ReportUnused(const config::Configuration& configuration, Diagnostics& diagnostics) const;

 private:
  struct Extender {
    document::Value origin;
    std::shared_ptr<const framework::ExtenderEndpoint> endpoint;
  };

  std::map<std::string, document::Value, std::less<>> plugins_;
  std::vector<std::string> unreadable_;
  std::map<std::string, Extender, std::less<>> extenders_;
};

// The readers of the two kinds. They report errors through `field`.
framework::Registry::Entry ReadStandInPlugin(document::Field field, const std::string& name);
std::shared_ptr<const framework::ExtenderEndpoint> ReadStandInExtender(document::Field field,
                                                                       const std::string& owner);

}  // namespace schedlab::plugins
