#include "scene/json5.hpp"

#include "base/numbers.hpp"
#include "base/unicode.hpp"
#include "text.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <random>

namespace carom::json5 {
namespace {

using namespace std::string_literals;

std::string compact(Value value) {
  std::string text;
  switch (value.kind()) {
    case Kind::kNull:
      return "null";
    case Kind::kBool:
      return value.boolean() ? "true" : "false";
    case Kind::kString:
      return quote(value.string());
    case Kind::kNumber:
      append_number(text, value.number());
      return text;
    case Kind::kList:
      for (const Value item : value.items()) text.append(" ").append(compact(item));
      return '[' + text + " ]";
    case Kind::kObject:
      break;
  }
  for (const Member member : value.members()) {
    text.append(" ").append(member.name()).append("=").append(compact(member.value));
  }
  return '{' + text + " }";
}

/// What the text means, in one plain spelling, or the message that refuses it.
std::string meaning(std::string_view text) {
  try {
    return compact(Document("t", text).root());
  } catch (const SceneError& error) {
    return error.what();
  }
}

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void expect_meanings(Cases cases) {
  for (const auto& [text, wanted] : cases) EXPECT_EQ(meaning(text), wanted) << text;
}

std::string utf16(std::u16string_view text, std::endian order) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit);
    bytes += order == std::endian::big ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST(Json5, ReadsContainers) {
  expect_meanings({
      {R"({"a": [1, {"b": null}, []], "c": {}, "d": true})",
       "{ a=[ 1 { b=null } [ ] ] c={ } d=true }"},
      {"[1, [2,], {a: false,},]", "[ 1 [ 2 ] { a=false } ]"},
      {"{$a_1: 1, null: 2, 球: 3, \\u0062c: 4, 'e f': 5}", "{ $a_1=1 null=2 球=3 bc=4 e f=5 }"},
  });
}

TEST(Json5, ReadsNumbers) {
  expect_meanings({
      {"[0, -0, +1, .5, 5., -.5e1, 1.E+2, 25e-1]", "[ 0 -0 1 0.5 5 -5 100 2.5 ]"},
      {"[0xff, -0XA, +0x1e3, 0x20000000000001]", "[ 255 -10 483 9007199254740992 ]"},
      {"[Infinity, -Infinity, +NaN, 1e999, 1e-999]", "[ Infinity -Infinity NaN Infinity 0 ]"},
  });
}

TEST(Json5, ReadsStrings) {
  expect_meanings({
      {R"(['"', "'", '\'', "\\\/\q"])", R"([ "\"" "'" "'" "\\/q" ])"},
      {R"("\b\f\n\r\t\v\0")", R"("\u0008\u000c\u000a\u000d\u0009\u000b\u0000")"},
      {R"("\xe9\u7403\ud83c\udfb1🎱")", R"("é球🎱🎱")"},
      {R"("\ud83c\u0041")", "\"\uFFFDA\""},
      {"'a\\\nb\\\r\nc\\\rd\\\u2028e'", R"("abcde")"},
      {"'// /*'", R"("// /*")"},
  });
}

TEST(Json5, SkipsCommentsAndEveryKindOfSpace) {
  expect_meanings({
      {"// a\n[/* b\n * / */ 1 // c\r, 2 // d\u2028] // e", "[ 1 2 ]"},
      {"\t\v\f[\u00A01,\u20032,\u30003\uFEFF]", "[ 1 2 3 ]"},
      {"1 // caf\xE9 in Latin-1", "1"},
  });
}

TEST(Json5, TakesWhatPastingAddsIfTheMeaningIsClear) {
  expect_meanings({
      {"[True, FALSE, Null, NaN]", "[ true false null NaN ]"},
      {"\u200B{\u200Ea\u2060:\u200B 1\u200B, b: true\u200F}", "{ a=1 b=true }"},
      {"['a “b” it’s', 'c\u200B']", R"([ "a “b” it’s" "c\u200b" ])"},
  });
}

TEST(Json5, ReadsUtf8AndUtf16WithOrWithoutAMark) {
  const std::string wanted = R"({ a="é球🎱" })";
  EXPECT_EQ(meaning("\xEF\xBB\xBF{a: 'é球🎱'}"), wanted);
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    EXPECT_EQ(meaning(utf16(u"\uFEFF{a: 'é球🎱'}", order)), wanted);
    EXPECT_EQ(meaning(utf16(u"{a: 'é球🎱'}", order)), wanted);
    EXPECT_EQ(meaning(utf16(u"\uFEFF[1 2]", order)), meaning("[1 2]"));
  }
}

