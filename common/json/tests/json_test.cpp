// The bytes that scripts rely on, and what a reader is told of broken JSON.
#include "json/json.hpp"

#include <gmock/gmock.h>

using namespace std::string_literals;

TEST(Json, WritesMembersInTheOrderSet) {
  json::Value list = json::array();
  list.append(1.5);
  list.append(std::optional<std::string>{});
  EXPECT_EQ(dump(json::object({{"z", 1}, {"a", list}, {"m", true}})),
            R"({"z":1,"a":[1.5,null],"m":true})");
}

TEST(Json, LeavesPrintableTextAsItIs) {
  EXPECT_EQ(json::dump("é/\"\\uABCD\n\x1b"), R"("é/\"\\uABCD\n\u001B")");
}

TEST(Json, EscapesWhatATerminalMightObey) {
  EXPECT_EQ(json::dump("é\u009b😀"), R"("é\u009B😀")");
  EXPECT_EQ(json::dump("\x7f"), R"("\u007F")");
}

TEST(Json, ReplacesEachBrokenCharacterOnce) {
  EXPECT_EQ(json::dump("a\xe2\x82 b\xff\xfe"), "\"a\uFFFD b\uFFFD\uFFFD\"");
}

TEST(Json, ReadsPastAByteOrderMarkAndKeepsNulsAndHugeNumbers) {
  const json::Value value = json::parse(
      "\uFEFF"
      R"({"a":"x\u0000y","n":100000000000000000000})");
  EXPECT_EQ(value["a"].text(), "x\0y"s);
  EXPECT_EQ(value["n"].number(), 1e20);
}

TEST(Json, WhatIsMissingIsNull) {
  const json::Value missing = json::parse("[1]")["a"]["b"];
  EXPECT_EQ(dump(missing), "null");
  EXPECT_EQ(missing.text(), "");
  EXPECT_TRUE(missing.elements().empty());
}

TEST(Json, SaysWhereAndWhyItIsBroken) {
  for (const auto& [text, cause] : {std::pair{"[1,]", "at byte 4: unexpected token near ']'"},
                                    {"[1,", "at byte 4: it is cut short"},
                                    {R"("\ud83d")", "half of a surrogate pair"},
                                    {R"("\ude00 \u0041")", "half of a surrogate pair"},
                                    {R"("\ud83d\u2026")", "half of a surrogate pair"},
                                    {"\"caf\xE9 \"", "unable to decode byte 0xe9"},
                                    {"\"a\nb\"", "unexpected newline"},
                                    {"1e999", "overflow"}}) {
    EXPECT_THAT([broken = text] { json::parse(broken); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause)));
  }
}
