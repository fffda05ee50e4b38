// The command's conditions, measurements and sweeps.
#include "command.hpp"
#include "csv.hpp"

#include <cmath>
#include <csignal>
#include <ctime>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

namespace carom {
namespace {

/// A folder with a projectile in it, as p.json5.
class Measuring : public Command {
 protected:
  Measuring() {
    write("p.json5", R"({
        y: "up", units: "SI", bounds: "open", gravity: [0, -10], duration: 5, until: "ball.y <= 0",
        parameters: {theta: "40 deg", v: {value: 20, unit: "m/s"}},
        bodies: [{name: "ball", radius: 0.1, mass: 2, velocity: ['v * cos(theta)', 'v * sin(theta)']}],
        measurements: [{name: "range", value: "ball.x", theory: "v^2 * sin(2 * theta) / 10"}]})");
  }
};

constexpr double kDegree = std::numbers::pi / 180;

TEST_F(Measuring, EveryOutputShowsTheMomentOfTheCondition) {
  const Outcome outcome =
      run("carom run p --measure 'top=abs(ball.vy)' --every 100 --out a.csv --table b.csv --out "
          "a.json");
  EXPECT_EQ(outcome.err, "");
  EXPECT_TRUE(contains(outcome.out, "ball.y <= 0 came true at 2.57115 s\n"));
  EXPECT_TRUE(contains(outcome.out, "range = 39.3923 m; theory gives 39.3923 m\n"));
  EXPECT_TRUE(contains(outcome.out, "top = 12.8558 m/s\n"));
  const double flight = 4 * std::sin(40 * kDegree);
  const std::vector<CsvRow> trace = rows_of_csv(read("a.csv"));
  ASSERT_EQ(trace.size(), 3U);
  EXPECT_NEAR(trace.back()("time (s)"), flight, 1e-13);
  EXPECT_NEAR(rows_of_csv(read("b.csv")).back()("kinetic (J)"), 400, 1e-10);

  EXPECT_EQ(run("carom run a.json --seconds 1/2 --out a.csv").status, 0);
  EXPECT_NEAR(rows_of_csv(read("a.csv")).back()("time (s)"), flight + 0.5, 1e-13);
  const std::string json = run("carom run p --json").out;
  EXPECT_TRUE(contains(json, R"("met": true)"));
  EXPECT_TRUE(contains(json, R"("measurements": [{"name": "range", "value": 39.392310120)"));
}

TEST_F(Measuring, AConditionThatDoesNotTurnIsToldOf) {
  Outcome outcome = run("carom run p --until 'ball.y > 100' --seconds v/10 --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, R"("ball.y > 100" never came true by 2 s)"));
  EXPECT_TRUE(contains(outcome.out, R"("met": false)"));

  outcome = run("carom run p --set parameters.theta=0");
  EXPECT_TRUE(contains(outcome.err, "was true from the start"));
  EXPECT_TRUE(contains(outcome.out, "range = 0 m"));
  EXPECT_TRUE(contains(run("carom run p --until ''").out, "5 s in 300 steps"));
}

TEST_F(Measuring, NoScaleOfTimeGoesUnremarked) {
  Outcome outcome = run("carom run s.json --set rate=1e14");
  EXPECT_TRUE(contains(outcome.out, "6e-12 s in 600 steps"));
  EXPECT_TRUE(contains(outcome.err, "would be 1e+15 steps"));
  outcome = run("carom run s.json --set rate=1e-5 --set bounds=open");
  EXPECT_TRUE(contains(outcome.out, "6e+07 s in 600 steps"));
  EXPECT_TRUE(contains(outcome.err, "would be no step"));
  EXPECT_TRUE(
      contains(run("carom run s.json --seconds 0.2").err, "makes no step, since one lasts 0.5 s"));
  EXPECT_EQ(run("carom run s.json --seconds 0").err, "");
  expect_failure(2, "carom run p --set rate=1e14",
                 "duration: 5 s at a rate of 1e+14 is 5e+14 steps");
  EXPECT_TRUE(contains(run("carom run p --set parameters.theta=45").err, "45 is taken as radians"));
}

TEST_F(Measuring, RangeAgainstAngleIsOneCommandOnAnyNumberOfThreads) {
  const std::string line =
      "carom run p --sweep theta=0:90:7.5deg --out a.csv --out a.svg --threads ";
  const Outcome outcome = run(line + "1");
  EXPECT_EQ(outcome.status, 0);
  const std::string table = read("a.csv");
  const std::vector<CsvRow> rows = rows_of_csv(table);
  ASSERT_EQ(rows.size(), 13U);
  for (double angle = 0; const CsvRow& row : rows) {
    EXPECT_EQ(row("theta (°)"), angle);
    EXPECT_NEAR(row("range (m)"), 40 * std::sin(2 * angle * kDegree), 1e-11);
    EXPECT_NEAR(row("range theory (m)"), row("range (m)"), 1e-11);
    angle += 7.5;
  }
  for (const char* words : {"theta (°)", "range (m)", "range theory"})
    EXPECT_TRUE(contains(read("a.svg"), words));
  EXPECT_EQ(run(line + "2*2").out, outcome.out);
  EXPECT_EQ(read("a.csv"), table);
}

TEST_F(Measuring, ValuesComeInTheOrderThatIsAskedFor) {
  for (const auto& [values, wanted] :
       std::vector<std::pair<std::string, std::string>>{{"v=0.3:-0.1:0.1", "0.3 0.2 0.1 0 -0.1 "},
                                                        {"v=1:2:0.4", "1 1.4 1.8 "},
                                                        {"v=3,max(1, 2),v/4", "3 2 5 "},
                                                        {"theta=pi/6,60°,45", "30 60 45 "}}) {
    EXPECT_EQ(run("carom run p --out a.csv --sweep '" + values +
                  "' >/dev/null; tail -n +2 a.csv | cut -d, -f1 | tr '\\n' ' '")
                  .out,
              wanted);
  }
}

TEST_F(Measuring, AValueThatFailsIsNamedAndLosesNoOther) {
  const Outcome outcome =
      run("carom run p --sweep bodies.ball.mass=1,-1,3 --measure ball.mass --out a.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "bodies.ball.mass = -1: "));
  const std::vector<CsvRow> rows = rows_of_csv(read("a.csv"));
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_TRUE(contains(rows[1].at("note"), "must be above 0"));
  EXPECT_EQ(rows[1].at("range (m)"), "");
  EXPECT_EQ(rows[2]("ball.mass (kg)"), 3);
  EXPECT_TRUE(contains(run("carom run p --sweep v=10,100").out, "never came true by 5 s"));
}

// The second value would take days. Nothing shows that the first has ended, so this waits until the
// sweep has had far more processor time than that takes.
TEST_F(Measuring, CtrlCKeepsTheRunsOfASweepThatHaveEnded) {
  const pid_t process =
      start("exec carom run p --sweep v=1,1e12,2 --seconds 1e9 --threads 1 --out a.csv");
  clockid_t clock{};
  ASSERT_EQ(clock_getcpuclockid(process, &clock), 0);
  EXPECT_TRUE(eventually([&] {
    timespec used{};
    return clock_gettime(clock, &used) == 0 && used.tv_sec >= 1;
  }));
  kill(process, SIGINT);
  const Outcome outcome = wait(process);
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_TRUE(contains(outcome.err, "interrupted after 1 of 3 values"));
  EXPECT_EQ(rows_of_csv(read("a.csv")).size(), 1U);
}

TEST_F(Measuring, MistakesAreFoundBeforeAnyRun) {
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--until 'bal.y < 0'", R"(did you mean "ball"?)"},
           {"--measure ball.sped", R"(--measure "ball.sped")"},
           {"--seconds 2*w", R"("w")"},
           {"--fps 1/0", "it has no finite value"},
           {"--table a.png", "--table a.png: cannot write .png files"},
           {"--sweep v", "must be NAME=FROM:TO:STEP or NAME=A,B,C"},
           {"--sweep v=1:2", "must be NAME=FROM:TO:STEP or NAME=A,B,C"},
           {"--sweep v=1:2:0", "the step must not be 0"},
           {"--sweep v=0:1:1e-300", "at most 10000"},
           {"--sweep thta=1,2", R"(did you mean "theta"?)"},
           {"--sweep theta=0:90:5", "90 would be taken as radians"},
           {"--sweep v=1,2 --measure nobody.x", "nobody"},
           {"--sweep v=1,2 --out a.gif", "use .csv, .png, .svg or .pdf"},
           {"--sweep v=1,2 --events a.csv", "a sweep writes only its own table and plot"}})
    expect_failure(2, "carom run p --out b.csv " + flags, message);
  expect_failure(2, "carom run s.json --sweep rate=1,2", "there is nothing to measure");
}

}  // namespace
}  // namespace carom
