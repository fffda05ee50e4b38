// Whatever goes wrong or is asked of a run, no earlier file suffers.
#include "command.hpp"

#include <algorithm>
#include <csignal>
#include <string>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// One of each kind that is written in its own way.
const std::set<std::string> kEveryKind{"a.csv", "a.gif", "a.json", "a.mp4", "a.png", "a.svg"};

class NothingLost : public Command {
 protected:
  NothingLost() {
    for (const std::string& name : kEveryKind) write(name, "earlier");
  }

  static std::string outputs(const std::string& prefix = "") {
    std::string flags = " --plot energy " + prefix + "ledger.csv";
    for (const std::string& name : kEveryKind) flags.append(" --out ").append(prefix).append(name);
    return flags;
  }

  void expect_earlier_files() const {
    for (const std::string& name : kEveryKind) EXPECT_EQ(read(name), "earlier") << name;
    EXPECT_EQ(read("s.json"), kScene);
  }

  /// Starts a run that would take hours, and waits until it has written something.
  pid_t start_long_run(const std::string& flags, const std::string& before = "") {
    const pid_t process = start(before + "exec carom run s.json --seconds 1e6 --fps 2" + flags);
    EXPECT_TRUE(eventually([&] {
      std::error_code may_be_gone;
      return std::ranges::any_of(files(), [&](const std::string& name) {
        return name.ends_with(".tmp") && fs::file_size(path(name), may_be_gone) > 4000;
      });
    }));
    return process;
  }

  void stand_in_for_ffmpeg(const std::string& script) const {
    write("ffmpeg", "#!/bin/sh\n" + script);
    fs::permissions(path("ffmpeg"), fs::perms::owner_all);
  }
};

TEST_F(NothingLost, NoSpellingOverwritesTheScene) {
  fs::create_symlink("s.json", path("soft.csv"));
  fs::create_hard_link(path("s.json"), path("hard.csv"));
  fs::create_directory_symlink(".", path("here"));
  fs::copy_file(path("s.json"), path("t.json5"));
  for (const std::string flags :
       {"s.json --out s.json", "s.json --out \"$PWD\"//./s.json", "s.json --out here/s.json",
        "s.json --out nowhere/../s.json", "s.json --out soft.csv", "s.json --plot x hard.csv",
        "soft.csv --out s.json", "/dev/stdin --out s.json <s.json", "t --out t.json5"}) {
    expect_failure(2, "carom run " + flags, "would overwrite the scene");
  }
  expect_earlier_files();
}

TEST_F(NothingLost, SavedRunIsNotOverwrittenByItsSequel) {
  ASSERT_EQ(run("carom run s.json --seconds 1 --out half.json").status, 0);
  const std::string half = read("half.json");
  expect_failure(2, "carom run half.json --out half.json", "would overwrite");
  EXPECT_EQ(read("half.json"), half);
  EXPECT_EQ(run("carom run half.json --seconds 2 --json --out sequel.json").out,
            run("carom run s.json --seconds 3 --json --out whole.json").out);
  EXPECT_EQ(read("sequel.json"), read("whole.json"));
}

TEST_F(NothingLost, TwoOutputsCannotShareAFile) {
  fs::create_symlink("new.csv", path("link.csv"));
  for (const std::string flags :
       {"--out ./new.csv", "--plot energy new.csv", "--out link.csv", "--out New.CSV"}) {
    expect_failure(2, "carom run s.json --out new.csv " + flags, "named twice");
  }
  expect_failure(2, "carom run s.json --out a.csv >>a.csv", "standard output goes to this file");
  expect_earlier_files();
}

TEST_F(NothingLost, LinksAreFollowedToFilesYetToBeMade) {
  fs::create_symlink("new.csv", path("link.csv"));
  EXPECT_EQ(run("carom run s.json --out link.csv").status, 0);
  EXPECT_TRUE(read("new.csv").starts_with("time,"));
  fs::create_symlink("loop.csv", path("loop.csv"));
  fs::create_symlink("nowhere/../maze.csv", path("maze.csv"));
  expect_failure(2, "carom run s.json --out loop.csv", "symbolic links");
  expect_failure(2, "carom run s.json --out maze.csv", "there is no folder");
}

