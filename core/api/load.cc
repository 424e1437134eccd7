#include "api/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "api/forms.h"
#include "api/names.h"
#include "api/object.h"
#include "api/trace.h"
#include "api/trace_cells.h"
#include "api/type_meta.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

using document::Field;
using document::Type;

constexpr int64_t kNanosecondsOfSecond = 1'000'000'000;

int64_t ReadSeconds(Field field, std::string_view /*resource*/ = {}) {
  const std::optional<Duration> duration = ParseLongDuration(field.value().text());
  if (!duration) field.Fail("wrong-type", "expected a duration, such as 90s, 1h30m or 2d");
  const int64_t nanoseconds = duration.value_or(Duration{1}).nanoseconds;
  return (nanoseconds / kNanosecondsOfSecond) + (nanoseconds % kNanosecondsOfSecond > 0 ? 1 : 0);
}

int64_t ReadPodCount(Field field, std::string_view /*resource*/) {
  int64_t count = 1;
  Decode(field, count);
  return count;
}

int64_t ReadRequest(Field field, std::string_view resource) {
  Quantity quantity;
  Decode(field, quantity);
  if (resource == kCpu) return quantity.MilliValue();
  if (Quantity::Units(quantity.Value()) != quantity &&
      (!IsMeasuredInBytes(resource) || quantity.Value() < 1000))
    field.Fail("invalid", "must be a whole number");
  return quantity.Value();
}

void ReadRequests(Field field, FlatMap<Spread>& out) {
  FlatMap<document::Value> written;
  Decode(field, written);
  for (const auto& [name, value] : written) {
    const int64_t step = IsMeasuredInBytes(name) ? 1 << 20 : 1;
    out[name] = ReadSpread(field.At(value), {ReadRequest, 0, kMaxLoadAmount, step, name});
  }
}

void ReadRate(Field field, double& out) {
  out = ParseRate(field.value().text()).value_or(0);
  if (out <= 0) field.Fail("invalid", "must be a number above 0 for some time, such as 500/h or 3/10m");
}

// A spreadsheet's column may be called 2025.
void ReadColumnName(Field field, std::string& out) {
  if (field.value().type() == Type::kNumber || field.Expect(Type::kString)) out = field.value().text();
}

void ReadMapping(Field field, TraceMapping& out) {
  out.origin = field.value();
  const auto column = [](std::string& target) {
    return [&target](Field one) { ReadColumnName(one, target); };
  };
  std::array names = {column(out.arrival), column(out.duration),  column(out.started),
                      column(out.ended),   column(out.gang_size), column(out.priority_class_name)};
  auto columns = [&](Field one) {
    one.Read({{"arrival", names[0]},
              {"duration", names[1]},
              {"started", names[2]},
              {"ended", names[3]},
              {"gangSize", names[4]},
              {"priorityClassName", names[5]},
              {"requests", out.requests},
              {"labels", out.labels}});
  };
  field.Read({{"file", out.file}, {"columns", columns}, {"units", out.units}, {"dates", out.dates}});
  if (out.file.empty()) field.Fail("invalid", "needs `file`");
  if (out.arrival.empty()) field.Fail("invalid", "needs `columns.arrival`");
  if (!out.duration.empty() && !out.ended.empty())
    field["columns"].Fail("invalid", "give `duration` or `ended`, not both");
  if (!out.started.empty() && out.ended.empty())
    field["columns"]["started"].Fail("invalid", "goes with `ended`");
  if (!out.dates.empty() && out.dates != "dayFirst" && out.dates != "monthFirst")
    field["dates"].Fail("invalid", "must be dayFirst or monthFirst");
  for (const document::Value unit : field["units"].value()) {
    const bool of_time = unit.key() == "arrival" || unit.key() == "duration";
    if (!of_time && !out.requests.Has(unit.key())) {
      field.At(unit).Fail("invalid", "must be for `arrival`, `duration` or a resource of `columns.requests`");
    } else if (of_time ? !SecondsIn(unit.text()) : !AmountIn(unit.text(), unit.key())) {
      field.At(unit).Fail("invalid", of_time
                                         ? "must be ms, s, m, h or d"
                                         : "must be a unit of it, such as m for cpu, or B or Mi for memory");
    }
  }
}

// With the container and the restartPolicy that it may leave out.
void CompleteTemplate(document::Value written, Load& load) {
  const auto tree = std::make_shared<document::Tree>();
  const document::Value place = written.type() == Type::kMap ? written : load.metadata.origin;
  const document::Value spec = written["spec"];
  const document::Value whole = tree->OpenLike({}, place);
  if (written["metadata"].exists()) tree->Copy("metadata", written["metadata"]);
  tree->OpenLike("spec", spec.type() == Type::kMap ? spec : place);
  for (const document::Value member : spec) {
    if (member.key() != "containers" || member.size() > 0) tree->Copy(member.key(), member);
  }
  if (!spec["restartPolicy"].exists()) tree->AddLike("restartPolicy", "Never", place);
  if (spec["containers"].size() == 0) {
    tree->Open("containers", Type::kList);
    tree->OpenLike({}, place);
    tree->AddLike("name", "main", place);
    tree->AddLike("image", "app", place);
  }
  while (tree->depth() > 0) tree->Close();
  Diagnostics reported_before;
  load.pod_template = std::get<Ref<Pod>>(FindKind("Pod")->Decode(whole, reported_before).object);
  load.tree = tree;
}

