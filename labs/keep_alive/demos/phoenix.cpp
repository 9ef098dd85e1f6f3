// A worker that starts itself afresh whenever it ends or throws. It has three lives.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

static std::vector<int> leaked;

static void work(int life) {
  std::printf("life %d: process %d, with %zu things leaked so far\n", life, getpid(),
              leaked.size());
  leaked.resize(1000);
  if (life == 1) throw std::runtime_error{"lost the database"};
}

int main(int, char** argv) {
  const char* told = std::getenv("LIFE");
  const int life = told != nullptr ? std::stoi(told) : 1;
  try {
    work(life);
  } catch (const std::exception& error) {
    std::printf("  it threw: %s\n", error.what());
  }
  if (life == 3) return 0;

  setenv("LIFE", std::to_string(life + 1).c_str(), 1);
  std::fflush(stdout);  // exec runs no destructor, and flushes no buffer.
  execvp(argv[0], argv);
  std::perror("exec");  // It returns only if it has failed.
  return 1;
}
