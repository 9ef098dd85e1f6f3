// A search as a message: {"job": "search", "arguments": {"topic": "..."}, "id": "..."}
#pragma once

#include <string>

struct Job {
  std::string id;
  std::string topic;
};

// These throw std::invalid_argument, with the reason, for a job that could never succeed.
Job new_job(const std::string& topic);
Job parse_job(const std::string& message);

std::string message_for(const Job& job);
