// A trace, as people and spreadsheets save it.
#include "api/trace.h"

#include "lab/testing.h"
#include "simulation/input.h"

namespace schedlab::test {
namespace {

// Each row as "ARRIVAL DURATION MILLICORES", or else the errors.
std::vector<std::string> RowsOf(const std::string& table, const std::string& load = Traced()) {
  const schedlab::Run run(WithTable(load, table), {.in_lab = true});
  if (HasErrors(run.input().diagnostics)) return document::Lines(run.input().diagnostics);
  const api::Trace& trace = *run.input().loads.at(0)->trace;
  std::vector<std::string> rows;
  rows.reserve(trace.rows.size());
  for (const api::Trace::Row& row : trace.rows)
    rows.push_back(fmt::format("{} {} {}", row.arrival, row.duration, trace.amounts.at(row.first_amount)));
  return rows;
}

TEST(Trace, MeansTheSameHoweverItIsSaved) {
  for (const char* table : {
           "at,for,cpu\n0,90s,500m\n1h,1h30m,2\n",
           "\xEF\xBB\xBF"
           "At,FOR, Cpu \r\n0,90s,0.5\r\n1h,1.5h,2\r\n",
           "at;for;cpu\r0;0:01:30;0,5\r1:00:00;1:30:00;2,0",
           "cpu\tnote\tfor\tat\n0.5\t\"a \"\"b\"\"\nc\"\t90 sec\t0\n2\tcaf\xE9\t90 min\t60 min\n",
           "Jobs of March,,\n\nat,for,cpu\n,,\n\"1h\",\"90m\",\"2\"\n\n0,90s,.5\n,,\n",
           "sep=;\nat;for;cpu\n31.03.2026 23:30;90s;0,5\nat;for;cpu\n01.04.2026 00:30;90m;2\n",
           "at,for,cpu\n2026-03-31T23:30:00Z,90s,0.5\n2026-04-01 02:30:00+02:00,90m,2\n",
           "at,for,cpu\n3/31/26 11:30 PM,90s,0.5\n4/1/26 12:30 AM,90m,2\n",
           "at,for,cpu\n\"Mar 31, 2026 23:30\",90s,0.5\n1-Apr-2026 0:30,90m,2\n",
       })
    EXPECT_THAT(RowsOf(table), ElementsAre("0 90 500", "3600 5400 2000")) << table;
}

TEST(Trace, TakesUnitsAndTheTimesOfAStartAndAnEnd) {
  const std::string load =
      Load("job",
           "trace: {file: data/jobs.csv, units: {arrival: ms, memory: Mi}, columns: {arrival: submit_time, "
           "started: start, ended: end, requests: {memory: mem}}}");
  EXPECT_THAT(RowsOf("Submit "
                     "Time,start,end,mem\n1767225600000,1767225660000,1767225780000,2\n1767225605000,"
                     "1767225605000,1767225606000,1Gi\n",
                     load),
              ElementsAre("0 120 2097152", "5 1 1073741824"));
}

TEST(Trace, NamesABadRowByItsLine) {
  EXPECT_THAT(
      RowsOf("title\nat,for,cpu,note\n0,1h,1,\"two\nlines\"\n\n1h,soon,1,\n2h,1h,-1,\n,1h,1,\n3h,1h,1,a,b\n"),
      ElementsAre(R"(6:1 error bad-row: Load "job": column "for": "soon" is not a time)",
                  AllOf(StartsWith("7:"), HasSubstr("negative")), AllOf(StartsWith("8:"), HasSubstr("empty")),
                  AllOf(StartsWith("9:"), HasSubstr("has 5 cells"))));
  EXPECT_THAT(RowsOf("at,for,cpu\n0,1h,1\n1h,\"1h,1\n2h,1h,1\n"),
              ElementsAre(AllOf(StartsWith("3:"), HasSubstr("quote"))));
}

TEST(Trace, DoesNotGuess) {
  const auto fault = [](const std::string& rows) { return RowsOf("at,for,cpu\n" + rows).at(0); };
  EXPECT_THAT(fault("0,600,1\n"), HasSubstr("has no unit"));
  EXPECT_THAT(fault("0,1:30,1\n"), HasSubstr("hours and minutes, or minutes and seconds"));
  EXPECT_THAT(fault("0,1h,\"1,500\"\n"), HasSubstr("decimals or thousands"));
  EXPECT_THAT(fault("1/2/2026 10:00,1h,1\n2/2/2026 10:00,1h,1\n"), HasSubstr("`dates: dayFirst`"));
  EXPECT_THAT(fault(""), HasSubstr("no row"));
  EXPECT_THAT(RowsOf("at,cpu\n0,1\n").at(0), HasSubstr(R"(the header has no column "for")"));
  EXPECT_THAT(RowsOf("at,for,cpu,cpu\n0,1h,1,2\n").at(0), HasSubstr("several columns"));
  EXPECT_THAT(RowsOf("").at(0), HasSubstr("unknown-trace"));
}

}  // namespace
}  // namespace schedlab::test
