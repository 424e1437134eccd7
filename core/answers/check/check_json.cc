#include "answers/check.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const CheckCase& one) {
  out.Put("name", one.name);
  out.Put("status", one.status,
          "Known: it fails, but no worse than in the baseline. Unknown: see its message.");
  out.PutUnlessEmpty("message", one.message);
  Encode(out, one.position);
  out.Put("seed", one.seed, "The first that gave this status, unless it passed.");
  out.PutUnlessEmpty("failedSeeds", one.failed_seeds);
}

void Encode(Encoder& out, const CheckResult& result) {
  out.PutKind("Check");
  out.Put("kubernetes", result.kubernetes);
  out.PutUnlessEmpty("provider", result.provider, "eks, gke, aks or openshift. Absent for plain Kubernetes.");
  out.Put("seed", result.seed);
  out.Put("seeds", result.seeds, "How many were run, from `seed` on.");
  out.Put("passed", result.Passed(),
          "No case failed or is Unknown, unless that is allowed; no input was refused.");
  out.Put("diagnostics", result.diagnostics);
  out.Put("cases", result.cases);
  out.PutUnlessEmpty("pools", result.pools, "Those in which nodes came or went, under the first seed.");
}

std::string ToJson(const CheckResult& result) { return document::Serialize(result); }

}  // namespace schedlab
