// The library, in the place of an answer. In a handout, the stages' programs run on this.
#pragma once

#include "runtime/library/unblock/runtime.hpp"

using unblock::AsyncSocket, unblock::Condition, unblock::Context, unblock::HostLimit;
using unblock::first_of, unblock::run_blocking, unblock::run_task, unblock::sleep_for;
using unblock::Queue, unblock::Scope, unblock::Stopped, unblock::StopSwitch, unblock::Task;
using unblock::with_deadline, unblock::with_scope;
