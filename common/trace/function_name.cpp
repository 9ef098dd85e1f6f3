// A lambda's type is named after its place: "keep_fetching(Loop&, ...)::{lambda()#1}".
#include "trace/function_name.hpp"

#include <boost/core/demangle.hpp>
#include <map>
#include <string>
#include <typeindex>

namespace trace {
namespace {

std::string shorten(std::string name) {
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  for (auto at = name.find(anonymous); at != std::string::npos; at = name.find(anonymous)) {
    name.erase(at, anonymous.size());
  }
  name = name.substr(0, name.find_first_of("(<{$["));
  while (name.ends_with(':') || name.ends_with(' ')) name.pop_back();
  return name.empty() ? "a callback" : name;
}

}  // namespace

std::string_view enclosing_function(const std::type_info& type) {
  static std::map<std::type_index, std::string> names;
  const auto [entry, is_new] = names.try_emplace(type);
  if (is_new) entry->second = shorten(boost::core::demangle(type.name()));
  return entry->second;
}

}  // namespace trace
