// Which tasks there are, and where each is waiting, and for what.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "task_frame.hpp"

namespace unblock {

// A task is a chain of frames, each of which awaits the next.
struct TaskInfo {
  const TaskFrame* outermost;  // The same for as long as the task lives.
  const char* waits_for;       // Null if it is running, or waits on an awaiter of your own.
  bool is_ready;               // Its wait is over, and it is in the run queue.
  std::vector<std::source_location> lines;  // Innermost first, and none of the runtime's own.
};

inline std::string_view folder_of(std::string_view file) {
  return file.substr(0, file.rfind('/') + 1);
}

inline TaskInfo describe_task(const TaskFrame& innermost) {
  const std::string_view our_folder = folder_of(std::source_location::current().file_name());
  TaskInfo task{nullptr, innermost.waits_for, innermost.in_queue.is_linked(), {}};
  for (const TaskFrame* frame = &innermost; frame != nullptr; frame = frame->caller) {
    task.outermost = frame;
    const bool is_known = frame->line.line() != 0 && (frame != &innermost || task.waits_for);
    // A child's first frame has the line that started it, which is of use only if it has no other.
    if (!is_known || (frame->is_detached && !task.lines.empty())) continue;
    if (folder_of(frame->line.file_name()) != our_folder) task.lines.push_back(frame->line);
  }
  return task;
}

// From "Task<int> Feed::read(Context)", or any compiler's way of writing that, gives "Feed::read".
// A lambda has the name of the function that it is in.
inline std::string function_of(std::source_location line) {
  std::string name;
  int depth = 0;  // In <...>.
  for (std::string_view rest = line.function_name(); !rest.empty(); rest.remove_prefix(1)) {
    for (const std::string_view nameless : {"(anonymous namespace)::", "{anonymous}::"}) {
      if (rest.starts_with(nameless)) rest.remove_prefix(nameless.size());
    }
    const char next = rest.front();
    if (next == '<') ++depth;
    if (depth == 0 && next == '(') break;
    if (depth == 0) name += next;
    if (next == '>') --depth;
  }
  return name.substr(name.rfind(' ') + 1);
}

inline std::string file_and_line(std::source_location line) {
  const std::string_view file = line.file_name();
  return std::string{file.substr(folder_of(file).size())} + ':' + std::to_string(line.line());
}

inline void append_task(std::string& text, const TaskFrame& outermost, const std::string& indent) {
  const TaskFrame* innermost = &outermost;
  while (innermost->callee != nullptr && !innermost->callee->handle.done()) {
    innermost = innermost->callee;
  }
  const TaskInfo task = describe_task(*innermost);
  text += indent + "- " + (task.lines.empty() ? "a task" : function_of(task.lines.front()));
  if (task.waits_for == nullptr) {
    text += " is running, or in a wait that is not the runtime's";
  } else {
    text += task.is_ready ? " is ready to run" : std::string{" waits for "} + task.waits_for;
  }
  if (!task.lines.empty()) text += ", at " + file_and_line(task.lines.front());
  text += '\n';
  for (std::size_t i = 1; i < task.lines.size(); ++i) {
    const std::source_location line = task.lines[i];
    text += indent + "    awaited by " + function_of(line) + ", at " + file_and_line(line) + '\n';
  }
  if (innermost->children == nullptr) return;
  innermost->children->for_each([&](TaskFrame& child) { append_task(text, child, indent + "  "); });
}

// This thread's tasks, with the children of a scope indented below the task that opened it.
inline std::string task_tree() {
  std::string text;
  TaskFrame::roots().for_each([&](const TaskFrame& root) {
    if (root.caller == nullptr && !root.handle.done()) append_task(text, root, "");
  });
  return text;
}

}  // namespace unblock
