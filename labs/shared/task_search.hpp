// A whole search, on our runtime.
#pragma once

#include "search_run.hpp"
#include "task_fetch.hpp"

// Asks every source, and records the answers. After a stop request it still ends as usual, with
// the sources that had not answered marked as interrupted. SIGUSR1 prints the tree of tasks.
void search_with_tasks(Context context, SearchRun& run, Connect connect = connect_tcp);

// The same, for a program that has its own way to fetch.
using Fetch = std::function<Task<news::Articles>(Context, http::Request)>;
void search_with_tasks(Context context, app::Search& search, Recorder& recorder,
                       const Fetch& download);
