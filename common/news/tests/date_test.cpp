// Dates as feeds write them.
#include "news/date.hpp"

#include <gtest/gtest.h>

TEST(Date, EachFormComesOutAsUtc) {
  for (const char* text :
       {"Sun, 1 Mar 2026 09:30:00 GMT", "01 March 26 01:30 PST", "Sun, 01 Mar 2026 15:00:00 +0530",
        "2026-03-01T09:30:00", "2026-03-01 09:30Z", "2026-02-28T23:30:00.123-10:00"}) {
    EXPECT_EQ(news::read_date(text), "2026-03-01T09:30:00Z") << text;
  }
}

TEST(Date, TheMonthMayComeFirstAndTheClockHaveTwelveHours) {
  for (const char* text :
       {"Tue, Mar 10 2026 15:00:00 +0000", "Tuesday, March 10th, 2026 at 10:00am EST",
        "Mar. 10, 2026, 3 p.m.", "Tue Mar 10 15:00:00 2026", "Tue Mar 10 16:00:00 CET 2026",
        "10 Mar 2026 3:00 PM", "2026-03-10 12:00 PM -0300", "Mar 11 2026 12:00 AM JST",
        "mar., 10 Mar 2026 15:00 PM"}) {
    EXPECT_EQ(news::read_date(text), "2026-03-10T15:00:00Z") << text;
  }
}

TEST(Date, WhatStandsForNoDateIsNone) {
  for (const char* text :
       {"Mon, 30 Nov -0001 00:00:00 +0000", "30 Nov -01", "-0001-11-30T00:00:00Z",
        "0000-00-00 00:00:00", "0001-01-01T00:00:00Z", "1970-01-01T00:00:00+01:00",
        "Wed, 31 Dec 1969 19:00:00 -0500", "1899-12-30", "9999-12-31T23:59:59Z"}) {
    EXPECT_EQ(news::read_date(text), std::nullopt) << text;
  }
  EXPECT_EQ(news::read_date("20-Jul-1969 20:17"), "1969-07-20T20:17:00Z");
}

TEST(Date, WhatNamesNoOneMomentIsUnreadable) {
  for (const char* text :
       {"", "yesterday", "2026-02-30", "2026-03-01T25:00:00Z", "1 Mar 2026 09:30 IST", "03/10/2026",
        "mar., 10/03/2026", "mar, 10 abr 2026", "Mar 10", "March 2026", "10 Mar 2026 13:00 AM",
        "10 Mar 2026 3:00 +0000 PM"}) {
    EXPECT_EQ(news::read_date(text), std::nullopt) << text;
  }
}