void CheckLoad(Field field, const Load& load) {
  const auto has = [&](std::string_view key) { return !field[key].value().is_null(); };
  if (load.metadata.name.empty() || !CheckDnsLabel(load.metadata.name).empty())
    field.Fail("invalid", "needs a metadata.name of small letters, digits and dashes");
  if (has("rate") == has("trace")) field.Fail("invalid", "needs one of `rate` and `trace`");
  if (has("trace") && has("daily")) field["daily"].Fail("invalid", "goes with `rate`");
  if (!has("duration") && (!load.mapping || (load.mapping->duration.empty() && load.mapping->ended.empty())))
    field.Fail("invalid", "needs `duration`, which is how long a pod runs");
  if (load.start < 0) field["start"].Fail("invalid", "must not be negative");
  if (has("length") && load.length <= 0) field["length"].Fail("invalid", "must be above 0");
  if (load.start + load.length > kMaxLoadSeconds)
    field.Fail("input-limit", fmt::format("it may last at most {} days", kMaxLoadSeconds / kSecondsOfDay));
}

}  // namespace

std::vector<std::string> TraceMapping::Columns() const {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && !Contains(names, name)) names.push_back(name);
  };
  for (const std::string* name : {&arrival, &duration, &started, &ended, &gang_size, &priority_class_name})
    add(*name);
  for (const StringMap* map : {&requests, &labels}) {
    for (const auto& [key, name] : *map) add(name);
  }
  return names;
}

double Load::ExpectedPods(int64_t seconds) const {
  const double each = gang_size ? gang_size->Mean() : 1;
  if (!trace) return rate * static_cast<double>(std::clamp<int64_t>(seconds - start, 0, length)) * each;
  double pods = 0;
  for (const Trace::Row& row : trace->rows) {
    if (row.arrival <= std::min(seconds - start, length)) pods += row.gang_size > 0 ? row.gang_size : each;
  }
  return pods;
}

Ref<Load> ReadLoad(document::Value written, Diagnostics& diagnostics) {
  document::Decoding decoding{written, "Load " + Quote(MentionName(written)), diagnostics, true};
  decoding.fields = ReadSchemas;
  const Field field(written, decoding);
  auto load = std::make_shared<Load>();
  load->metadata.kind = "Load";
  load->metadata.origin = written;
  if (written["trace"].is_null()) load->length = kSecondsOfDay;
  Pod as_written;
  auto start = [&](Field one) { load->start = ReadSeconds(one); };
  auto length = [&](Field one) { load->length = ReadSeconds(one); };
  auto rate = [&](Field one) { ReadRate(one, load->rate); };
  auto daily = [&](Field one) { load->daily = ReadWeights(one); };
  auto duration = [&](Field one) { load->duration = ReadSpread(one, {ReadSeconds, 1, kMaxLoadSeconds}); };
  auto gang_size = [&](Field one) { load->gang_size = ReadSpread(one, {ReadPodCount, 1, kMaxGangSize}); };
  auto requests = [&](Field one) { ReadRequests(one, load->requests); };
  auto trace = [&](Field one) { ReadMapping(one, load->mapping.emplace()); };
  field.Read({"apiVersion",
              "kind",
              {"metadata", load->metadata},
              {"start", start},
              {"length", length},
              {"rate", rate},
              {"daily", daily},
              {"duration", duration},
              {"gangSize", gang_size},
              {"requests", requests},
              {"trace", trace},
              {"template", as_written}});
  CheckLoad(field, *load);
  if (decoding.failed) return nullptr;
  CompleteTemplate(written["template"], *load);
  return load;
}

bool IsMeasuredInBytes(std::string_view resource) {
  return resource == kMemory || resource == kEphemeralStorage || IsHugePageResource(resource);
}

std::optional<Duration> ParseLongDuration(std::string_view text) {
  const size_t mark = text.find('d');
  if (mark == document::kNone) return Duration::Parse(text);
  const std::optional<double> days = ParseDecimal(text.substr(0, mark));
  const std::optional<Duration> rest =
      mark + 1 < text.size() ? Duration::Parse(text.substr(mark + 1)) : Duration();
  if (!days || *days < 0 || !rest || rest->nanoseconds < 0) return std::nullopt;
  const Duration whole = Duration::Seconds(std::llround(std::min(*days, 1e6) * kSecondsOfDay));
  return (Time{whole.nanoseconds} + *rest) - Time();
}

std::optional<double> ParseRate(std::string_view text) {
  std::string compact(text);
  std::erase(compact, ' ');
  std::string_view per = compact;
  const std::optional<double> count = ParseDecimal(document::Take(per, '/'));
  std::optional<double> seconds = SecondsIn(per);
  if (const auto duration = ParseLongDuration(per))
    seconds = static_cast<double>(duration->nanoseconds) / 1e9;
  return count && seconds > 0 ? std::optional(*count / *seconds) : std::nullopt;
}

std::vector<double> ReadWeights(Field field) {
  constexpr double kHeaviest = 1e12;
  std::vector<double> weights;
  if (!field.Expect(Type::kList)) return weights;
  for (const document::Value one : field.value()) {
    weights.push_back(ParseDecimal(one.text()).value_or(-1));
    if (weights.back() >= 0 && weights.back() <= kHeaviest) continue;
    field.At(one).Fail("invalid", "must be a number from 0 to 10^12");
    return {};
  }
  if (std::ranges::any_of(weights, [](double one) { return one > 1 / kHeaviest; })) return weights;
  field.Fail("invalid", "must have a number above 0");
  return {};
}

}  // namespace schedlab::api
