// The checks' own send() and accept() stand in front of the system's.
#pragma once

void expect_non_blocking(int fd);

// How accept() is to fail, in the same way on every system.
struct AcceptTrouble {
  int error = 0;
  bool takes_the_client = false;  // Out of the queue, and closes its connection.
};

// Until the next call. With no error, accept() works.
void make_accept_fail(AcceptTrouble trouble);
