// The real binary, as a user meets it.
#include "command.hpp"

#include <carom/scene.hpp>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <png.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// The most memory that any program so far has held, in kilobytes.
long peak_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_maxrss;
}

TEST_F(Command, JsonIsTheLibrarysSummaryAndNothingElse) {
  const std::string scene = "{rate: 7, scatter: [{count: 20, speed: 100}]}";
  write("s.json", scene);
  World world = read_scene(scene, {.seed = 10}).world;
  for (int step = 0; step < 11; ++step) world.step();  // 1.55 × 7, rounded.

  const Outcome outcome =
      run("carom run s.json --seconds 1.55 --seed 010 --threads 2 --json --out a.csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, summary_json(world));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Command, ReportsTenSecondsInWords) {
  const Outcome outcome = run("cat s.json | carom run --out a.CSV /dev/stdin");
  EXPECT_TRUE(contains(outcome.out, "Roll: 2 bodies, 10 s in 20 steps, 0 impacts\n"));
  EXPECT_TRUE(contains(outcome.out, "wrote     a.CSV\n"));
}

TEST_F(Command, HelpShowsExamplesThatWork) {
  EXPECT_EQ(run(R"(carom run --help | grep '^    .*carom run ' | sh -e)").status, 0);
  EXPECT_EQ(files(), (std::set<std::string>{"billiards.png", "e.csv", "e.svg", "energy.svg",
                                            "fall.csv", "s.json", "saved.json", "y.svg"}));
  EXPECT_TRUE(run("carom --version").out.starts_with("carom 0."));
}

TEST_F(Command, EventsHaveARowEachAndGoOnFromASavedRun) {
  write("s.json", R"({size: [200, 100], rate: 2, restitution: 0,
    bodies: [{name: "=ball", position: [150, 50], velocity: [32, 0], mass: 2},
             {name: "a, gate", position: [190, 50], radius: 22, fixed: true, sensor: true},
             {name: "bob", position: [50, 30], velocity: [0, 8], mass: 1}],
    ropes: [{from: [50, 10], to: "bob", length: 22, strength: 1}]})");
  const std::string header = "time,type,a,b,x,y,impulse\n";
  const std::string late =
      "1.25,impact,'=ball,bounds-right,200,50,64\n"
      "1.25,touch,'=ball,bounds-right,200,50,0\n";
  EXPECT_EQ(run("carom run s.json --seconds 2 --every 3 --events a.csv").status, 0);
  EXPECT_TRUE(read("a.csv").starts_with(header + "0.25"));
  EXPECT_TRUE(contains(read("a.csv"), ",enter,\"a, gate\",'=ball,158"));
  EXPECT_TRUE(contains(read("a.csv"), "\n0.5,break,link-0,,50,"));
  EXPECT_TRUE(read("a.csv").ends_with(late));

  EXPECT_EQ(run("carom run s.json --seconds 0.5 --events a.csv --out b.json").status, 0);
  EXPECT_EQ(run("carom run b.json --seconds 1.5 --events a.csv").status, 0);
  EXPECT_EQ(read("a.csv"), header + late);
  expect_failure(2, "carom run s.json --events a.png", "--events a.png");
  expect_failure(2, "carom run s.json --events a.csv --out a.csv", "a.csv");
}

TEST_F(Command, CsvHasARowForEachBodyAtEachStep) {
  EXPECT_EQ(run("carom run s.json --seconds 1 --out a.csv").status, 0);
  EXPECT_EQ(read("a.csv"), R"(time,body,x,y,vx,vy,angle,spin
0,red,30,50,10,0,0,0.5
0,1,100,20,0,0,0,0
0.5,red,35,50,10,0,0.25,0.5
0.5,1,100,20,0,0,0,0
1,red,40,50,10,0,0.5,0.5
1,1,100,20,0,0,0,0
)");
}

