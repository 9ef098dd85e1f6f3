// The eight ways to serve. Each returns when the server has stopped.
#pragma once

#include "service.hpp"

void serve_iterative(const Service& service);
void serve_fork(const Service& service);
void serve_prefork(const Service& service);
void serve_threads(const Service& service);
void serve_reactor(const Service& service);
void serve_offload(const Service& service);
void serve_reactor_processes(const Service& service);
void serve_reactor_threads(const Service& service);
