// A copy of the course in which CMake, Ninja and apt are stubs.
#pragma once

#include "workshop_copy.hpp"

struct Building : Workshop {
  Building() {
    create_directory(folder.path() / "stubs");
    stub("apt-get", "");
    stub("dpkg-query", "");
    stub("ninja", "");
    stub("cmake", "echo \"cmake $1\" >&2");
    folder.write("a course/build/build.ninja", "");
    folder.write("a course/build/bin/lab_fibers", "#!/bin/sh\necho the lab runs");
    permissions(root / "build/bin/lab_fibers", std::filesystem::perms::owner_all);
  }

  void stub(const std::string& name, const std::string& script) const {
    permissions(folder.write("stubs/" + name, "#!/bin/sh\n" + script),
                std::filesystem::perms::owner_all);
  }

  process::Command with_stubs(const std::vector<std::string>& words) const {
    stub("id", "echo 0");  // So that it installs without asking, and without sudo.
    process::Command stubbed = command(words);
    const std::string path = (folder.path() / "stubs:").string() + std::getenv("PATH");
    stubbed.environment = {"PATH=" + path, "CONDA_PREFIX=", "BUILD=" + (root / "build").string()};
    return stubbed;
  }
};
