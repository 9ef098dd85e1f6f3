// A pipe, as two owned descriptors that programs started later do not inherit.
#pragma once

#include "net/descriptor.hpp"

namespace net {

struct Pipe {
  // Throws an Error of the kind `connection` when there is no descriptor to be had.
  Pipe();

  // Makes the reader readable, by writing one byte.
  void signal() const;

  Descriptor reader;
  Descriptor writer;
};

}  // namespace net
