// The order in which the scheduler visits nodes, after a scenario's steps have changed them.
#include <fmt/format.h>

#include <string>
#include <vector>

#include "schedlab.h"
#include "simulation/simulation.h"
#include "suite/case.h"
#include "suite/json.h"

namespace schedlab::conformance {
namespace {

using document::Value;

Json RunNodeOrder(Case& test) {
  std::string input;
  for (const Value node : test.Get<std::vector<Value>>("nodes")) {
    if (node.type() != document::Type::kMap) test.Fail(node, "expected an object");
    Json whole = Json::Of(node);
    whole["apiVersion"] = "v1";
    whole["kind"] = "Node";
    input += whole.ToString();
  }
  Json scenario = Json::Map({{"apiVersion", "schedlab/v1"}, {"kind", "Scenario"}});
  if (test["steps"].exists()) scenario["steps"] = Json::Of(test["steps"]);
  Workspace workspace;
  workspace.SetFiles({{"case.json", input + scenario.ToString()}});
  Run run(workspace, {});
  run.Finish();

  Json out = Json::Map({{"errors", Json::List()}, {"order", Json::List()}, {"zones", Json::Map()}});
  for (const Diagnostic& diagnostic : run.GetResult(/*explain=*/false).diagnostics) {
    if (diagnostic.severity == Severity::kError) out["errors"].Append(diagnostic.code);
  }
  if (run.simulation() == nullptr) test.Fail({}, "the scenario does not run");
  const cluster::NodeTable& nodes = run.simulation()->cluster().nodes();
  for (size_t position = 0; position < nodes.count(); ++position) {
    const cluster::NodeId node = nodes.order().At(position);
    const auto [region, zone] = api::ZoneOf(nodes[node]);
    out["order"].Append(nodes.NameOf(node));
    out["zones"][fmt::format("{}/{}", region, zone)].Append(nodes.NameOf(node));
  }
  return out;
}

const Executor kNodeOrder("nodeOrder", RunNodeOrder);

}  // namespace
}  // namespace schedlab::conformance
