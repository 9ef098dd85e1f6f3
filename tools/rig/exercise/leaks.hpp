// The checks' own search for leaks, since Apple's AddressSanitizer has none.
#pragma once

namespace check {

// At exit, fails the trial if something that `new` has made since this call is still there, and no
// global variable leads to it. It does not look while another thread is running.
void look_for_leaks_at_exit();
// Turns off that search, and LeakSanitizer's.
void overlook_leaks();

}  // namespace check
