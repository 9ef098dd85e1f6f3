// A Markdown page, as far as its checks need it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

using Lines = std::vector<std::string>;

// A fenced block.
struct Block {
  std::string language;
  int fence = 0;  // The opening fence's line, from 1.
  Lines lines;
  std::map<std::string, std::string> notes;  // From the <!-- NAME: VALUE --> lines just above it.
};

struct Link {
  int line = 0;
  std::string target;
};

struct Page {
  explicit Page(std::filesystem::path path);

  std::filesystem::path file;
  Lines lines;
  std::vector<Block> blocks;
  std::vector<Link> links;
  Lines headings;
};

// Throws std::runtime_error if it cannot be read.
Lines read_lines(const std::filesystem::path& file);
Lines split(const std::string& text, const std::string& separator);