TEST_F(NothingLost, ReplacedFileKeepsItsLinkAndPermissions) {
  write("private.csv", "earlier");
  fs::permissions(path("private.csv"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("private.csv", path("link.csv"));
  EXPECT_EQ(run("carom run s.json --out link.csv").status, 0);
  EXPECT_TRUE(read("private.csv").starts_with("time,"));
  EXPECT_EQ(fs::status(path("private.csv")).permissions() & fs::perms::others_read,
            fs::perms::none);
}

TEST_F(NothingLost, FullDiskFailsEveryKindOfFile) {
  // A limit on the size of files stands in for it.
  const std::string limited =
      "ulimit -f 1; carom run s.json --seconds 8 --fps 2 --overlay names,time --out ";
  for (const std::string& name : kEveryKind) {
    expect_failure(1, limited + name, "cannot write " + name);
  }
  expect_failure(1, limited + "a.png --plot speeds small.csv", "cannot write a.png");
  expect_failure(1, "ulimit -f 1; carom new mine", "cannot write mine.json5");
  expect_earlier_files();
}

TEST_F(NothingLost, FailingStreamsSpareTheFiles) {
  const std::string line = "carom run s.json --seconds 0 --out a.csv --out a.png";
  ASSERT_EQ(run(line).status, 0);
  const std::string csv = read("a.csv");
  const auto outcome_with = [&](const std::string& before, const std::string& after) {
    write("a.csv", "earlier");
    const Outcome outcome = run(before + line + after);
    EXPECT_EQ(read("a.csv"), csv) << after;
    return std::pair(outcome.status, outcome.err.substr(0, 38));
  };
  const std::pair<int, std::string> refused{1, "carom: cannot write to standard output"};
  EXPECT_EQ(outcome_with("", " >/dev/full"), refused);
  EXPECT_EQ(outcome_with("", " >&-"), refused);
  expect_failure(1, "carom --help >/dev/full", refused.second);

  const std::string unread_pipe = "rm -f p; mkfifo p; exec 3<>p 4>p 3<&-; exec ";
  const std::string warns = " --set title=\U0010FFFD";
  EXPECT_EQ(outcome_with(unread_pipe, " >&4"), std::pair(128 + SIGPIPE, std::string()));
  EXPECT_EQ(outcome_with(unread_pipe, warns + " 2>&4").first, 0);
  EXPECT_EQ(outcome_with("", warns + " 2>&-").first, 0);
}

TEST_F(NothingLost, MissingOrFailingFfmpegHarmsNothing) {
  expect_failure(1, "c=$(command -v carom); PATH=. $c run s.json --out a.csv --out a.gif",
                 "cannot write a.gif: films need ffmpeg, and it is not on the PATH");
  const std::initializer_list<std::pair<std::string, std::string_view>> cases{
      {"echo No encoder >&2; exit 3", "ffmpeg failed, with status 3\n  No encoder"},
      {"cat >/dev/null; kill -9 $$", "ffmpeg failed, on signal 9"},
      {"cat >/dev/null; echo Disk full >&2", "ffmpeg failed\n  Disk full"},
      {"cat >/dev/null; yes No | head -c 999999 >&2; exit 4", "with status 4\n  No"},
      {"cat >/dev/null", "ffmpeg made nothing"},
  };
  for (const auto& [script, message] : cases) {
    stand_in_for_ffmpeg(script);
    for (const std::string film : {"a.gif", "a.mp4"}) {
      expect_failure(1, "PATH=.:$PATH carom run s.json --seconds 0.5 --out " + film, message);
    }
  }
  expect_earlier_files();
}

TEST_F(NothingLost, CtrlCGivesTheFilesOfAShorterRun) {
  const pid_t process = start_long_run(" --json" + outputs());
  kill(-process, SIGINT);
  kill(process, SIGINT);  // As a wrapper would pass it on.
  const Outcome outcome = wait(process);
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_TRUE(contains(outcome.err, "interrupted at"));

  const double seconds = std::stod(outcome.out.substr(outcome.out.find(':') + 1));
  ASSERT_GT(seconds, 0);
  fs::create_directory(path("whole"));
  EXPECT_EQ(outcome.out, run("carom run s.json --json --fps 2 --seconds " +
                             std::to_string(seconds) + outputs("whole/"))
                             .out);
  for (const std::string name : {"a.csv", "a.json", "a.png", "a.svg", "ledger.csv"}) {
    EXPECT_EQ(read(name), read("whole/" + name)) << name;
  }
  for (const std::string film : {"a.gif", "a.mp4"}) {
    // One byte for each frame, that of the last step included.
    const Outcome frames =
        run("ffmpeg -v error -i " + film + " -vf scale=1:1,format=gray -r 2 -f rawvideo -");
    EXPECT_EQ(frames.err, "");
    EXPECT_EQ(frames.out.size(), 2 * seconds + 1) << film;
  }
  for (const std::string& name : files()) EXPECT_FALSE(name.ends_with(".tmp"));
}

/// Its drops are numbered from 1. The second is born at 1000 s, and the sparks die unseen.
constexpr std::string_view kEmitting = R"({rate: 2, bodies: [{position: [50, 50]}], emitters: [
    {name: "drop", position: [99, 99], rate: 0.001, count: 5000},
    {name: "spark", position: [99, 99], rate: 1, count: 3, lifetime: 0.01}]})";