TEST_F(Command, CsvKeepsNamesAsText) {
  write("s.json", R"({bounds: "open", bodies: [{name: '=1+1,"x"'}, {name: " @a"}, {name: "-b"},
                                               {name: "c-d"}, {name: "e\nf"}, {name: "＝g"}]})");
  EXPECT_EQ(run("carom run s.json --seconds 0 --out a.csv").status, 0);
  const std::string csv = read("a.csv");
  EXPECT_TRUE(csv.starts_with("\xEF\xBB\xBFtime,"));
  for (const std::string cell : {R"("'=1+1,""x""")", "' @a", "'-b", "c-d", "\"e\nf\"", "'＝g"}) {
    EXPECT_TRUE(contains(csv, "\n0," + cell + ",0,"));
  }
  write("s.json", "{emitters: [{name: '球', position: [50, 50]}]}");
  EXPECT_EQ(run("carom run s.json --seconds 0.1 --out a.csv").status, 0);
  EXPECT_TRUE(read("a.csv").starts_with("\xEF\xBB\xBFtime,"));
}

TEST_F(Command, NothingThatIsPrintedControlsTheTerminal) {
  write("s.json", R"({title: "\x1b]0;a\x07", bounds: "open", bodies: [{name: "\x1b[2J\x9b"}]})");
  const std::string word = "'a\x1B[2J\xC2\x9B\r\a'";
  for (const std::string flags :
       {"run s.json --out %.csv", "run s.json --json", "run %", "run %.json", "%", "run s.json %",
        "run s.json --body %", "run s.json --set %=%", "run s.json --out %/a.csv",
        "run s.json --set 'bodies[1]={name:\"\\x1b[2J\\x9b\"}'", "new %", "new %/a"}) {
    std::string line = "carom ";
    for (const char c : flags) line += c == '%' ? word : std::string(1, c);
    const Outcome outcome = run(line);
    const std::string printed = outcome.out + outcome.err;
    EXPECT_TRUE(contains(printed, "[2J")) << flags;
    EXPECT_EQ(printed.find_first_of("\x1B\x9B\r\a"), std::string::npos) << flags;
  }
}

TEST_F(Command, PngShowsTheLastStep) {
  EXPECT_EQ(run("carom run s.json --out 'a b; $c.png'").status, 0);
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  ASSERT_TRUE(png_image_begin_read_from_file(&header, path("a b; $c.png").c_str()));
  header.format = PNG_FORMAT_RGBA;
  std::vector<Color> pixels(std::size_t{header.width} * header.height);
  ASSERT_TRUE(png_image_finish_read(&header, nullptr, pixels.data(), 0, nullptr));

  ASSERT_EQ(std::pair(header.width, header.height), std::pair(200U, 100U));
  EXPECT_EQ(pixels[55 * 200 + 125], (Color{255, 0, 0}));
  EXPECT_EQ(pixels[55 * 200 + 25], (Color{0, 0, 0}));
}

TEST_F(Command, BuiltInScenesAreTheShippedFiles) {
  const std::string list = '\n' + run("carom list").out;
  for (const auto& entry : fs::directory_iterator(CAROM_SOURCE_DIR "/scenes")) {
    EXPECT_TRUE(contains(list, '\n' + entry.path().stem().string() + "  "));
  }
  EXPECT_EQ(run("carom new mine --from free-fall").status, 0);
  EXPECT_EQ(read("mine.json5"), contents_of(CAROM_SOURCE_DIR "/scenes/free-fall.json5"));
  EXPECT_EQ(run("carom run free-fall --json").out, run("carom run mine --json").out);
}

TEST_F(Command, FileHidesABuiltInSceneOfItsName) {
  EXPECT_EQ(run("carom new gas").status, 0);
  EXPECT_TRUE(run("carom run gas --seconds 1").out.starts_with("My scene: "));
}

TEST_F(Command, TraceIsThinnedToChosenBodiesAndSteps) {
  EXPECT_EQ(run("carom run s.json --seconds 3 --body 1 --every 3 --out a.csv").status, 0);
  EXPECT_EQ(read("a.csv"), R"(time,body,x,y,vx,vy,angle,spin
0,1,100,20,0,0,0,0
1.5,1,100,20,0,0,0,0
3,1,100,20,0,0,0,0
)");
}

