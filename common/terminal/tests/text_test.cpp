// Text on its way to a terminal.
#include "terminal/text.hpp"

#include <gtest/gtest.h>

TEST(Terminal, ControlsBecomeSpacesAndBrokenBytesAreReplaced) {
  EXPECT_EQ(terminal::printable("a\x1b[2J\n\u009Bé\xFF"), "a [2J  é\uFFFD");
}

TEST(Terminal, FittingCountsColumnsAndNotBytes) {
  EXPECT_EQ(terminal::fit("né", 4), "né  ");
  EXPECT_EQ(terminal::fit("four", 4), "four");
  EXPECT_EQ(terminal::fit("longer", 4), "lon…");
  EXPECT_EQ(terminal::fit("新聞社", 4), "新… ");
}
