// URLs tend to begin alike, so names whose labels would clash lose the start that they share.
#include "trace/labels.hpp"

#include <algorithm>
#include <map>

#include "terminal/text.hpp"

namespace trace {
namespace {

std::string shortened(const std::string& name) {
  std::string label = terminal::fit(name, label_width);
  label.erase(label.find_last_not_of(' ') + 1);
  return label;
}

// Takes off the words with which all of `names` begin.
void drop_shared_start(const std::vector<std::string*>& names) {
  std::string shared = *names[0];
  for (const std::string* name : names) {
    shared.erase(std::mismatch(shared.begin(), shared.end(), name->begin(), name->end()).first,
                 shared.end());
  }
  const auto is_whole = [&](const std::string* name) { return *name == shared; };
  if (!shared.empty() && std::any_of(names.begin(), names.end(), is_whole)) shared.pop_back();
  const std::size_t gap = shared.find_last_of(" /.:?&=-_");
  if (gap == std::string::npos) return;
  for (std::string* name : names) name->replace(0, gap + 1, "…");
}

// The names that would get the same label as another, by that label.
std::map<std::string, std::vector<std::string*>> clashes(std::vector<std::string>& names) {
  std::map<std::string, std::vector<std::string*>> groups;
  for (std::string& name : names) groups[shortened(name)].push_back(&name);
  std::erase_if(groups, [](const auto& group) { return group.second.size() == 1; });
  return groups;
}

}  // namespace

std::vector<std::string> labels_for(std::vector<std::string> names) {
  for (std::string& name : names) {
    for (const std::string_view start : {"http://", "https://", "www."}) {
      if (name.starts_with(start)) name.erase(0, start.size());
    }
  }
  for (const auto& [label, alike] : clashes(names)) drop_shared_start(alike);
  const bool needs_numbers = !clashes(names).empty();
  for (std::size_t at = 0; at < names.size(); ++at) {
    names[at] = shortened(needs_numbers ? std::to_string(at + 1) + " " + names[at] : names[at]);
  }
  return names;
}

}  // namespace trace