TEST_F(NothingLost, BodyThatNoEmitterCanMakeIsRefusedBeforeTheRun) {
  write("e.json", kEmitting);
  const std::string endless = " --seconds 1e12 --out a.csv --out a.png --body ";
  expect_failure(2, "carom run fountain" + endless + "nosuch", R"(no body "nosuch")");
  for (const char* const body : {"drop", "drop01", "drop5000", "spark3", "5004"}) {
    expect_failure(2, std::string("carom run e.json").append(endless).append(body),
                   "no emitter makes it in this run");
  }
  expect_failure(2, "carom run e.json" + endless + "dorp0", R"(did you mean "drop0"?)");
  expect_failure(2, "carom run e.json --body drop9", "no emitter makes it in this run");
  expect_earlier_files();

  EXPECT_EQ(run("carom run e.json --seconds 1001 --body drop1 --body 2 --out a.csv").status, 0);
  EXPECT_TRUE(contains(read("a.csv"), "\n1001,drop1,"));
}

TEST_F(NothingLost, BodyIsFoundByTheLabelThatItsTraceGivesIt) {
  write("e.json", R"({bodies: [{name: "1", position: [50, 50]}, {position: [99, 99]}]})");
  EXPECT_EQ(run("carom run e.json --seconds 0 --body 1-unnamed --out a.csv").status, 0);
  EXPECT_TRUE(read("a.csv").ends_with("spin\n0,1-unnamed,99,99,0,0,0,0\n")) << read("a.csv");
}

TEST_F(NothingLost, BodyThatNeverAppearsCostsOnlyTheFilesThatWouldBeEmpty) {
  write("e.json", kEmitting);
  const std::string line = "carom run e.json --out a.csv --plot y a.svg --out a.json --body spark0";
  const Outcome outcome = run(line + " --plot energy ledger.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.err,
            "carom: --body: no body \"spark0\" had appeared by 10 s; a.csv was not written; a.svg "
            "was not written\n");
  EXPECT_EQ(read("a.csv") + read("a.svg"), "earlierearlier");
  EXPECT_TRUE(contains(read("a.json"), "saved_run") && contains(read("ledger.csv"), "\n10,"));
  EXPECT_TRUE(contains(outcome.out, "a.json") && !contains(outcome.out, "a.csv"));

  EXPECT_EQ(run(line + " --body drop0").status, 2);
  EXPECT_TRUE(contains(read("a.csv"), "\n10,drop0,"));
}