TEST_F(Command, LedgerGoesToCsv) {
  write("s.json", "{gravity: [0, 2], rate: 1, bodies: [{position: [50, 100], mass: 3}]}");
  EXPECT_EQ(run("carom run s.json --seconds 2 --every 2 --plot energy a.csv").status, 0);
  EXPECT_EQ(read("a.csv"),
            "time,kinetic,potential,total,added,lost_impacts,lost_friction,lost_drag,lost_damping,"
            "lost_breaks,error\n0,0,3000,3000,0,0,0,0,0,0,0\n2,24,2976,3000,0,0,0,0,0,0,0\n");
}

TEST_F(Command, JointsAreTracedAndPlottedUntilTheyBreak) {
  write("j.json", R"({gravity: [0, 2], rate: 1,
    bodies: [{name: "a", position: [50, 100], spin: 0.25, mass: 3}, {name: "b", position: [150, 100]}],
    hinges: [{name: "=axle", to: "a"}, {to: "b", strength: 1}]})");
  EXPECT_EQ(run("carom run j.json --seconds 2 --plot joints all.csv").status, 0);
  const std::string all = read("all.csv");
  EXPECT_TRUE(
      all.starts_with("time,joint,angle,offset,fx,fy,torque\n0,'=axle,0,0,0,0,0\n0,1,0,0,0,0,0\n1,'"
                      "=axle,0.25,0,0,-"));
  EXPECT_EQ(std::ranges::count(all, '\n'), 5);

  EXPECT_EQ(run("carom run j.json --joint 1 --plot joints j.svg --plot joint_torque t.csv").status,
            0);
  for (const std::string text : {"Joints", "angle (rad)", "offset", "torque", "joint 1"}) {
    EXPECT_TRUE(contains(read("j.svg"), '>' + text + "</text>"));
  }
  EXPECT_FALSE(contains(read("j.svg") + read("t.csv"), "axle"));

  expect_failure(2, "carom run j.json --joint =axel --plot joints x.svg",
                 R"(--joint: the scene has no joint "=axel"; did you mean "=axle"?)");
  expect_failure(2, "carom run s.json --plot joints x.svg", "the scene has no joints");
}

TEST_F(Command, SaysWhichCharactersNoFontHas) {
  write("s.json", "{title: 'a\U0010FFFD'}");
  EXPECT_TRUE(contains(run("carom run s.json --out a.png").err, "no font has \"\U0010FFFD\""));
  EXPECT_EQ(run("carom run s.json --no-overlay title --out a.png").err, "");
}

TEST_F(Command, FilmsMoveEvenlyBetweenStepsAtTheSpeedAsked) {
  // The scene has two steps a second. An odd width must be padded for MP4.
  ASSERT_EQ(run("carom run s.json --seconds 6 --speed 3 --fps 10 --width 201 --no-overlay title "
                "--out ./-a:%d.gif --out ./-a:%d.mp4")
                .status,
            0);
  EXPECT_EQ(files(), (std::set<std::string>{"-a:%d.gif", "-a:%d.mp4", "s.json"}));
  for (const std::string film : {"-a:%d.gif", "-a:%d.mp4"}) {
    // One row through the red disc, from each tenth of a second.
    const std::string rows = run("ffmpeg -v error -i file:" + film +
                                 " -vf fps=10,format=rgb24,crop=200:1:0:56 -f rawvideo -")
                                 .out;
    ASSERT_EQ(rows.size(), 20U * 200 * 3) << film;
    for (std::size_t frame = 0; frame < 20; ++frame) {
      double sum = 0;
      double weight = 0;
      for (int x = 0; x < 200; ++x) {
        if (static_cast<unsigned char>(rows[3 * (200 * frame + x)]) < 100) continue;
        sum += x + 0.5;
        ++weight;
      }
      EXPECT_NEAR(sum / weight, static_cast<double>(30 + 3 * frame), 1.5) << film;
    }
  }
}

