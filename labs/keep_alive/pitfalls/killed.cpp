// Wrong on purpose: it means to restart itself whatever happens.
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

static char** arguments = nullptr;

static void restart(int) {
  execv(arguments[0], arguments);
}

int main(int, char** argv) {
  if (std::getenv("REBORN") != nullptr) {
    std::cout << "alive again\n";
    return 0;
  }
  setenv("REBORN", "yes", 1);
  arguments = argv;

  std::signal(SIGKILL, restart);
  try {
    std::cout << "working" << std::endl;
    std::raise(SIGKILL);  // As the kernel does when memory runs out.
  } catch (...) {
    std::cout << "caught\n";
  }
  restart(0);
}
