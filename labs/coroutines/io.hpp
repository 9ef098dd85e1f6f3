// Step 1's blocking calls, as tasks on the runtime. They throw net::Error, or Stopped.
#pragma once

#include "async_socket.hpp"
#include "http/message.hpp"
#include "net/address.hpp"
#include "news/article.hpp"

Task<net::Addresses> addresses_of(Context context, net::Server server);
Task<net::Descriptor> connect_to(Context context, net::Address address);
// Goes on to the next address only when one has failed.
Task<net::Descriptor> connect_in_turn(Context context, net::Addresses addresses);

using Connect = Task<net::Descriptor> (*)(Context, net::Addresses);
Task<news::Articles> fetch(Context context, http::Request request,
                           Connect connect = connect_in_turn);
