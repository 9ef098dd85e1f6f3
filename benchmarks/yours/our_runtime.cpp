// Our runtime as a worker, built as a learner's is: with the same adapter under it.
#include "shared/tasks.hpp"
// It uses that.
#include "yours/on_runtime.hpp"
