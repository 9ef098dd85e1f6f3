// Stage 3: AsyncSocket.
#include <fcntl.h>

#include <list>

#include "connection.hpp"

namespace unblock_checks {
namespace {

constexpr const char* throws_connection_error = "throws a net::Error of the kind connection";
constexpr const char* sharing_advice =
    "The loop keeps one watch for a descriptor, so a second watch() replaces the first.\n"
    "Ask for all that the reader and the writer need, each time that either comes or goes.";
constexpr const char* resting_advice = "Watch only for what a task is waiting for.";

// It is called inside a task, since a second waiter may be refused by the call or by the co_await.
Task<> reads_once(Context context, AsyncSocket& socket) {
  co_await socket.read(context);
}

Task<> writes_once(Context context, AsyncSocket& socket) {
  co_await socket.write_all(context, "more");
}

Task<> accepts_once(Context context, AsyncSocket& listener) {
  co_await listener.accept(context);
}

Task<> reads_a_flood(Scene& scene, AsyncSocket& socket) {
  for (int reads = 0, polls = 0;; ++reads) {
    if (std::exchange(polls, scene.kernel.polls()) != scene.kernel.polls()) reads = 0;
    if (reads > 1000) {
      check::fail(
          "It has read 1,000 times, and not been back to the loop. This peer always has more, so\n"
          "no other task would ever run. Wait before you read.");
    }
    co_await socket.read(scene.context());
    scene.kernel.spend(10us);
  }
}

Task<> reads_and_hangs_up(Context context, std::optional<Connection>& ann, Run& writer) {
  co_await ann->socket.read(context);
  writer.destroy();
  note("  the reader destroys the socket");
  ann.reset();
}

void fill_up(Peer& peer) {
  peer.room = 4;
  peer.stall();
}

void let_go_on(Peer& peer, bool is_reader) {
  if (is_reader) return peer.send("h");
  peer.resume();
}

void expect_a_pause_after(int error) {
  Scene scene;
  AsyncSocket listener{scene.reactor, scene.kernel.listener()};
  scene.kernel.fail_accepts(error);
  scene.kernel.connect("Ann");
  const Run a{"A", "listener.accept()", listener.accept(scene.context())};
  scene.pass(100ms);
  a.expect(still_waits, "What it lacks will be free again when some clients leave.");
  expect(scene.kernel.failed_accepts() <= 12,
         "It tries too often. Sleep for at least 10 ms in between.");
  scene.kernel.fail_accepts(0);
  scene.pass(1010ms);
  a.expect("gives a descriptor", "It should try again within a second.");
}

}  // namespace

STAGE_CHECK(3, OwnsItsDescriptor) {
  Scene scene;
  {
    const Connection ann{scene};
    expect(ann.socket.fd() == ann.peer.fd(), "fd() should give the descriptor's number.");
    expect(!ann.peer.is_closed_by_answer(), "The socket should keep its descriptor open.");
    expect((::fcntl(ann.peer.fd(), F_GETFL) & O_NONBLOCK) != 0,
           "The descriptor still blocks. The constructor should set O_NONBLOCK, with fcntl.");
  }
  Connection bob{scene, "Bob"};
  note("socket.close()");
  bob.socket.close();
  expect(bob.peer.is_closed_by_answer(), "close() should close the descriptor.");
  Connection cat{scene, "Cat"};
  note("socket.release()");
  const net::Descriptor released = cat.socket.release();
  expect(released.get() == cat.peer.fd() && !cat.peer.is_closed_by_answer(),
         "release() should hand the descriptor back, still open.");
}

STAGE_CHECK(3, WaitsUntilItIsReadableOrWritable) {
  Scene scene;
  Connection ann{scene};
  const Run a{"A", "socket.readable()", ann.socket.readable(scene.context())};
  scene.settle();
  a.expect(still_waits, "There is nothing to read.");
  ann.peer.send("hello");
  scene.settle();
  a.expect(returns);
  Connection bob{scene, "Bob"};
  const Run b{"B", "socket.writable()", bob.socket.writable(scene.context())};
  scene.settle();
  b.expect(returns, "There is room to write.");
}

STAGE_CHECK(3, ReadsWhatHasCome) {
  Scene scene;
  Connection ann{scene};
  const Run a{"A", "socket.read()", ann.socket.read(scene.context())};
  ann.peer.false_alarm();
  scene.settle();
  a.expect(still_waits, "Readiness is only a hint. After EWOULDBLOCK, wait again.");
  ann.peer.send("h");
  scene.settle();
  a.expect("gives \"h\"", "A read gives what has come, however little.");
  const Run b{"B", "socket.read()", ann.socket.read(scene.context())};
  ann.peer.finish();
  scene.settle();
  b.expect("gives \"\"", "When recv gives 0, the peer has no more to send.");
}

STAGE_CHECK(3, ReadsAnyBytes) {
  Scene scene;
  Connection ann{scene};
  const std::string sent{"one\0two\0\xff three", 15};
  std::string read;
  ann.peer.most_per_read = 6;
  ann.peer.send(sent);
  ann.peer.finish();
  const Run a{"A", "read() until it gives \"\"", read_into(scene.context(), ann.socket, read)};
  scene.pass(30ms);
  expect(read == sent, "It read " + excerpt(read) + ", and not " + excerpt(sent) +
                           ".\nMake the string from the buffer and recv's count.");
}

STAGE_CHECK(3, WritesAllOfIt) {
  Scene scene;
  Connection ann{scene};
  fill_up(ann.peer);
  ann.peer.most_per_write = 3;
  const std::string text = "a line that takes several sends";
  const Run a{"A", "socket.write_all()", ann.socket.write_all(scene.context(), text)};
  ann.peer.false_alarm();
  scene.settle();
  a.expect(still_waits, "send may take only a part. After EWOULDBLOCK, wait until it is writable.");
  ann.peer.resume();
  scene.pass(50ms);
  a.expect(returns);
  expect_same("What Ann received", ann.peer.received(), text);
  const Run b{"B", "socket.write_all(\"\")", ann.socket.write_all(scene.context(), "")};
  scene.settle();
  b.expect(returns);
}

STAGE_CHECK(3, ThrowsWhenTheConnectionBreaks) {
  Scene scene;
  const std::string advice = "Throw net::connection_error(call, errno).";
  Connection ann{scene};
  const Run a{"A", "socket.read()", ann.socket.read(scene.context())};
  ann.peer.reset();
  scene.settle();
  a.expect(throws_connection_error, advice);
  Connection bob{scene, "Bob"};
  bob.peer.most_per_write = 2;
  bob.peer.close();
  const Run b{"B", "socket.write_all()", bob.socket.write_all(scene.context(), "are you there?")};
  scene.settle();
  b.expect(throws_connection_error, advice);
}

STAGE_CHECK(3, LetsAReaderAndAWriterWaitAtOnce) {
  for (const int order : {0, 1, 2, 3}) {
    Scene scene;
    Connection ann{scene};
    fill_up(ann.peer);
    std::optional<Run> reader;
    if (order % 2 == 0) reader.emplace("A", "socket.read()", ann.socket.read(scene.context()));
    const Run writer{"B", "socket.write_all()",
                     ann.socket.write_all(scene.context(), "a long line")};
    if (order % 2 == 1) reader.emplace("A", "socket.read()", ann.socket.read(scene.context()));
    scene.expect_rest(resting_advice);
    for (const bool is_readers_turn : {order < 2, order >= 2}) {
      let_go_on(ann.peer, is_readers_turn);
      scene.pass(30ms);
      if (is_readers_turn) reader->expect("gives \"h\"", sharing_advice);
      if (!is_readers_turn) writer.expect(returns, sharing_advice);
      scene.expect_rest(resting_advice);
    }
  }
}

STAGE_CHECK(3, KeepsOneWaitingWhenTheOtherIsDestroyed) {
  for (const bool reader_goes : {true, false}) {
    Scene scene;
    Connection ann{scene};
    fill_up(ann.peer);
    Run reader{"A", "socket.read()", ann.socket.read(scene.context())};
    Run writer{"B", "socket.write_all()", ann.socket.write_all(scene.context(), "a long line")};
    scene.settle();
    (reader_goes ? reader : writer).destroy();
    note("(the lines after its co_await never run: only a destructor can say that it has gone)");
    let_go_on(ann.peer, reader_goes);
    scene.expect_rest(resting_advice);
    let_go_on(ann.peer, !reader_goes);
    scene.pass(30ms);
    (reader_goes ? writer : reader).expect(reader_goes ? returns : "gives \"h\"", sharing_advice);
    const Run next{"C", "socket.read()", reads_once(scene.context(), ann.socket)};
    ann.peer.send("i");
    scene.settle();
    next.expect(returns, "A has gone, so the socket has no other reader.");
  }
}

STAGE_CHECK(3, RefusesASecondReaderOrWriter) {
  Scene scene;
  Connection ann{scene};
  fill_up(ann.peer);
  const std::string advice = "Two at once would mix their bytes up. Refuse the second.";
  const Run a{"A", "socket.read()", ann.socket.read(scene.context())};
  const Run b{"B", "socket.write_all()", ann.socket.write_all(scene.context(), "a long line")};
  scene.settle();
  for (int i = 0; i < 2; ++i) {  // A refusal must not clear the way for the next.
    const Run c{"C", "socket.read()", reads_once(scene.context(), ann.socket)};
    const Run d{"D", "socket.write_all()", writes_once(scene.context(), ann.socket)};
    scene.settle();
    c.expect("throws a std::logic_error", advice);
    d.expect("throws a std::logic_error", advice);
  }
  ann.peer.send("h");
  ann.peer.resume();
  scene.pass(30ms);
  a.expect("gives \"h\"", "The one who was refused must not disturb the first.");
  b.expect(returns, "The one who was refused must not disturb the first.");
}

STAGE_CHECK(3, RestsWhenNobodyWaits) {
  Scene scene;
  Connection ann{scene};
  ann.peer.room = 4;
  const Run a{"A", "socket.write_all()", ann.socket.write_all(scene.context(), "a long line")};
  scene.settle();
  scene.expect_rest(resting_advice);
  const Run b{"B", "socket.read()", ann.socket.read(scene.context())};
  ann.peer.send("h");
  scene.settle();
  ann.peer.send("and nobody reads this");
  ann.peer.close();
  scene.expect_rest(resting_advice);
}

STAGE_CHECK(3, LetsOthersRunDuringAFlood) {
  Scene scene{Narration::none};
  Connection ann{scene};
  check::tell("A reads again and again from a peer that always has more. B writes to it.");
  ann.peer.most_per_read = 8;
  ann.peer.room = 4;
  ann.peer.flood();
  const Run reader{"A", "reading", reads_a_flood(scene, ann.socket)};
  const Run writer{"B", "socket.write_all()",
                   ann.socket.write_all(scene.context(), "a longer line")};
  for (int i = 0; i < 200 && !writer.has_ended(); ++i) scene.pass(1ms);
  writer.expect(
      returns,
      "The loop does not say what a descriptor is ready for, so wake both the reader and\n"
      "the writer, and let each try.");
}

STAGE_CHECK(3, UnwatchesBeforeTheDescriptorGoes) {
  Scene scene;
  for (const bool closes : {true, false}) {
    std::optional<Connection> ann{std::in_place, scene};
    Run a{"A", "socket.read()", ann->socket.read(scene.context())};
    scene.settle();
    a.destroy();
    note(closes ? "socket.close()" : "socket.release(), and the caller closes it");
    if (closes) ann->socket.close();
    if (!closes) ann->socket.release().close();
    expect(scene.spy.watches().empty(),
           "The loop still watches that descriptor. Unwatch it first.");
    note("Bob connects, and gets the same number");
    Connection bob{scene, "Bob"};
    const Run b{"B", "socket.read()", bob.socket.read(scene.context())};
    note("Ann's AsyncSocket is destroyed");
    ann.reset();
    bob.peer.send("h");
    scene.settle();
    b.expect("gives \"h\"", "Ann's socket has unwatched a number that is no longer hers.");
  }
}

STAGE_CHECK(3, MayBeDestroyedByTheTaskThatItWakes) {
  Scene scene;
  std::optional<Connection> ann{std::in_place, scene};
  fill_up(ann->peer);
  Run writer{"B", "socket.write_all()", ann->socket.write_all(scene.context(), "a long line")};
  const Run reader{"A", "socket.read()", reads_and_hangs_up(scene.context(), ann, writer)};
  scene.settle();
  ann->peer.send("bye");
  scene.settle();
  reader.expect(returns);
}

STAGE_CHECK(3, AcceptsAClient) {
  Scene scene;
  AsyncSocket listener{scene.reactor, scene.kernel.listener()};
  const Run a{"A", "listener.accept()", listener.accept(scene.context())};
  scene.kernel.false_alarm_at_listener();
  scene.settle();
  a.expect(still_waits, "After EWOULDBLOCK, wait again.");
  scene.kernel.connect("Ann").reset();
  scene.settle();
  a.expect(still_waits, "ECONNABORTED is one client's trouble, and not the server's. Wait again.");
  const Peer& bob = scene.kernel.connect("Bob");
  scene.settle();
  a.expect("gives a descriptor");
  expect(a.item->descriptor.get() == bob.fd(), "That is not the descriptor that accept gave.");
  scene.kernel.fail_accepts(EINVAL);
  scene.kernel.connect("Cat");
  const Run b{"B", "listener.accept()", listener.accept(scene.context())};
  scene.settle();
  b.expect(throws_connection_error, "Waiting will not mend that error.");
}

STAGE_CHECK(3, LetsNoSecondCallSlipInAtAnyPoint) {
  at_every_point([](Scene& scene) {
    Connection ann{scene};
    AsyncSocket listener{scene.reactor, scene.kernel.listener()};
    fill_up(ann.peer);
    const Run a{"A", "socket.read()", ann.socket.read(scene.context())};
    const Run b{"B", "socket.write_all()", ann.socket.write_all(scene.context(), "a long line")};
    const Run c{"C", "listener.accept()", listener.accept(scene.context())};
    scene.settle();
    ann.peer.send("h");
    ann.peer.resume();
    scene.kernel.connect("Bob");
    std::list<Run> seconds;
    scene.interrupt("others make the same calls", [&] {
      seconds.emplace_back("D", "socket.read()", reads_once(scene.context(), ann.socket));
      seconds.emplace_back("E", "socket.write_all()", writes_once(scene.context(), ann.socket));
      seconds.emplace_back("F", "listener.accept()", accepts_once(scene.context(), listener));
    });
    scene.pass(30ms);
    const std::string advice =
        "Until the first call has ended, refuse a second, even one that would not have to wait.";
    expect(ann.peer.received().starts_with("a long line"),
           "Ann has received " + excerpt(ann.peer.received()) + ".\n" + advice);
    a.expect("gives \"h\"", advice);
    b.expect(returns, advice);
    c.expect("gives a descriptor", advice);
  });
}

STAGE_CHECK(3, PausesWhenItIsOutOfDescriptors) {
  for (const int error : {EMFILE, ENFILE}) expect_a_pause_after(error);
}

STAGE_CHECK(3, LeavesNothingWhenAServerIsDestroyedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    Run server{"the server", "an echo for one client",
               echo_for_one(scene, scene.context(), scene.kernel.listener())};
    send_a_slow_client(scene.kernel);
    scene.interrupt("the server is to be destroyed", [&] { server.destroy(); });
    scene.pass(2s);
  });
}

STAGE_CHALLENGE(3, OutlivesTheErrorsOfAcceptThatPass) {
  std::vector<int> errors{EINTR,     EPROTO,       ENETDOWN,   ENOPROTOOPT,
                          EHOSTDOWN, EHOSTUNREACH, EOPNOTSUPP, ENETUNREACH};
#ifdef ENONET
  errors.push_back(ENONET);
#endif
  for (const int error : errors) {
    Scene scene;
    AsyncSocket listener{scene.reactor, scene.kernel.listener()};
    scene.kernel.fail_accepts(error, 1);
    scene.kernel.connect("Ann");
    const Run a{"A", "listener.accept()", listener.accept(scene.context())};
    scene.pass(1010ms);
    a.expect("gives a descriptor", "That is one client's trouble, or a signal's. Wait again.");
  }
  for (const int error : {ENOBUFS, ENOMEM}) expect_a_pause_after(error);
}

}  // namespace unblock_checks
