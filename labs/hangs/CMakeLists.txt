# Programs that stop making progress, and one that races.
foreach(name two_queues outer_context used_up_pool three_logins)
  add_pitfall(${name} unblock::runtime)
endforeach()
add_lesson(README.md)
