// An insert as a task: the database does the work, and the task asks whether it has finished.
#include "record.hpp"

void keep_recording(Loop& loop, const history::Insert& insert, const OnUnrecorded& on_error) {
  loop.add([&loop, insert, on_error] {
    try {
      if (!insert.is_done()) keep_recording(loop, insert, on_error);
    } catch (const history::Error& error) {
      on_error(error);
    }
  });
}