TEST(Json5, RefusesBadSyntaxAtItsPlace) {
  expect_meanings({
      {" // nothing", "t:1:1: the scene is empty; the smallest one is {}"},
      {"{} {}",
       "t:1:4: expected the end of the text, found '{': a scene is one object, from { to }"},
      {"[1,,2]", "t:1:4: expected a value, found ','"},
      {"[1}", "t:1:3: expected ',' or ']', found '}'"},
      {"{a: 1\nb: 2}", "t:1:6: expected ',' or '}' at the end of this line"},
      {"[[1] 2]", "t:1:6: expected ',' or ']', found '2'"},
      {"{a = 1}", "t:1:4: expected ':', found '='"},
      {"{a:", "t:1:4: expected a value, found the end of the text"},
      {"{a: [1,\n", "t:1:5: this '[' is never closed"},
      {"{\\u0031: 1}", "t:1:2: a key with this character needs quotes"},
      {"['a\n']", R"(t:1:2: this string has no closing "'" on its line)"},
      {"[/* 1]", "t:1:2: this comment is never closed"},
      {R"("\u12g4")", "t:1:6: expected a hexadecimal digit, found 'g'"},
      {R"("\01")", "t:1:2: JSON5 has no octal escapes"},
      {"[-]", "t:1:3: expected a digit, found ']'"},
      {"[1e]", "t:1:4: expected a digit, found ']'"},
      {"[0x]", "t:1:4: expected a hexadecimal digit, found ']'"},
  });
}

/// The line without the comma or the bracket that it ends in, wherever that is a mistake.
std::vector<std::string> slips_in(const std::string& whole, const std::string& next) {
  const std::size_t last = whole.size() - 1;
  const bool has_comma = whole.ends_with(',');
  const bool is_last_item = next.find_first_of("]}") == next.find_first_not_of(' ');
  std::vector<std::string> damaged;
  if (has_comma && !is_last_item) damaged.push_back(whole.substr(0, last));
  const std::size_t bracket = last - (has_comma ? 1 : 0);
  const bool is_alone = bracket == whole.find_first_not_of(' ');
  if (whole.find_first_of("[]{}", bracket) == bracket && (has_comma || !is_alone)) {
    damaged.push_back(std::string(whole).erase(bracket, 1));
    if (has_comma && !is_alone) damaged.push_back(whole.substr(0, bracket));
  }
  return damaged;
}

TEST(Json5, BlamesTheLineAtWhoseEndACommaOrABracketIsMissing) {
  const std::vector<std::string> lines{"{",
                                       "  title: 'A, [b]',",
                                       "  bounds: { type: 'wrap' },",
                                       "  gravity: [0, 980],",
                                       "  'bodies': [",
                                       "    { position: [1, 2], radius: 3 },",
                                       "    {",
                                       "      velocity: [4, 5],",
                                       "      'mass': 6,",
                                       "    },",
                                       "    { motion: [{ omega: 1 }] }",
                                       "  ],",
                                       "  points: [",
                                       "    [0, 0],",
                                       "    [1, 1]",
                                       "  ],",
                                       "  overlays: {",
                                       "    time: true,",
                                       "  },",
                                       "  trails: { seconds: 1 }",
                                       "}"};
  int slips = 0;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    const std::string& whole = lines[line];
    for (const std::string& slip : slips_in(whole, lines[line + 1])) {
      if (slip.find_first_not_of(" ,") == std::string::npos) continue;
      for (const char* end : {"\n", "\r\n", " // Note\n"}) {
        std::string text;
        for (const std::string& each : lines)
          text.append(&each == &whole ? slip : each).append(end);
        EXPECT_TRUE(meaning(text).starts_with("t:" + std::to_string(line + 1) + ':'))
            << slip << '\n'
            << meaning(text);
      }
      ++slips;
    }
  }
  EXPECT_GT(slips, 20);
}

TEST(Json5, NamesTheMissingBracketAndIsNotMisledByUntidyLines) {
  expect_meanings({
      {"{\n a: [1, 2,\n b: 3}", "t:2:11: a ']' is missing at the end of this line"},
      {"{\n a: {b: 1,\n c: 2,\n}", "t:2:11: a '}' is missing at the end of this line"},
      {"{\n a: [\n  1,\n b: 2}", "t:3:5: a ']' is missing at the end of this line"},
      {"{\n a: [1,\n 2],\n b: [3,\n c: 4}", "t:4:8: a ']' is missing at the end of this line"},
      {"{\n a: [1,\n 2],\n b: [3}}", "t:4:7: expected ',' or ']', found '}'"},
      {"{\na: [\n1,\n2,\nb: 3}",
       "t:4:3: a bracket is missing at the end of this line, or the next has a wrong one"},
      {"{\n a: 1,\n b: 2\n", "t:1:1: this '{' is never closed"},
      {"[1\n; 2]", "t:2:1: expected ',' or ']', found ';': a scene has commas, and no semicolons"},
  });
}

