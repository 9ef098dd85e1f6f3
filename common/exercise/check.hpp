// What an exercise's check is written in. A check's name and its failures are read by a learner.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "news/article.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

// `otherwise` is a sentence that says what happened, and what should have.
void expect(bool holds, const std::string& otherwise);
// `what` is a phrase, such as "The titles".
void expect_same(const std::string& what, const std::string& found, const std::string& expected);

// "One, Two".
std::string titles_of(const news::Articles& articles);

// A whole reply, whose feed has one article.
std::string feed_reply(const std::string& title);
// A script for a server that gives that reply after a pause.
rig::Server::Script answers_after(int milliseconds, const std::string& title);
