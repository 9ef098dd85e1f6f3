// What it costs to fetch and read feeds of a real size, beside the usual tools for each half.
#include <fmt/format.h>

#include "harness/aggregators.hpp"
#include "testing/files.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

namespace {

// As in most publishers' feeds, nearly all of it is descriptions in HTML. Half of them are in CDATA
// sections and half are escaped, since a parser takes the two at different speeds.
std::string long_feed(std::size_t items) {
  std::string in_cdata;
  std::string escaped;
  for (int paragraph = 0; paragraph < 8; ++paragraph) {
    constexpr std::string_view html =
        "{0}p{1}The harbour’s new ferry made its first crossing on Monday, and {0}a "
        "href=\"https://news.example/timetable\"{1}the timetable{0}/a{1} now has six sailings a "
        "day. Islanders who had waited a year for it said that the café on board was the best "
        "part, though the sea was rough and few of them stayed on deck.{0}/p{1}\n";
    in_cdata += fmt::format(html, "<", ">");
    escaped += fmt::format(html, "&lt;", "&gt;");
  }
  std::string feed = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<rss version=\"2.0\"><channel>\n";
  for (std::size_t item = 0; item < items; ++item) {
    feed += fmt::format(
        "<item>\n <title>New ferry makes crossing number {0} to the island</title>\n"
        " <link>https://news.example/2026/03/ferry-{0}</link>\n"
        " <guid isPermaLink=\"false\">{0}</guid>\n <category>Transport</category>\n"
        " <pubDate>Sun, 01 Mar 2026 09:30:00 +0100</pubDate>\n"
        " <description>{1}</description>\n</item>\n",
        item, item % 2 == 0 ? "<![CDATA[" + in_cdata + "]]>" : escaped);
  }
  return feed + "</channel></rss>\n";
}

// So many sources, which all give one feed.
struct Job {
  std::size_t sources;
  std::size_t items;
  std::string feed = long_feed(items);
};

bench::Sample run_step(const Job& job) {
  const rig::Server server{rig::ok(job.feed)};
  const bench::Listings sources(job.sources, {"agency", server.url()});
  const Result result = bench::run_checked(step_program(6), sources, {"--max-connections=50"});
  bench::require(result.stats && result.stats->articles == job.sources * job.items,
                 "some articles are missing");
  return {result.outcome.cpu};
}

bench::Sample run_tools(const Job& job) {
  const rig::Server server{rig::ok(job.feed)};
  const process::ScratchFolder folder;
  process::Command curl{{"curl", "--disable", "--silent", "--noproxy", "*", "--parallel",
                         "--parallel-immediate", "--parallel-max", "50", "--write-out",
                         "%{size_download},"}};
  process::Command xmllint{{"xmllint", "--noout"}};
  xmllint.words.insert(xmllint.words.end(), job.sources, folder.write("feed.xml", job.feed));
  for (std::size_t i = 0; i < job.sources; ++i) {
    curl.words.insert(curl.words.end(), {"--output", "/dev/null", server.url()});
  }
  const process::Outcome fetched = process::run(curl);
  const process::Outcome parsed = process::run(xmllint);
  bench::require(rig::count_of(fmt::format("{},", job.feed.size()), fetched.out) == job.sources,
                 "some fetches failed");
  bench::require(parsed.status == 0, parsed.err);
  return {fetched.cpu + parsed.cpu};
}

}  // namespace

int main(int argc, char** argv) {
  const Job few{60, 30};
  const Job many{600, 30};
  const Job longer{60, 300};
  for (const Job* job : {&few, &many, &longer}) {
    const std::string size = fmt::format("{}x{}", job->sources, job->items);
    bench::add("cpu/" + step_program(6) + "/" + size, [job] { return run_step(*job); });
    bench::add("cpu/curl_xmllint/" + size, [job] { return run_tools(*job); });
  }
  return bench::run(argc, argv,
                    {.name = "feeds",
                     .description = "CPU time for SOURCESxITEMS with long descriptions, 50 at a "
                                    "time:\nstep 6, and curl to fetch plus xmllint to parse.",
                     .baseline = {"curl_xmllint"}});
}
