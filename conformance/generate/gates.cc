#include <fmt/format.h>

#include <map>

#include "config/feature_gates.h"
#include "generate/generate.h"

namespace schedlab::generate {

std::string GatesTable() {
  std::map<std::string_view, std::string_view> effects;
  std::string head = "| Gate |";
  std::string rule = "| --- |";
  for (const config::Release& release : config::Releases()) {
    for (const config::FeatureGate& gate : config::SwitchableGatesOf(release))
      effects[gate.name] = gate.effect;
    head += fmt::format(" {} |", release.name);
    rule += " --- |";
  }
  std::string table = fmt::format("{} While it is on |\n{} --- |\n", head, rule);
  for (const auto& [name, effect] : effects) {
    table += fmt::format("| `{}` |", name);
    for (const config::Release& release : config::Releases()) {
      const std::vector<config::FeatureGate> gates = config::GatesOf(release);
      const auto gate = std::ranges::find(gates, name, &config::FeatureGate::name);
      const std::string_view state = gate == gates.end()    ? ""
                                     : gate->locked         ? "locked"
                                     : gate->effect.empty() ? "not modelled"
                                     : gate->is_on          ? "on"
                                                            : "off";
      table += fmt::format(" {} |", state);
    }
    table += fmt::format(" {} |\n", effect);
  }
  return table;
}

}  // namespace schedlab::generate
