// The parent serves nobody. It only waits for its children to end.
#include "processes.hpp"

#include <csignal>
#include <cstdio>

static pid_t fork_worker(const Callback& body) {
  const pid_t child = ::fork();
  if (child != 0) return child;
  leave_stopping_to_parent();
  try {
    body();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lab_server: %s\n", error.what());
    ::_exit(1);
  }
  ::_exit(0);  // Not a return, which would carry on with the parent's work.
}

Workers::Workers(Reactor& reactor) : children_{reactor} {
  reactor.watch(put_off_halt(), Interest::read, [this] {
    for (const auto& [id, worker] : running_) worker.signal(SIGKILL);
    halt();
  });
}

bool Workers::start(const Callback& body, const std::function<void(pid_t, int)>& on_end) {
  const pid_t worker = fork_worker(body);
  if (worker < 0) return false;
  children_.add(running_.emplace(worker, worker).first->second, [this, worker, on_end] {
    const int status = running_.extract(worker).mapped().reap();
    on_end(worker, status);
  });
  return true;
}

void keep_workers(const Service& service, const Callback& body) {
  Reactor reactor;
  Workers workers{reactor};
  const auto stop_if_done = [&] {
    if (is_readable(service.stop) && workers.size() == 0) reactor.stop();
  };
  // The pause keeps a worker that dies at once from being forked thousands of times a second.
  const Callback start_one = [&] {
    if (is_readable(service.stop)) return;
    const bool has_started = workers.start(body, [&](pid_t worker, int status) {
      if (status != 0)
        std::fprintf(stderr, "lab_server: worker %d %s\n", worker, describe_end(status).c_str());
      reactor.after(accept_pause, start_one);
      stop_if_done();
    });
    if (!has_started) reactor.after(accept_pause, start_one);
  };
  for (std::size_t i = 0; i < service.workers; ++i) start_one();
  reactor.watch(service.stop, Interest::read, [&] {
    reactor.unwatch(service.stop);
    stop_if_done();
  });
  reactor.run();
}
