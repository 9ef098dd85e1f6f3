// An insert as a task: the database does the work, and the task asks whether it has finished.
#include "record.hpp"

void keep_recording(Loop& loop, const history::Insert& insert) {
  loop.add([&loop, insert] {
    if (!insert.is_done()) keep_recording(loop, insert);
  });
}
