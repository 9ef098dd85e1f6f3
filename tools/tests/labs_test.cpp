// The rules that the labs keep as a text.
#include <fstream>
#include <map>
#include <set>

#include "testing/course.hpp"

namespace {

const std::filesystem::path labs_folder = course_root / "labs";

// The names in the lines #include "NAME" of `file`.
std::vector<std::filesystem::path> includes_of(const std::filesystem::path& file) {
  const std::string start = "#include \"";
  std::vector<std::filesystem::path> names;
  std::ifstream lines{file};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(start)) continue;
    names.emplace_back(line.substr(start.size(), line.find('"', start.size()) - start.size()));
  }
  return names;
}

// Calls visit(lab, file, name) for each of the labs' includes.
template <class Visit>
void for_each_include(Visit visit) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator{labs_folder}) {
    const std::filesystem::path& file = entry.path();
    if (!file.extension().string().ends_with("pp") || file.stem() == "mine") continue;
    const std::string lab = *file.lexically_relative(labs_folder).begin();
    for (const std::filesystem::path& name : includes_of(file)) visit(lab, file, name);
  }
}

using Lenders = std::map<std::string, std::set<std::string>>;

// Strikes out each borrower whose lenders have all been struck out. Only a circle can stop that.
Lenders circles_in(Lenders lenders) {
  for (std::size_t before = 0; before != lenders.size();) {
    before = lenders.size();
    for (auto& [borrower, its_lenders] : lenders) {
      std::erase_if(its_lenders, [&](const std::string& one) { return !lenders.contains(one); });
    }
    std::erase_if(lenders, [](const auto& entry) { return entry.second.empty(); });
  }
  return lenders;
}

// The runtime is one whole, though each of its headers lives with the lesson that explains it.
std::string whole_of(const std::string& lab) {
  return lab == "coroutines" || lab == "cancellation" ? "runtime" : lab;
}

TEST(Labs, BorrowFromEachOtherWithoutACircle) {
  Lenders labs;
  Lenders files;
  for_each_include([&](const std::string& lab, const auto& file, const auto& name) {
    const std::string lender = *name.begin();
    const bool is_from_a_lab = is_directory(labs_folder / lender);
    if (is_from_a_lab && whole_of(lender) != whole_of(lab)) {
      labs[whole_of(lab)].insert(whole_of(lender));
    }
    files[file].insert((is_from_a_lab ? labs_folder : file.parent_path()) / name);
  });
  ASSERT_THAT(labs["servers"], testing::Contains("runtime"));
  EXPECT_THAT(circles_in(labs), testing::IsEmpty());
  EXPECT_THAT(circles_in(files), testing::IsEmpty());
}

}  // namespace
