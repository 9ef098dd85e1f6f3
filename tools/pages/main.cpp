// check_pages: are the snippets, links and commands in the Markdown still true? Run at the root.
#include <fstream>
#include <iostream>

#include "app/command_line.hpp"
#include "checks.hpp"
#include "process/scratch_folder.hpp"

namespace {

namespace fs = std::filesystem;

struct Wishes {
  bool run = false;
  bool refresh = false;
  bool compiled = false;
};

Lines all_pages() {
  Lines pages;
  for (auto entry = fs::recursive_directory_iterator{"."}; entry != end(entry); ++entry) {
    const fs::path name = entry->path().filename();
    if (name == "build" || name == "out" || name == "node_modules" || name == ".git") {
      entry.disable_recursion_pending();
    }
    if (name.extension() == ".md") pages.push_back(entry->path().lexically_normal());
  }
  return pages;
}

// Returns what the block should hold.
Lines check_block(const Page& page, const Block& block, const Wishes& wishes,
                  const fs::path& folder) {
  if (auto snippet = fresh_snippet(page, block, wishes.compiled)) {
    if (wishes.refresh || *snippet == block.lines) return *snippet;
    throw std::runtime_error{"the snippet differs from its source; ./workshop refresh mends it"};
  }
  const std::optional<Lines> output = wishes.run ? run_block(block, folder) : std::nullopt;
  if (output && !wishes.refresh) check_output(block, *output);
  return output.value_or(block.lines);
}

// Returns whether all is well.
bool check_page(const Page& page, const Wishes& wishes) {
  bool is_true = true;
  const auto attempt = [&](int line, const auto& check) {
    try {
      check();
    } catch (const std::exception& error) {
      std::cout << page.file.string() << ':' << line << ": " << error.what() << '\n';
      is_true = false;
    }
  };
  for (const Link& link : page.links) attempt(link.line, [&] { check_link(page, link); });

  const process::ScratchFolder folder;
  if (wishes.run) mirror_course(folder.path());
  Lines lines = page.lines;
  for (const Block& block : page.blocks) {
    attempt(block.fence, [&] {
      const Lines fresh = check_block(page, block, wishes, folder.path());
      if (fresh == block.lines) return;
      const auto first = lines.end() - (std::ssize(page.lines) - block.fence);
      lines.insert(lines.erase(first, first + std::ssize(block.lines)), fresh.begin(), fresh.end());
    });
  }
  if (wishes.refresh && lines != page.lines) {
    std::ofstream out{page.file};
    for (const std::string& line : lines) out << line << '\n';
    std::cout << "Refreshed " << page.file.string() << ".\n";
  }
  return is_true;
}

}  // namespace

int main(int argc, char** argv) {
  Wishes wishes;
  Lines pages;
  app::CommandLine command_line{"check_pages", "Checks the snippets and links in Markdown pages."};
  command_line.flag("--run", wishes.run, "Also run their commands");
  command_line.flag("--refresh", wishes.refresh,
                    "Rewrite the snippets, and with --run the outputs");
  command_line.flag("--compiled", wishes.compiled, "Insist that this build compiles each source");
  command_line.rest("PAGE", pages, "By default, all under this folder");
  command_line.parse(argc, argv);
  if (wishes.run && pages.empty()) command_line.refuse("name the pages whose commands are to run");

  int status = 0;
  for (const std::string& file : pages.empty() ? all_pages() : pages) {
    if (!fs::is_regular_file(file)) command_line.refuse("there is no page " + file);
    if (!check_page(Page{file}, wishes)) status = 1;
  }
  return status;
}
