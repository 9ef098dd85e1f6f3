// For checks that need an agency.
#pragma once

#include <string>

#include "news/article.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

inline namespace unblock_helpers {

// "One, Two".
std::string titles_of(const news::Articles& articles);

// A whole reply, whose feed has one article.
std::string feed_reply(const std::string& title);
// A script for a server that gives that reply after a pause.
rig::Server::Script answers_after(int milliseconds, const std::string& title);
// And for one that gives it only when it may.
rig::Server::Script answers_when(const std::atomic<bool>& may_answer, const std::string& title);

// How many connections the server has had, counting any that it has yet to accept. It must answer
// one more.
int times_asked(const rig::Server& server);

}  // namespace unblock_helpers
