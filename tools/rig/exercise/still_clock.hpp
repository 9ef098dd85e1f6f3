// In a program that links this, steady_clock stands still until a check moves it. So an hour takes
// no time, and a busy machine makes nothing late.
#pragma once

#include <chrono>

void move_clock(std::chrono::steady_clock::duration time);
void move_clock_at_each_look(std::chrono::steady_clock::duration time);
