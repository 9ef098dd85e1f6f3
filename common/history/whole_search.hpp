// A search that has ended, recorded in one transaction. These calls block, and throw Error.
// Each opens the file afresh, so any thread or forked process may make one.
#pragma once

#include "history/history.hpp"
#include "history/reader.hpp"

namespace history {

// Makes the file if it is missing, and refuses one that is not a history.
void prepare(const Settings& settings);

// False, with nothing written, if a search with that job's id is there already.
bool record_search(const Settings& settings, const std::string& topic,
                   const std::optional<std::string>& job_id,
                   const std::vector<RecordedSource>& sources);

}  // namespace history
