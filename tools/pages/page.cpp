// cmark does the parsing.
#include "page.hpp"

#include <cmark.h>

#include <fstream>
#include <memory>

namespace {

Lines lines_of(const std::string& text) {
  Lines lines = split(text, "\n");
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

Block read_block(cmark_node* node, const Lines& page) {
  Block block{cmark_node_get_fence_info(node),
              cmark_node_get_start_line(node),
              lines_of(cmark_node_get_literal(node)),
              {}};
  for (int above = block.fence - 2; above >= 0 && page[above].starts_with("<!-- "); --above) {
    const std::string note = page[above].substr(5, page[above].rfind(" -->") - 5);
    const std::size_t colon = note.find(": ");
    if (colon != std::string::npos) block.notes[note.substr(0, colon)] = note.substr(colon + 2);
  }
  return block;
}

}  // namespace

Page::Page(std::filesystem::path path) : file{std::move(path)}, lines{read_lines(file)} {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document{
      cmark_parse_document(text.data(), text.size(), CMARK_OPT_DEFAULT), cmark_node_free};
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk{cmark_iter_new(document.get()),
                                                                cmark_iter_free};
  for (cmark_event_type event; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    if (event != CMARK_EVENT_ENTER) continue;
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    const int line = cmark_node_get_start_line(node);
    if (type == CMARK_NODE_CODE_BLOCK) blocks.push_back(read_block(node, lines));
    if (type == CMARK_NODE_HEADING) headings.push_back(lines.at(line - 1));
    if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
      links.push_back({line, cmark_node_get_url(node)});
    }
  }
}

Lines read_lines(const std::filesystem::path& file) {
  std::ifstream in{file};
  if (!in) throw std::runtime_error{"cannot read " + file.string()};
  Lines lines;
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

Lines split(const std::string& text, const std::string& separator) {
  Lines parts;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(text.substr(begin, end - begin));
    begin = end + separator.size();
  }
  return parts;
}
