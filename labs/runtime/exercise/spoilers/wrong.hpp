// A runtime that is right until one of its switches is on. Each is listed with the check that must
// be the first of its stage to fail.
//
// Stage 1.
// - eager: runs nothing when called
// - frees_itself: starts and says when it is done
// - starts_again: starts only once
// - frees_only_when_done: frees its frame
// - move_keeps_handle: moves and does not copy
// - move_forgets_start: moves and does not copy
// - swallows_errors: throws what its body threw
// - rethrows_at_once: throws what its body threw
// - await_does_not_start: awaits a task that ends at once
// - forgets_waiter: awaits a task that waits
// - await_starts_again: awaits a task that was started before
// - await_of_void_is_silent: passes an exception to its waiter
// Stage 2.
// - wakes_newest: wakes the longest waiter
// - resumes_in_notifier: wakes the longest waiter
// - leaves_line_late: wakes another with each notification
// - all_is_one: wakes all who are waiting
// - remembers_notification: forgets a notification that nobody hears
// - wakes_by_next_tick: lets timers run while tasks wake each other
// - stays_in_line: forgets a waiter that is destroyed
// - keeps_wake: forgets a woken task that is destroyed
// - wakes_by_bare_tick: forgets a woken task that is destroyed
// - sleeps_whole_ms: is never early on a busy loop
// - skips_zero_sleep: sleeps even for no time
// - keeps_alarm: cancels the timer of a destroyed sleeper
// - never_stops_loop: returns though the loop has other work
// - runs_loop_anyway: returns though the loop has other work
// - trusts_run: throws if the loop ends first
// - resumes_recursively: uses no stack for awaits that end at once
// Stage 3.
// - blocking: owns its descriptor
// - trusts_readiness: reads what has come
// - reads_to_nul: reads any bytes
// - bytes_by_reference: writes all of it.*parameters by value
// - sends_once: writes all of it
// - sends_from_start: writes all of it
// - reset_is_end: throws when the connection breaks
// - sigpipe: without MSG_NOSIGNAL
// - replaces_watch: lets a reader and a writer wait at once
// - always_wants_both: lets a reader and a writer wait at once
// - either_unwatches: keeps one waiting when the other is destroyed
// - allows_two: refuses a second reader or writer
// - writer_slips_in: lets no second call slip in
// - reader_slips_in: lets no second call slip in
// - reads_first: lets others run during a flood
// - reader_hogs: lets others run during a flood
// - unwatches_old_number: unwatches before the descriptor goes
// - abort_is_fatal: accepts a client
// - emfile_spins: pauses when it is out of descriptors
// - enfile_is_fatal: pauses when it is out of descriptors
// Stage 4.
// - waits_without_looking: runs its body
// - waits_for_one: waits for children that run side by side
// - drops_function: Keep the function until its task ends
// - erases_itself: destroyed.its own Task
// - drops_body: keeps a function until its task ends
// - keeps_captures: lets go of a child that has ended
// - piles_up: does not grow with the children that it has had
// - last_error_wins: throws the first error when all have ended
// - throws_early: throws the first error when all have ended
// - body_escapes: treats an error of the body like one of a child
// - calls_outside_try: keeps an error that comes before any wait
// - loses_odd_errors: keeps an error of any type
// Stage 5.
// - request_is_used_up: says when a stop has been requested
// - stops_parent: passes a request down and never up
// - late_switch_is_deaf: passes a request down and never up
// - resumes_in_request: wakes every kind of wait
// - read_is_shielded: wakes every kind of wait
// - write_does_not_look: refuses a wait that begins after the request
// - spends_notification: never spends a notification on a waiter that throws
// - wakes_twice: wakes a task once
// - keeps_callbacks: leaves nothing in a token that lives long
// - loses_bytes: loses no byte when stopped at every point
// - pause_is_shielded: stops a server at every point
// - siblings_run_on: stops the other children when one fails
// - own_stop_escapes: returns from a scope that stopped itself
// - scope_is_unshielded: waits for its children when stopped from above
// - scope_swallows_stop: waits for its children when stopped from above
// - stop_hides_error: waits for its children when stopped from above
// - own_stop_hides_callers: though it stopped itself
// - stop_spreads: does not take the stop of one child for an error
// - keeps_deadline: passes on what ends before its deadline
// - timeout_is_stopped: asks late work to stop and waits for it
// - hides_late_error: keeps a result that comes after the deadline
// - claims_outer_deadline: nests deadlines
// Stage 6.
// - one_too_many: keeps its order and its capacity
// - wakes_only_when_empty: makes a consumer wait for an item
// - pop_wakes_nobody: makes a producer wait for room
// - push_waits_once: looks again after it is woken
// - pop_takes_the_wake: when a woken task is destroyed.*beside an item
// - push_takes_the_wake: when a woken task is destroyed.*there is room
// - pop_does_not_look: does nothing for a stopped task
// - pop_throws_after_taking: loses no item when a consumer is stopped
// - push_throws_after_adding: adds no item when a producer is stopped
// - one_limit_for_all: holds each host to six fetches
// - place_kept_on_error: gives a place back however a fetch ends
// - gives_back_unearned: gives a place back however a fetch ends
// Stage 7.
// - works_in_place: sleeps while another thread works
// - keeps_looking: sleeps while another thread works
// - silent_on_error: brings an exception back from the thread
// - calls_the_loop: Another thread has called the loop
// - begins_when_stopped: does not begin when it is stopped already
// - thread_is_unshielded: waits for the work even when stopped
// - leaks_pipe: leaves no descriptor behind
// It has no run queue, and so misses these whatever its switches:
// Challenges of stage 2.
// - a_turn_for_each_wake: wakes many tasks in one turn
// Challenges of stage 3.
// - accept_throws: errors of accept that pass
// Challenges of stage 4.
// - starts_at_once: chain of children
// Challenges of stage 6.
// - unfair: in the order in which they came
// - never_yields: a task that never waits
#pragma once

#include "wrong_cancellation.hpp"
// These use it, and have lists of their own.
#include "wrong_chat.hpp"
#include "wrong_fetch.hpp"
#include "wrong_first_of.hpp"
