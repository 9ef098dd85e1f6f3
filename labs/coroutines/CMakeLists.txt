add_aggregator_lab(coroutines LIBRARIES lab_task_search)
add_pitfall(dead_captures unblock::runtime SANITIZE address)
