// What every aggregator refuses before it makes any request.
#include "program.hpp"

TEST(Usage, HelpListsTheOptions) {
  const Outcome outcome = run({"--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("--history-delay"));
}

TEST(Usage, AWrongOptionIsNamed) {
  expect_refusal({"--colour"}, "--colour");
  expect_refusal({"--json=yes"}, "--json=yes");
  expect_refusal({"--trace"}, "--trace needs its FILE");
  expect_refusal({"one", "two"}, "two");
  expect_refusal({"-40", "-5"}, "'-5' is one word too many");
  expect_refusal({"--timeout", "0"}, "--timeout");
  expect_refusal({"--timeout", "nan"}, "--timeout");
  expect_refusal({"--max-connections", "1.5"}, "whole number");
  expect_refusal({"--scenario", "calm"}, "healthy, outage, silent");
  expect_refusal({"--source", "http://127.0.0.1:99999/"}, "port");
}

TEST(Usage, AWrongListIsNamedWithItsLine) {
  const process::ScratchFolder folder;
  expect_refusal({"--sources", folder.path() / "absent"}, "No such file");
  expect_refusal({"--sources", folder.write("list", "# Mine\nnot a URL\n")}, "line 2");
  std::string list;
  for (int i = 0; i < 10'000; ++i) list += "http://127.0.0.1:1/\n";
  expect_refusal({"--sources", folder.write("long", list)}, "10,000");
}

TEST(Usage, AnExportsEntryThatCannotBeFetchedCostsNoOther) {
  const Server server{rig::ok(rig::rss({"Survivor"}))};
  const process::ScratchFolder folder;
  const auto list =
      folder.write("export.opml",
                   "<opml><outline text='http://me:secret@paid/' xmlUrl='http://me:secret@paid/'/>"
                   "<outline xmlUrl='" +
                       server.url() + "'/></opml>");
  const Outcome outcome = run({"--json", "--sources", list});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("Survivor"));
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("@paid/"), Not(HasSubstr("secret"))));
}

TEST(Usage, ATraceThatCouldNotBeWrittenOrWouldOverwriteAnInputIsRefused) {
  const process::ScratchFolder folder;
  expect_refusal({"--trace", folder.path() / "absent/trace.json"}, "cannot write");
  const auto list = folder.write("list", "http://127.0.0.1:1/\n");
  expect_refusal({"--sources", list, "--trace", list}, "overwritten");
  EXPECT_EQ(content_of(list), "http://127.0.0.1:1/\n");
}
