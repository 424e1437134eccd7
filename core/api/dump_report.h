#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/object.h"

namespace schedlab::api {

inline constexpr std::string_view kDumpReportKind = "DumpReport";

// What `schedlab dump` says of the dump that holds it. Each list has the names of kinds.
struct DumpReport {
  std::string namespace_name;  // The one that kubectl would have applied to.
  std::vector<std::string> forbidden;
  std::vector<std::string> in_one_namespace;
  std::vector<std::string> absent;
  document::Value origin;

  bool Lacks(std::string_view kind) const { return Contains(forbidden, kind); }
  // The kinds that were not read whole, and on which it hangs whether and where such a pod runs.
  std::vector<std::string> GapsFor(const PodSpec& spec) const;
};

std::string ToJson(const DumpReport& report);
// Also says what hangs on the kinds that are left out.
DumpReport ReadDumpReport(document::Value report, Diagnostics& diagnostics);

// A bare Node for each that the pods run on, so that they stay where they are.
std::shared_ptr<const document::Tree> ImplyNodes(const std::vector<DecodedObject>& objects);

}  // namespace schedlab::api
