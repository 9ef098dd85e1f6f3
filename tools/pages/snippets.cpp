// Cuts a snippet out of a source file, by what its first line says, so the source needs no marker.
#include <algorithm>

#include "checks.hpp"
#include "process/process.hpp"

namespace {

namespace fs = std::filesystem;

bool contains(const std::string& line, const std::string& part) {
  return line.find(part) != std::string::npos;
}

// The build's commands, and the #include lines by which CMake joins a target's files into one.
Lines lines_that_name_sources() {
  const Lines commands = read_lines(fs::path{UNBLOCK_BUILD} / "compile_commands.json");
  Lines lines = commands;
  for (const std::string& line : commands) {
    if (!contains(line, "\"file\": ") || !contains(line, "/Unity/")) continue;
    const std::size_t start = line.find('/');
    const Lines joined = read_lines(line.substr(start, line.rfind('"') - start));
    lines.insert(lines.end(), joined.begin(), joined.end());
  }
  return lines;
}

void check_is_compiled(const fs::path& file) {
  if (file.filename() == "kqueue_poller.cpp") return;  // CI compiles it apart, for a Mac.
  static const Lines commands = lines_that_name_sources();
  const std::string entry = "/" + file.lexically_normal().string() + '"';
  if (std::none_of(commands.begin(), commands.end(),
                   [&](const std::string& line) { return contains(line, entry); })) {
    throw std::runtime_error{"the build does not compile " + file.string()};
  }
}

// To the line on which its brackets are all closed again.
Lines::const_iterator end_of_statement(Lines::const_iterator line, const Lines& source) {
  for (int depth = 0; line != source.end(); ++line) {
    for (const char mark : line->substr(0, line->find("// "))) {
      depth += static_cast<int>(mark == '{' || mark == '(');
      depth -= static_cast<int>(mark == '}' || mark == ')');
    }
    if (depth <= 0 && line->find_first_of(";}") != std::string::npos && !contains(*line, "// "))
      break;
  }
  return line;
}

Lines without_indent(Lines lines) {
  std::size_t indent = std::string::npos;
  for (const std::string& line : lines) indent = std::min(indent, line.find_first_not_of(' '));
  for (std::string& line : lines) line.erase(0, indent);
  return lines;
}

// `parts` is the file, a part of the first line, and perhaps a part of the last.
Lines cut(const fs::path& file, const Lines& parts) {
  const Lines source = read_lines(file);
  const auto opens = [&](const std::string& line) { return contains(line, parts.at(1)); };
  if (const auto count = std::count_if(source.begin(), source.end(), opens); count != 1) {
    throw std::runtime_error{std::to_string(count) + " lines of " + file.string() + " have '" +
                             parts.at(1) + "', and one should"};
  }
  const auto first = std::find_if(source.begin(), source.end(), opens);
  const auto closes = [&](const std::string& line) { return contains(line, parts.at(2)); };
  const auto last = parts.size() > 2 ? std::find_if(first, source.end(), closes)
                                     : end_of_statement(first, source);
  if (last == source.end()) throw std::runtime_error{"the snippet's last line is gone"};
  return without_indent({first, last + 1});
}

Lines difference(const fs::path& before, const fs::path& after, const std::string& context) {
  const process::Outcome outcome = process::run({{"diff", "-U" + context, before, after}});
  if (outcome.status != 1)
    throw std::runtime_error{"there is no difference to show " + outcome.err};
  Lines lines = split(outcome.out, "\n");
  // Without the headings, the files' opening comments and includes, or trailing blanks.
  const auto is_preamble = [](const std::string& line) {
    return line.size() <= 1 || line[1] == '#' || line[1] == '/' || line[1] == '@';
  };
  lines = {std::find_if_not(lines.begin() + 3, lines.end() - 1, is_preamble), lines.end() - 1};
  std::replace(lines.begin(), lines.end(), std::string{" "}, std::string{});
  for (std::string& line : lines) {
    if (line.starts_with("@@")) line = "@@";
  }
  return lines;
}

}  // namespace

std::optional<Lines> fresh_snippet(const Page& page, const Block& block, bool must_be_compiled) {
  const bool is_diff = block.language == "diff";
  if (!is_diff && block.language != "cpp" && !block.notes.contains("cut")) return std::nullopt;
  const auto note = block.notes.find(is_diff ? "diff" : "cut");
  const Lines parts = split(note == block.notes.end() ? "" : note->second, " | ");
  if (parts.size() < 2) throw std::runtime_error{"no comment says where this snippet is from"};
  const auto source = [&](const std::string& name) {
    fs::path file = page.file.parent_path() / name;
    if (must_be_compiled && file.extension() == ".cpp") check_is_compiled(file);
    return file;
  };
  if (!is_diff) return cut(source(parts[0]), parts);
  return difference(source(parts[0]), source(parts[1]), parts.size() > 2 ? parts[2] : "100");
}
