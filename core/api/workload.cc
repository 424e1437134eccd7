#include "api/workload.h"

namespace schedlab::api {

using document::Field;

void Decode(Field field, Workload& out) {
  DecodeEnvelope(field, out.metadata);
  const Field spec = field["spec"];
  if (out.metadata.kind != "ReplicationController") {
    spec.ReadSome({{"replicas", out.replicas}, {"selector", out.selector}});
    return;
  }
  StringMap labels;
  spec.ReadSome({{"replicas", out.replicas}, {"selector", labels}});
  if (labels.empty()) Decode(spec["template"]["metadata"]["labels"], labels);
  out.selector = LabelSelector{.match_labels = std::move(labels)};
}

void Decode(Field field, Service& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].ReadSome({{"selector", out.selector}});
}

}  // namespace schedlab::api
