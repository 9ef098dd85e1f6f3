// Include it after a runtime, yours or ours: it uses one, and includes none.
#pragma once

#include <type_traits>

// Our Condition can say what its tasks wait for, in the tree of tasks. Yours need not.
template <class Type = Condition>
Type named_condition([[maybe_unused]] const char* subject) {
  if constexpr (std::is_constructible_v<Type, const char*>) {
    return Type{subject};
  } else {
    return Type();
  }
}
