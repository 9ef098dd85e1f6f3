// The labs' runtime as a worker, built as a learner's is: with the same adapter under it.
#include "runtime/runtime.hpp"
// It uses that.
#include "yours/on_runtime.hpp"
