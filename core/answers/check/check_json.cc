#include "answers/check.h"
#include "document/json_writer.h"

namespace schedlab {
namespace {

class CheckWriter : public document::StructWriter<CheckWriter> {
 public:
  using StructWriter::Write;

  void Write(const CheckCase& one) {
    out_.StartObject();
    Put("name", one.name);
    Put("status", ToString(one.status));
    PutUnlessEmpty("message", one.message);
    PutPosition(one.position);
    Put("seed", one.seed);
    if (one.failed_seeds > 0) Put("failedSeeds", one.failed_seeds);
    out_.EndObject();
  }

  void Write(const CheckResult& result) {
    out_.StartObject();
    Put("apiVersion", "schedlab/v1");
    Put("kind", "Check");
    Put("kubernetes", result.kubernetes);
    Put("seed", result.seed);
    Put("seeds", result.seeds);
    Put("passed", result.Passed());
    Put("diagnostics", result.diagnostics);
    Put("cases", result.cases);
    out_.EndObject();
  }
};

}  // namespace

std::string ToJson(const CheckResult& result) {
  CheckWriter writer;
  writer.Write(result);
  return writer.Take();
}

}  // namespace schedlab
