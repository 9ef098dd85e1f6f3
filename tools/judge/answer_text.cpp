// Headers are found by reading the #include lines, since the compiler may not see that folder.
#include "answer_text.hpp"

#include <cctype>
#include <fstream>
#include <regex>
#include <set>

namespace judge {
namespace {

// It stops a little past the limit, which the compiler's step enforces.
std::string read_source(const fs::path& file) {
  std::ifstream in;
  if (is_regular_file(file)) in.open(file, std::ios::binary);
  if (!in.is_open()) throw Refusal{"there is no file '" + shown(file) + "' to read"};
  std::string text(megabyte + 4, '\0');
  text.resize(in.read(text.data(), std::ssize(text)).gcount());
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// What a line of the file `includer` brings in from the answer's folder, or below it. A link that
// leads out of the folder brings nothing.
fs::path header_in(const std::string& line, const fs::path& includer, const Answer& answer) {
  static const std::regex include{R"(^\s*#\s*include\s*"([^"]+))"};
  const std::string start = line.substr(0, 250);
  std::smatch match;
  if (!std::regex_search(start, match, include)) return {};
  const fs::path folder = answer.file.parent_path();
  for (const fs::path& from : {includer.parent_path(), fs::path{}}) {
    fs::path header = (from / match.str(1)).lexically_normal();
    std::error_code is_missing;
    if (header.is_relative() && *header.begin() != ".." &&
        is_regular_file(folder / header, is_missing) && is_within(folder / header, folder)) {
      return header;
    }
  }
  return {};
}

void read_headers(const std::string& text, const fs::path& includer, Answer& answer) {
  for (const std::string& line : split(text)) {
    const fs::path header = header_in(line, includer, answer);
    if (header.empty() || answer.headers.contains(header) || answer.headers.size() == 100) continue;
    answer.headers[header] = read_source(answer.file.parent_path() / header);
    read_headers(answer.headers[header], header, answer);
  }
}

std::string flatten(const std::string& text, const fs::path& includer, const Answer& answer,
                    std::set<fs::path>& included) {
  std::string whole;
  for (const std::string& line : split(text)) {
    const fs::path header = header_in(line, includer, answer);
    if (header.empty()) {
      if (includer.empty() || !line.starts_with("#pragma once")) whole += line + '\n';
    } else if (included.insert(header).second) {
      std::string part = flatten(answer.headers.at(header), header, answer, included);
      // The first line of 3.hpp says how far the answer goes, which is not true of the whole.
      if (std::isdigit(header.string().front()) != 0) part.erase(0, part.find('\n'));
      whole += part + '\n';
    }
  }
  return whole;
}

}  // namespace

Answer::Answer(const fs::path& path) : file{absolute(path)}, text{read_source(file)} {
  read_headers(text, {}, *this);
}

std::string Answer::all_text() const {
  std::string all = text;
  for (const auto& [path, header] : headers) all += header;
  return beneath ? all + beneath->all_text() : all;
}

std::string Answer::flattened() const {
  std::set<fs::path> included;
  return std::regex_replace(flatten(text, {}, *this, included), std::regex{"\n{3,}"}, "\n\n");
}

}  // namespace judge
