// What the scene reader says of a mistake.
#include "refusals.hpp"
#include "text.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <array>
#include <utility>

namespace carom {
namespace {

TEST(SceneMistakes, InLinksAndBuildersAreNamed) {
  expect_refusals({
      {"{bodies: [{name: 'bob'}], rods: [{from: [0, 9], to: 'bbo'}]}",
       R"(s:1:53: rods[0].to: no body is called "bbo"; did you mean "bob"?)"},
      {"{ropes: [{from: [0, 9]}]}", "s:1:10: ropes[0].to: is missing"},
      {"{rods: [{from: 3, to: 4}]}", "s:1:16: rods[0].from: must be a body's name"},
      {"{cloths: [{pinned: 'tpo'}]}",
       R"(s:1:20: cloths[0].pinned: "tpo" is unknown; did you mean)"},
      {"{cloths: [{pinned: [[0, 99]]}]}", "s:1:21: cloths[0].pinned[0]: must be a node from"},
      {"{rows: [{first: {mass: 0}}]}", "s:1:24: rows[0].first.mass: must be above 0"},
      {"{bodies: [{motion: [{omega: 1}]}]}", "s:1:21: bodies[0].motion[0].amplitude: is missing"},
  });
}

TEST(SceneMistakes, InShapesAreNamed) {
  expect_refusals({
      {"{bodies: [{points: [[0, 0], [9, 9], [9, 0], [0, 9]]}]}",
       "s:1:37: bodies[0].points[2]: the edge"},
      {"{bodies: [{shapes: [{}, {size: [1, 0]}]}]}",
       "s:1:32: bodies[0].shapes[1].size: must be above 0"},
      {"{scatter: [{path: 'M0 0 L5'}]}", "s:1:19: scatter[0].path: expected"},
      {"{rows: [{first: {sides: 2}}]}", "s:1:25: rows[0].first.sides: must be at least 3"},
      {"{bodies: [{points: []}]}", "s:1:20: bodies[0].points: must have at least 3 points"},
      {"{emitters: [{path: ''}]}", "s:1:20: emitters[0].path: must not be empty"},
      {"{bodies: [{shapes: []}]}", "s:1:20: bodies[0].shapes: must have at least one"},
      {"{bodies: [{size: [50, 50], radius: 10}]}",
       "s:1:36: bodies[0].radius: cannot be given with size"},
      {"{scatter: [{sides: 99999, count: 150}, {sides: 99999, count: 150}]}",
       "s:1:62: scatter[1].count: must keep the world within 20000000 corners"},
  });
}

TEST(SceneMistakes, EmptyShapeNamesItsBody) {
  expect_refusals({
      {"{bodies: [{points: [], name: 'a'}]}",
       R"(s:1:20: bodies[0].points: must have at least 3 points, got 0, in the body "a")"},
      {"{scatter: [{path: '', name: 'a'}]}",
       R"(s:1:19: scatter[0].path: must not be empty, in the body "a")"},
      {"{bodies: [{shapes: [], name: 'a'}]}",
       R"(s:1:20: bodies[0].shapes: must have at least one shape, in the body "a")"},
      {"{bodies: [{shapes: [{}, {path: ''}], name: 'a'}]}",
       R"(s:1:32: bodies[0].shapes[1].path: must not be empty, in the body "a")"},
  });
}

TEST(SceneMistakes, ErrorTellsItsParts) {
  try {
    std::ignore =
        read_scene("{bodies: [\n  {position: [50, 50], radius: -1}]}", {.source = "a.json"});
    FAIL() << "accepted";
  } catch (const SceneError& error) {
    EXPECT_STREQ(error.what(), "a.json:2:32: bodies[0].radius: must be above 0, got -1");
    EXPECT_EQ(std::tuple(error.line(), error.column(), error.field(), error.reason()),
              std::tuple(2U, 32U, "bodies[0].radius", "must be above 0, got -1"));
  }
}

TEST(SceneMistakes, UnknownWordsSuggestTheNearest) {
  expect_refusals({
      {"{gravty: [0, 1]}", R"(s:1:2: gravty: unknown key; did you mean "gravity"?)"},
      {"{body: []}", R"(s:1:2: body: unknown key; did you mean "bodies"?)"},
      {"{bodies: [{name: '小球'}], bounds: 'open', trails: {seconds: 1, bodies: ['小求']}}",
       R"(s:1:72: trails.bodies[0]: no body is called "小求"; use 小球)"},
      {"{bounds: 'ｗｒａｐ'}", R"(s:1:10: bounds: "ｗｒａｐ" is unknown; did you mean "wrap"?)"},
      {"{szie: [9, 9]}", R"(s:1:2: szie: unknown key; did you mean "size"?)"},
      {"{bodies: [{pos: 1}]}", R"(s:1:12: bodies[0].pos: unknown key; did you mean "position"?)"},
      {"{bounds: {bounce: 1}}",
       "s:1:11: bounds.bounce: unknown key; use type, restitution, friction, static_friction or "
       "rolling_resistance"},
      {"{bounds: 'warp'}", R"(s:1:10: bounds: "warp" is unknown; did you mean "wrap"?)"},
      {"{background: 'ornage'}",
       R"(s:1:14: background: unknown colour "ornage"; did you mean "orange"?)"},
      {R"({"\u001b[2J": 1})", "s:1:2:  [2J: unknown key"},
  });
}

TEST(SceneMistakes, OtherEnginesKeysSuggestWhatTheyMean) {
  const auto advice = [](const std::string& list, const std::string& key) {
    const std::string message = refusal('{' + list + ": [{" + key + ": 1}]}");
    return message.substr(message.find("; ") + 2);
  };
  for (const auto& [list, key, meant] :
       std::vector<std::array<std::string, 3>>{{"springs", "restLength", "length"},
                                               {"springs", "restlength", "length"},
                                               {"ropes", "max_length", "length"},
                                               {"chains", "restLength", "length"},
                                               {"springs", "strenght", "strength"},
                                               {"springs", "springStiffness", "stiffness"},
                                               {"springs", "dampingRate", "damping_ratio"},
                                               {"bodies", "initialVelocity", "velocity"},
                                               {"bodies", "angularVelocity", "spin"},
                                               {"bodies", "vertices", "points"},
                                               {"bodies", "width", "size"},
                                               {"bodies", "frictionStatic", "static_friction"},
                                               {"bodies", "massDensity", "density"},
                                               {"bodies", "radiusInMetres", "radius"},
                                               {"bodies", "restetushion", "restitution"}}) {
    EXPECT_EQ(advice(list, key), "did you mean \"" + meant + "\"?") << key;
  }
  EXPECT_TRUE(advice("cloths", "restLength").starts_with("use position, "));
}

TEST(SceneMistakes, RepeatedKeysAreRefusedInAnySpelling) {
  expect_refusals({
      {"{rate: 1, rate: 1}", "s:1:11: rate: is given twice"},
      {"{gravity: {x: 0, y: 0, X: 1}}", R"(s:1:24: gravity.X: is given twice, first as "x")"},
      {"{scatter: [{massPerRadius: 1, mass_per_radius: 1}]}",
       R"(s:1:31: scatter[0].mass_per_radius: is given twice, first as "massPerRadius")"},
  });
}

TEST(SceneMistakes, DecimalCommaIsSuspectedWhereCommasAreSpacedUnevenly) {
  for (const std::string list : {"[0, 9,8]", "[1,5, 2,5]", "[-9,81, 0]"}) {
    EXPECT_TRUE(contains(refusal("{gravity: " + list + '}'), "write 0.5, not 0,5"));
  }
  EXPECT_TRUE(refusal("{gravity: [0, 9, 8]}").ends_with("a list of 3"));
  EXPECT_TRUE(refusal("{gravity: [0,9,8]}").ends_with("a list of 3"));
  EXPECT_EQ(read_scene("{view: [0,0, 80,60]}").view, (Box{0, 0, 80, 60}));
}

TEST(SceneMistakes, OverlongListIsRefusedBeforeItsItemsAreRead) {
  std::string text = "{bodies: [";
  for (int item = 0; item <= 5'000'000; ++item) text += "0,";
  EXPECT_EQ(refusal(text + "]}"),
            "s:1:10: bodies: must be a list of at most 5000000, got a list of 5000001");
}

// Each has a body that cannot be built, which would be the complaint if building came first.
TEST(SceneMistakes, LimitThatIsPassedInSumIsRefusedBeforeBuilding) {
  const auto complaint = [](const std::string& lists) {
    const std::string message = refusal("{bodies: [{name: 'a', mass: -1}], " + lists + '}');
    return message.substr(message.find(' ') + 1);
  };
  const std::string bodies = ": must keep the world within 5000000 bodies, got 5000001";
  const std::string links = ": must keep the world within 5000000 links, got ";
  EXPECT_EQ(complaint("cloths: [{columns: 1200, rows: 1200}, {columns: 1200, rows: 1200}]"),
            "cloths[1].rows" + links + "5755200");
  EXPECT_EQ(complaint("rows: [{count: 3e6}], scatter: [{count: 2e6}]"),
            "scatter[0].count" + bodies);
  EXPECT_EQ(complaint("scatter: [{count: 4999999}, {}]"), "scatter[1].count" + bodies);
  EXPECT_EQ(complaint("rods: [{}, {}], blobs: [{count: 4999999}]"),
            "blobs[0].count" + links + "5000001");
  EXPECT_EQ(complaint("chains: [{from: [0, 0], to: [1, 1], count: 4999999}]"),
            "chains[0].count" + bodies);
  EXPECT_TRUE(complaint("chains: [{from: 'a', to: [1, 1], count: 4999999}]")
                  .starts_with("bodies[0].mass: "));
}

TEST(SceneMistakes, ListPastItsLimitIsNamedOnce) {
  for (const std::string list : {"forces", "emitters"}) {
    std::string items;
    for (int id = 1; id <= 10'001; ++id) {
      items += "{id: " + std::to_string(id) + (list == "forces" ? ", type: 'drag'}," : "},");
    }
    const std::string start = std::string("{").append(list).append(": [").append(items);
    EXPECT_TRUE(
        contains(refusal(start + "]}"), ' ' + list + ": must be a list of at most 10000, got"));
    EXPECT_TRUE(contains(refusal(start + "], carom: 1, saved_run: {time: 0, steps: 0}}"),
                         ' ' + list + ": must keep the world within 10000"));
  }
}

TEST(SceneMistakes, MessageStaysShortWhateverItQuotes) {
  const std::string word(100'000, 'x');
  EXPECT_LT(refusal("{rate: '" + word + "'}").size(), 1000U);
  EXPECT_LT(refusal("{" + word + ": 1}").size(), 1000U);
}

TEST(SceneMistakes, WrongFormsSayWhatIsWanted) {
  expect_refusals({
      {"[]", "s:1:1: must be an object {...}, got a list of 0"},
      {"{bodies: {}}", "s:1:10: bodies: must be a list [...], got an object"},
      {"{rate: true}", "s:1:8: rate: must be a number, got true"},
      {"{rate: 1e999}", "s:1:8: rate: must be a finite number, got 1e999"},
      {"{sleep: 0}", "s:1:9: sleep: must be true or false, got 0"},
      {"{gravity: 9.8}", "s:1:11: gravity: must be [x, y] or {x, y}, got 9.8"},
      {"{gravity: [0, 9,8]}", "s:1:11: gravity: must be [x, y] or {x, y}, got a list of 3"},
      {"{gravity: [0, NaN]}", "s:1:15: gravity[1]: must be a finite number, got NaN"},
      {"{gravity: {y: 1}}", "s:1:11: gravity.x: is missing"},
      {"{seed: 1.5}", "s:1:8: seed: must be a whole number, got 1.5"},
      {"{seed: 1e19}", "s:1:8: seed: must be at most 9007199254740991, got 1e19"},
      {"{scatter: [{count: -1}]}", "s:1:20: scatter[0].count: must be at least 0, got -1"},
      {"{walls: [{ignores: [1, 32]}]}", "s:1:24: walls[0].ignores[1]: must be at most 31, got 32"},
      {"{background: '#12345'}", "s:1:14: background: must be a CSS colour"},
      {"{background: '#12345g'}", "s:1:14: background: must be a CSS colour"},
      {"{background: 'rgb(1, 2)'}", "s:1:14: background: must be a CSS colour"},
      {"{background: 'rgb(1, 2, NaN)'}", "s:1:14: background: must be a CSS colour"},
      {"{background: 'hsl(1%, 2%, 3%)'}", "s:1:14: background: must be a CSS colour"},
      {"{view: [0, 0, 0, 1]}", "s:1:8: view: must have a width and a height above 0"},
      {"{forces: [{linear: 1}]}", "s:1:11: forces[0].type: is missing"},
      {"{new_key: 1, carom: 2}", "s:1:21: carom: must be 1"},
  });
}

TEST(SceneMistakes, TheWorldsComplaintsPointAtTheValue) {
  expect_refusals({
      {"{restitution: 1.5}", "s:1:15: restitution: "},
      {"{bounds: {Friction: -1}}", "s:1:21: bounds.Friction: "},
      {"{walls: [{points: [[0, 0], [1e300, 0]]}]}", "s:1:28: walls[0].points[1]: "},
      {"{bodies: [{position: [900, 300]}]}", "s:1:22: bodies[0].position: "},
      {"{bounds: 'open', bodies: [{name: 'a'}, {name: 'a'}]}", "s:1:47: bodies[1].name: "},
      {"{scatter: [{count: 5000, radius: 40}]}", "s:1:20: scatter[0].count: "},
      {"{scatter: [{count: 1e12, radius: 1e-9}]}", "s:1:20: scatter[0].count: "},
      {"{forces: [{type: 'drag', linear: -1}]}", "s:1:34: forces[0].linear: "},
      {"{walls: [{center: [1, 1]}]}", "s:1:10: walls[0].radius: "},  // Left out, so at its object.
  });
}

}  // namespace
}  // namespace carom
