// The traces go into the page as they are, each with what only this program knows of it.
#include "replay.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "app/outputs.hpp"
#include "check_trace.hpp"
#include "json/json.hpp"
#include "trace/labels.hpp"

namespace {

constexpr std::uintmax_t max_trace_size = std::uintmax_t{256} << 20;

constexpr std::string_view page =
#include "page_text.inc"
    ;

void require(bool holds, std::string_view otherwise) {
  if (!holds) throw std::invalid_argument{std::string{otherwise}};
}

std::string read_start(const std::filesystem::path& file, std::size_t size) {
  std::ifstream in{file, std::ios::binary};
  require(in.is_open(), "it cannot be read");
  std::string text(size, '\0');
  text.resize(in.read(text.data(), static_cast<std::streamsize>(size)).gcount());
  return text;
}

// JSON has a < only inside a string, where "</script>" would end the page's script element.
void write_json(std::string_view text, std::ostream& out) {
  for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<')) {
    out << text.substr(0, at) << "\\u003c";
    text.remove_prefix(at + 1);
  }
  out << text;
}

void write_run(const LoadedTrace& trace, std::ostream& out) {
  json::Value labels = json::array();
  for (const std::string& label : trace::labels_for(trace.source_names)) labels.append(label);
  out << R"({"labels":)";
  write_json(json::dump(labels), out);
  if (const auto& times = trace.process) {
    out << fmt::format(R"(,"process":{{"wall":{},"cpu":{}}})", times->wall.count(),
                       times->cpu.count());
  }
  out << R"(,"trace":)";
  write_json(std::string_view{trace.text}.substr(trace.text.find('{')), out);  // Past any BOM.
  out << '}';
}

}  // namespace

LoadedTrace load_trace(const std::filesystem::path& file) {
  try {
    std::error_code error;
    const std::uintmax_t size = file_size(file, error);
    require(!error, error.message());
    require(size <= max_trace_size, "it is over 256 MiB");
    std::string text = read_start(file, size);
    std::vector<std::string> names = check_trace(text);
    return {std::move(text), std::move(names)};
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument{fmt::format("{}: {}", file.string(), error.what())};
  }
}

std::filesystem::path page_file(const std::string& name) {
  const std::filesystem::path file = app::writable_file(name);
  if (std::error_code absent; !is_regular_file(file, absent)) return file;
  const std::string start = read_start(file, 16);
  const bool is_named_as_page = file.extension() == ".html" && !start.starts_with('{');
  require(start.empty() || page.starts_with(start) || is_named_as_page,
          name + " is not a web page, and would be overwritten; --html names the page to write");
  return file;
}

void write_replay(const std::vector<TraceGroup>& groups, const std::filesystem::path& file) {
  constexpr std::string_view placeholder = "TRACES";
  std::ofstream out{file, std::ios::binary};
  out << page.substr(0, page.find(placeholder)) << '[';
  for (const TraceGroup& group : groups) {
    out << (&group == groups.data() ? "" : ",") << R"({"name":)";
    write_json(json::dump(group.name), out);
    out << R"(,"title":)";
    write_json(json::dump(group.title), out);
    out << R"(,"runs":[)";
    for (const LoadedTrace& trace : group.traces) {
      if (&trace != group.traces.data()) out << ',';
      write_run(trace, out);
    }
    out << "]}";
  }
  out << ']' << page.substr(page.find(placeholder) + placeholder.size());
  if (!out.flush()) {
    throw std::system_error{errno, std::generic_category(), "cannot write " + file.string()};
  }
}