TEST_F(NothingLost, CtrlCBeforeABodyIsBornLeavesItsEarlierTrace) {
  const pid_t process = start_long_run(
      " --set 'emitters=[{name: \"late\", position: [9, 9], rate: 1e-6, radius: 1}]' --set "
      "rate=1000"
      " --body late1 --out a.csv --plot energy ledger.csv");
  kill(process, SIGINT);
  const Outcome outcome = wait(process);
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_TRUE(contains(outcome.err, "a.csv was not written"));
  EXPECT_TRUE(read("ledger.csv").starts_with("time,"));
  expect_earlier_files();
}

TEST_F(NothingLost, ShortOfMemoryARunGivesWholeFilesOrSaysSo) {
  const auto limited = [](int megabytes) {
    return "ulimit -v " + std::to_string(megabytes * 1000) + "; exec ";
  };
  if (run(limited(1000) + "carom --version").status != 0) GTEST_SKIP() << "A sanitizer needs more.";
  const std::string line =
      "carom run s.json --seconds 1 --overlay names --out a.csv --out a.png --out a.json";
  ASSERT_EQ(run(line).status, 0);
  const std::string picture = read("a.png");
  const std::set<std::string> before = files();
  std::set<int> statuses;
  const auto starts = [&](int megabytes) {
    return run(limited(megabytes) + "carom --version").status == 0;
  };
  // A run needs only a few megabytes more than starting does, so the last steps are small.
  for (int megabytes = 150; starts(megabytes - 4); megabytes -= starts(megabytes - 12) ? 4 : 1) {
    write("a.png", "earlier");
    const Outcome outcome = run(limited(megabytes) + line);
    SCOPED_TRACE(std::to_string(megabytes) + " MB: " + outcome.err);
    EXPECT_EQ(outcome.status, contains(outcome.err, "carom: out of memory") ? 1 : 0);
    EXPECT_TRUE(read("a.png") == (outcome.status == 0 ? picture : "earlier"));
    EXPECT_EQ(files(), before);
    statuses.insert(outcome.status);
  }
  EXPECT_EQ(statuses, (std::set{0, 1}));
}

TEST_F(NothingLost, CrashIsNotTakenForWantOfMemoryAndLeavesNoFile) {
  const std::set<std::string> before = files();
  const pid_t process = start_long_run(" --out a.csv", "ulimit -c 0; ");
  kill(process, SIGABRT);
  EXPECT_EQ(wait(process).status, 128 + SIGABRT);
  EXPECT_EQ(files(), before);
  expect_earlier_files();
}

TEST_F(NothingLost, SecondCtrlCAbandonsTheRunAndEndsFfmpeg) {
  stand_in_for_ffmpeg("cat >/dev/null; echo $$ >pid; exec sleep 100");
  write("pid", "");
  const std::set<std::string> before = files();
  const pid_t process = start_long_run(" --out a.csv --out a.mp4", "PATH=.:$PATH; ");
  kill(-process, SIGINT);
  ASSERT_TRUE(eventually([&] { return read("pid").ends_with('\n'); }));
  EXPECT_TRUE(eventually([&] { return kill(-process, SIGINT) == 0 && files() == before; }));
  EXPECT_EQ(wait(process).status, 128 + SIGINT);
  EXPECT_NE(kill(std::stoi(read("pid")), 0), 0);
  expect_earlier_files();
}

TEST_F(NothingLost, KillChangesNoFile) {
  const std::set<std::string> before = files();
  for (const int signal : {SIGTERM, SIGKILL}) {
    const pid_t process = start_long_run(outputs());
    kill(process, signal);
    EXPECT_EQ(wait(process).status, 128 + signal);
    expect_earlier_files();
    EXPECT_TRUE(signal == SIGKILL || files() == before);
  }
}

TEST_F(NothingLost, RunUnderNohupOutlivesTheTerminal) {
  const pid_t process = start_long_run(" --out a.csv", "trap '' HUP; ");
  kill(process, SIGHUP);
  kill(process, SIGINT);
  EXPECT_EQ(wait(process).status, 128 + SIGINT);
  EXPECT_TRUE(read("a.csv").starts_with("time,"));
}

}  // namespace
}  // namespace carom