TEST_F(Command, BadFlagsGetStatusTwo) {
  fs::create_directory(path("folder.csv"));
  const std::initializer_list<std::pair<std::string, std::string_view>> cases{
      {"", "Usage: carom"},
      {"walk", "walk"},
      {"run", "SCENE is required"},
      {"run s.json --second 1", R"(did you mean "--seconds"?)"},
      {"veiw", R"(did you mean "view"?)"},
      {"run s.json --width 8200 --out a.mp4",
       "8200 x 4100 pixels, and may be at most 8192 on a side"},
      {"run s.json --width 6000 --set size=[200,200] --out a.gif", "8192 x 4320 in all"},
      {"run s.json --speed 1e-9 --out a.gif", "at most 10 million"},
      {"run s.json --width 8200 --plot x a.png", "a plot may be at most 8192 pixels wide"},
      {"run s.json --seconds nan", R"(--seconds: must be a number, 0 or more, got "nan")"},
      {"run s.json --seconds 1,5", "--seconds: must be"},
      {"run s.json --seconds -1", "--seconds: must be"},
      {"run s.json --seconds 1e300", "too many steps"},
      {"run s.json --seed -1", "--seed: must be a whole number"},
      {"run s.json --threads 1.5", "--threads: must be a whole number"},
      {"run s.json --out a.csv --out a.xyzzy",
       "cannot write .xyzzy files; use .csv, .png, .svg, .pdf, .gif, .mp4 or .json"},
      {"run s.json --plot energy a.gif", "use .csv, .png, .svg or .pdf"},
      {"run s.json --plot enrgy a.svg", R"(did you mean "energy"?)"},
      {"run s.json --plot energy", "--plot"},
      {"run s.json --body rde", R"(no body "rde"; did you mean "red"?)"},
      {"run s.json --body 2", R"(no body "2")"},
      {"run s.json --every 0", "--every: must be a whole number, 1 or more"},
      {"run s.json --width 8", "--width: must be a whole number from 16 to 16384"},
      {"run s.json --overlay time,velocty", R"(did you mean "velocity"?)"},
      {"run s.json --fps 60 --out a.gif", "at most 50 frames a second"},
      {"run biliards", R"(there is no scene "biliards"; did you mean "billiards"?)"},
      {"run s.json --set rate=-1", "carom: --set rate=-1: rate: must be above 0"},
      {"new s.json", "s.json exists already"},
      {"new a --from nothing", "see 'carom list'"},
      {"run s.json --out a", "no extension"},
      {"run s.json --out nowhere/a.csv", "there is no folder /"},
      {"run s.json --out folder.csv", "not a plain file"},
  };
  for (const auto& [flags, message] : cases) expect_failure(2, "carom " + flags, message);
}

TEST_F(Command, BadScenesGetStatusTwo) {
  expect_failure(2, "carom run missing.json", "cannot read missing.json");
  expect_failure(2, "carom run .", "cannot read .");
  fs::resize_file(path("s.json"), limits::kMaxSceneBytes + 1);  // A hole, which takes no room.
  const auto earlier_peak = peak_of_children();
  expect_failure(2, "carom run s.json", "at most 2 GiB");
  EXPECT_LT(peak_of_children(), earlier_peak + 500'000) << "It was read first";
  write("s.json", "{\n  rate: -1}");
  expect_failure(2, "carom run s.json --out a.csv", "s.json:2:9: rate: must be above 0, got -1\n");
  write("s.json", "{size: [1, 1000]}");
  expect_failure(2, "carom run s.json --seconds 1e12 --out a.csv --out a.png", "pixels tall");
}

TEST_F(Command, ShowsProgressOnATerminal) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  const pid_t process =
      start(std::string("exec carom run s.json --seconds 1e12 2>") + ptsname(terminal));

  std::array<char, 256> shown{};
  pollfd readable{.fd = terminal, .events = POLLIN, .revents = 0};
  EXPECT_TRUE(poll(&readable, 1, 30'000) == 1 &&
              ::read(terminal, shown.data(), shown.size() - 1) > 0);
  kill(process, SIGTERM);
  EXPECT_EQ(wait(process).out, "");
  close(terminal);
  EXPECT_TRUE(contains(shown.data(), "...]   0%  "));
}

}  // namespace
}  // namespace carom
