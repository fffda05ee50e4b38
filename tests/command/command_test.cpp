// The real binary, as a user meets it.
#include "sandbox.hpp"
#include "text.hpp"

#include <carom/scene.hpp>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <png.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScene = R"({
  title: "Roll", size: [200, 100], rate: 2, background: "black",
  bodies: [{name: "red", position: [30, 50], velocity: [10, 0], spin: 0.5, color: "red"},
           {position: [100, 20]}]})";

class Command : public testing::Test, protected Sandbox {
 protected:
  Command() { write("s.json", kScene); }

  /// Expects the line to end with `status`, say `message` and leave the folder as it was.
  void expect_failure(int status, const std::string& line, std::string_view message) {
    SCOPED_TRACE(line);
    const std::set<std::string> before = files();
    const Outcome outcome = run(line);
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(contains(outcome.err, message));
    EXPECT_EQ(files(), before);
  }
};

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
  fs::create_directory_symlink(CAROM_SOURCE_DIR "/scenes", path("scenes"));
  EXPECT_EQ(run(R"(carom run --help | grep '^    carom ' | sh -e)").status, 0);
  EXPECT_EQ(files(), (std::set<std::string>{"billiards.png", "fall.csv", "s.json", "scenes"}));
  EXPECT_TRUE(run("carom --version").out.starts_with("carom 0."));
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
                                               {name: "c-d"}, {name: "e\nf"}, {name: "球"}]})");
  EXPECT_EQ(run("carom run s.json --seconds 0 --out a.csv").status, 0);
  const std::string csv = read("a.csv");
  EXPECT_TRUE(csv.starts_with("\xEF\xBB\xBFtime,"));
  for (const std::string cell : {R"("'=1+1,""x""")", "' @a", "'-b", "c-d", "\"e\nf\"", "球"}) {
    EXPECT_TRUE(contains(csv, "\n0," + cell + ",0,"));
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

TEST_F(Command, BadFlagsGetStatusTwo) {
  fs::create_directory(path("folder.csv"));
  const std::initializer_list<std::pair<std::string, std::string_view>> cases{
      {"", "Usage: carom"},
      {"walk", "walk"},
      {"run", "SCENE is required"},
      {"run s.json --second 1", "--second"},
      {"run s.json --seconds nan", R"(--seconds: must be a number, 0 or more, got "nan")"},
      {"run s.json --seconds 1,5", "--seconds: must be"},
      {"run s.json --seconds -1", "--seconds: must be"},
      {"run s.json --seconds 1e300", "too many steps"},
      {"run s.json --seed -1", "--seed: must be a whole number"},
      {"run s.json --threads 1.5", "--threads: must be a whole number"},
      {"run s.json --out a.csv --out a.xyzzy", "cannot write .xyzzy files; use .csv or .png"},
      {"run s.json --out a", "no extension"},
      {"run s.json --out nowhere/a.csv", "there is no folder nowhere"},
      {"run s.json --out folder.csv", "not a plain file"},
      {"run s.json --out a.csv --out ./a.csv", "named twice"},
  };
  for (const auto& [flags, message] : cases) expect_failure(2, "carom " + flags, message);
}

TEST_F(Command, BadScenesGetStatusTwo) {
  expect_failure(2, "carom run missing.json", "cannot read missing.json");
  expect_failure(2, "carom run .", "cannot read .");
  fs::resize_file(path("s.json"), kMaxSceneBytes + 1);  // A hole, which takes no room.
  expect_failure(2, "carom run s.json", "at most 2 GiB");
  write("s.json", "{\n  rate: -1}");
  expect_failure(2, "carom run s.json --out a.csv", "s.json:2:9: rate: must be above 0, got -1\n");
  write("s.json", "{size: [1, 1000]}");
  expect_failure(2, "carom run s.json --seconds 1e12 --out a.csv --out a.png", "pixels tall");
}

TEST_F(Command, NeverOverwritesTheScene) {
  fs::create_symlink("s.json", path("link.csv"));
  expect_failure(2, "carom run s.json --out ./s.json", "would overwrite the scene");
  expect_failure(2, "carom run s.json --out link.csv", "would overwrite the scene");
  EXPECT_EQ(read("s.json"), kScene);
}

TEST_F(Command, ReplacedFileKeepsItsLinkAndPermissions) {
  write("private.csv", "earlier");
  fs::permissions(path("private.csv"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("private.csv", path("link.csv"));
  EXPECT_EQ(run("carom run s.json --out link.csv").status, 0);
  EXPECT_TRUE(read("private.csv").starts_with("time,"));
  EXPECT_EQ(fs::status(path("private.csv")).permissions() & fs::perms::others_read,
            fs::perms::none);
}

TEST_F(Command, FailedWriteGetsStatusOneAndHarmsNothing) {
  write("a.csv", "earlier");
  // A limit on the size of files stands in for a full disk.
  expect_failure(1, "ulimit -f 8; carom run s.json --seconds 1000 --out a.png --out a.csv",
                 "cannot write a.csv");
  EXPECT_EQ(read("a.csv"), "earlier");
  expect_failure(1, "carom run s.json >&-", "cannot write to standard output");
}

TEST_F(Command, InterruptedRunHarmsNothing) {
  write("a.png", "earlier");
  const std::set<std::string> before = files();
  const pid_t process = start("exec carom run s.json --seconds 1e12 --out a.png");
  while (files() == before) std::this_thread::yield();
  kill(process, SIGTERM);
  EXPECT_EQ(wait(process).status, 128 + SIGTERM);
  EXPECT_EQ(files(), before);
  EXPECT_EQ(read("a.png"), "earlier");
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
