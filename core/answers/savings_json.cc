#include "answers/savings.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const Packing& packing) {
  out.Put("nodes", packing.nodes);
  out.Put("cpu", packing.cpu, "Allocatable cores.");
  out.Put("memory", packing.memory, "Allocatable bytes.");
  out.Put("unplaced", packing.unplaced, "Pods.");
  out.Put("cost", packing.cost, "For one hour, if every pool that has nodes has a price.");
  out.Put("pools", packing.pools, "Their `added` and `removed` are against today.");
}

void Encode(Encoder& out, const Savings& savings) {
  out.PutKind("Savings");
  out.Put("kubernetes", savings.kubernetes);
  out.Put("seed", savings.seed);
  out.Put("diagnostics", savings.diagnostics);
  out.Put("changes", savings.changes, "What was asked for, in words.");
  out.Put("today", savings.today, "Absent, as the next two are, if the input or the question was refused.");
  out.Put("afresh", savings.afresh, "With the pods placed again, once the pools have shrunk.");
  out.Put("changed", savings.changed, "The same with the changes, if any were asked for.");
}

std::string ToJson(const Savings& savings) { return document::Serialize(savings); }

std::vector<Parameter> ParametersOf(SavingsQuestion& question) {
  return {{"scoring", &question.scoring,
           "`MostAllocated` or `LeastAllocated`. If absent, the configuration's own."},
          {"sizes", &question.sizes, "Each as `POOL:cpu=16,memory=64Gi`, perhaps with `price=0.768`."}};
}

}  // namespace schedlab