TEST(Json5, NamesTheCauseOfCommonSlips) {
  const Cases cases{
      {"{“a”: 1}", "type the plain '\"'"},
      {"[1，2]", "type the plain ','"},
      {"[−1]", "type the plain '-'"},
      {"{a: 0,5}", "write 0.5, not 0,5"},
      {"[1,000]", "1000, not 1,000"},
      {"[1/60]", "formula in quotes"},
      {"{a: 「b」}", "type the plain '\"'"},
      {"{a：1}", "type the plain ':'"},
      {"[６０]", "type the plain '6'"},
      {"[0。5]", "type the plain '.'"},
      {"{a: \"b”,\n}", "t:1:7: expected a closing quote, found \"”\": type the plain"},
      {R"({a: "b”, c: "d"})", "t:1:7: expected a closing quote"},
      {R"({"a”: "#fff"})", "t:1:4: expected a closing quote"},
      {"['Newton's']", "t:1:9: this quote ends the string"},
      {"[0,05]", "write 0.5, not 0,5"},
      {"{a: 1,500}", "1000, not 1,000"},
      {"[0; 9,8]", "no semicolons"},
      {"{a: 9.8 m/s}", "no unit"},
      {"{a: 90°}", "no unit"},
      {"{a: 2*3}", "formula goes in quotes"},
      {"{a: 1 000}", "gaps"},
      {"{a: (0, 1)}", "a list goes in [ ]"},
      {"{a: （0, 1）}", "a list goes in [ ]"},
      {"{a: #fff}", "a colour goes in quotes"},
      {"# Title\n{}", "a comment after //"},
      {"{a-b: 1}", "with _"},
      {"rate: 1", "from { to }"},
      {"const scene = {}", "from { to }"},
      {"\x1B[32m{}", "colour codes"},
      {R"({\rtf1\ansi \{\}})", "save it as plain text"},
      {"PK\3\4", "save it as plain text"},
      {"[yes]", R"("yes" is not a value)"},
      {R"([tru\u0065])", "is not a value"},
      {"```json\n{}\n```", "Markdown"},
      {"'caf\xE9'", "save the file as UTF-8"},
      {"'\xC0\x80'", "save the file as UTF-8"},
      {"'\xED\xA0\x80'", "save the file as UTF-8"},
  };
  for (const auto& [text, advice] : cases) EXPECT_TRUE(contains(meaning(text), advice));
}

TEST(Json5, CountsEveryLineEndOnceAndColumnsInCharacters) {
  for (const std::string& end : {"\n"s, "\r\n"s, "\r"s, "\u2029"s}) {
    EXPECT_TRUE(contains(meaning("["s.append(end).append(end).append("'球🎱' 1]")), "t:3:6: "));
  }
}

TEST(Json5, LimitsNesting) {
  const auto nested = [](std::size_t depth) {
    return meaning(std::string(depth, '[') + std::string(depth, ']'));
  };
  EXPECT_TRUE(nested(64).starts_with("[ [ "));
  EXPECT_EQ(nested(65), "t:1:65: lists and objects may nest at most 64 deep");
  EXPECT_EQ(nested(200'000), nested(65));
}

TEST(Json5, RefusesEveryTruncation) {
  const std::string text =
      R"({a: [-1.5e+3, 0xF, true], /* c */ "球": '\u00e9\x41\n', \u0062: null})";
  ASSERT_TRUE(meaning(text).starts_with('{'));
  for (std::size_t length = 0; length < text.size(); ++length) {
    // A copy of just that length lets the sanitizers see any read past the end.
    const std::vector<char> cut(text.data(), text.data() + length);
    EXPECT_TRUE(meaning({cut.data(), cut.size()}).starts_with("t:1:")) << length;
  }
}

// The parser only checks, and values are decoded later: the two must agree on what is valid.
TEST(Json5, WhateverParsesCanBeRead) {
  const std::string sound =
      R"({a: [-1.5e+3, 0xF, true, NaN], /* c */ "球": '\u00e9\n', b: {c: null}})";
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text = sound;
    for (int slip = 0; slip < 2; ++slip)
      text[random() % text.size()] = sound[random() % sound.size()];
    std::optional<Document> document;
    try {
      document.emplace("t", text);
    } catch (const SceneError&) {
      continue;
    }
    EXPECT_FALSE(compact(document->root()).empty()) << text;
    ++accepted;
  }
  EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace carom::json5
