// lab_jobs from outside, against a real RabbitMQ and a real PostgreSQL.
#include "history/database.hpp"
#include "history/reader.hpp"
#include "job_queue/rig.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

namespace {

using testing::HasSubstr;
using testing::Not;

struct Jobs : testing::Test {
  void SetUp() override {
    if (!has_throwaway_services()) GTEST_SKIP() << "it needs ./workshop with postgres rabbitmq";
    file = queue.emplace().folder.path() / "history.db";
  }

  void publish(const std::vector<std::string>& messages) {
    Reactor reactor;
    Broker broker{reactor, open_connection(queue->settings, false)};
    for (const std::string& message : messages) broker.publish(queue->settings.queue, message);
    run_task(reactor, broker.confirmed({reactor}));
  }

  // Takes the first message from the dead queue.
  void expect_dead(const std::string& body, const std::string& reason) {
    const AmqpConnection reader = open_connection(queue->settings, false);
    const auto got =
        amqp_basic_get(reader.get(), the_channel, bytes_of(queue->settings.dead_queue()), 1);
    ASSERT_EQ(got.reply.id, AMQP_BASIC_GET_OK_METHOD);
    amqp_message_t message{};
    amqp_read_message(reader.get(), the_channel, &message, 0);
    EXPECT_EQ(text_of(message.body), body);
    EXPECT_THAT(text_of(message.properties.headers.entries[0].value.value.bytes),
                HasSubstr(reason));
    amqp_destroy_message(&message);
  }

  AmqpConnection delete_queue() {
    AmqpConnection connection = open_connection(queue->settings, false);
    amqp_queue_delete(connection.get(), the_channel, bytes_of(queue->settings.queue), 0, 0);
    return connection;
  }

  void remake_queue(bool is_durable, amqp_table_t arguments) {
    ASSERT_NE(amqp_queue_declare(delete_queue().get(), the_channel, bytes_of(queue->settings.queue),
                                 0, is_durable ? 1 : 0, 0, 0, arguments),
              nullptr);
  }

  std::optional<ThrowawayQueue> queue;
  std::string file;
};
using Pitfall = Jobs;

TEST_F(Jobs, WaitInTheQueueAndAreRecordedInAFileThatTheStepsShare) {
  run_built("step06_reactor", {"--slow=0", "--history", file});
  queue->submit(3);
  EXPECT_EQ(queue->queued(), 3);
  queue->start_worker({"--history", file, "--slow=0"});
  queue->wait_for(": recorded", 3);
  EXPECT_EQ(queue->stop_worker(SIGTERM), 0);
  EXPECT_EQ(queue->queued(), 0);
  const auto searches = history::read_history(file);
  ASSERT_EQ(searches.size(), 4);
  EXPECT_EQ(searches[3].topic, "topic 2");
  EXPECT_EQ(searches[3].sources.size(), 8);
  EXPECT_TRUE(searches[3].job_id);
}

TEST_F(Jobs, OneThatIsDeliveredTwiceIsRecordedOnceInEitherDatabase) {
  const rig::Server agency{rig::ok(
      R"({"version":"https://jsonfeed.org/version/1.1","items":[{"title":"It's \u0000\"odd\""}]})")};
  const std::string job = R"({"job":"search","arguments":{"topic":"'); DROP"},"id":"same"})";
  const std::string database = fresh_database();
  for (const std::string& history : {file, database}) {
    publish({job, job});
    queue->start_worker({"--history", history, "--source", agency.url("/?q=%s")});
    queue->wait_for("had already recorded same", history == file ? 1 : 2);
    EXPECT_EQ(queue->stop_worker(SIGTERM), 0);
  }
  EXPECT_EQ(history::read_history(file).size(), 1);
  EXPECT_EQ(sql_value(database, "SELECT string_agg(topic || title, '+') FROM searches, articles"),
            "'); DROPIt's \"odd\"");
}

TEST_F(Jobs, AHopelessMessageGoesToTheDeadQueueWithItsReason) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "not a JSON object"},
      {R"({"job":"dance"})", "not \"search\""},
      {R"({"job":"search","id":7})", "no id"},
      {R"({"job":"search","id":"a","arguments":[]})", "no topic"},
      {R"({"job":"search","id":"a","arguments":{"topic":"\u0000"}})", "NUL"},
      {std::string(300'000, '['), "over 16 KiB"}};
  for (const auto& each : cases) publish({each.first});
  queue->submit(1);
  queue->start_worker({"--history", file, "--slow=0"});
  queue->wait_for(": recorded");

  for (const auto& [body, reason] : cases) expect_dead(body, reason);
}

TEST_F(Jobs, OneThatTheDatabaseCanNeverStoreIsSetAsideAndTheNextIsRecorded) {
  const std::string database = fresh_database("ENCODING LATIN1 TEMPLATE template0");
  const std::string job = R"({"job":"search","id":"a","arguments":{"topic":"\u8336"}})";
  publish({job});
  queue->submit(1);
  queue->start_worker({"--history", database, "--slow=0"});
  queue->wait_for(": recorded");
  expect_dead(job, "LATIN1");
}

TEST_F(Jobs, OneOutlastsItsQueuesDeliveryLimitWhileTheHistoryIsAway) {
  std::array<amqp_table_entry_t, 2> arguments{
      {{amqp_cstring_bytes("x-queue-type"), {AMQP_FIELD_KIND_UTF8, {}}},
       {amqp_cstring_bytes("x-delivery-limit"), {AMQP_FIELD_KIND_I32, {}}}}};
  arguments[0].value.value.bytes = amqp_cstring_bytes("quorum");
  arguments[1].value.value.i32 = 2;
  remake_queue(true, {2, arguments.data()});
  const std::string database = fresh_database();
  queue->start_worker({"--history", database, "--slow=0"});
  queue->wait_for("waiting for jobs");
  sql_value(database, "ALTER TABLE articles RENAME TO away");
  queue->submit(1);
  queue->wait_for("trying again in 800 ms");  // The fourth failure.
  sql_value(database, "ALTER TABLE away RENAME TO articles");
  queue->wait_for(": recorded");
}

TEST_F(Jobs, AQueueThatMayVanishWithItsJobsIsRefused) {
  remake_queue(false, amqp_empty_table);
  EXPECT_THAT(process::run(queue->command("submit", {"tea"})).err, HasSubstr("durable"));
}

TEST_F(Jobs, AWorkerWhoseQueueIsDeletedMakesItAgain) {
  queue->start_worker({"--history", file, "--slow=0"});
  queue->wait_for("waiting for jobs");
  delete_queue();
  queue->wait_for("the queue has been deleted");
  queue->submit(1);
  queue->wait_for(": recorded");
}

TEST_F(Jobs, HeartbeatsGoOnDuringALongJob) {
  queue->submit(1);
  queue->start_worker({"--history", file, "--heartbeat=1", "--slow=8", "--history-delay=300"});
  queue->wait_for(": recorded");
  EXPECT_EQ(queue->stop_worker(SIGTERM), 0);
  EXPECT_THAT(queue->log(), Not(HasSubstr("trying again")));
}

TEST_F(Jobs, ASilentBrokerIsNoticedAndReconnectedTo) {
  queue->start_worker({"--history", file, "--heartbeat=1", "--slow=0"});
  queue->wait_for("waiting for jobs");
  {
    ThrowawayQueue::signal_broker("STOP");
    const AtExit wake{[] { ThrowawayQueue::signal_broker("CONT"); }};
    queue->wait_for("heartbeat");
  }
  queue->submit(1);
  queue->wait_for(": recorded");
}

TEST_F(Jobs, AtMaxAgeTheWorkerFinishesItsJobAndRestartsAsTheSameProcess) {
  queue->submit(3);
  queue->start_worker({"--history", file, "--max-age=0.3", "--slow=1.5"});
  queue->wait_for(std::to_string(queue->workers[0].id()) + ": waiting for jobs", 3);
  queue->wait_for(": recorded", 3);
  EXPECT_THAT(queue->log(), Not(HasSubstr("had already")));
}

TEST_F(Jobs, SigtermEndsItCleanlyAtAnyMomentOfARestart) {
  process::Command restless = queue->command("work", {"--history", file, "--max-age=0.001"});
  restless.words.insert(restless.words.begin(), {"sh", "-c", R"(exec "$@" 2>&1)", "sh"});
  restless.time_limit = std::chrono::seconds{20};
  for (int delay = 0; delay < 30; ++delay) {
    process::Child worker{restless};
    ASSERT_THAT(worker.read_line().value(), HasSubstr("waiting for jobs"));
    std::this_thread::sleep_for(std::chrono::milliseconds{delay});
    worker.signal(SIGTERM);
    ASSERT_EQ(worker.finish().status, 0) << delay;
  }
}

TEST_F(Jobs, ALockedHistoryDoesNotEndARestart) {
  queue->start_worker({"--history", file, "--max-age=0.05", "--slow=0"});
  queue->wait_for("waiting for jobs");
  history::Database lock{file, false};
  lock.transaction([&] {
    queue->wait_for("waiting for jobs", rig::count_of("waiting for jobs", queue->log()) + 2);
  });
  queue->submit(1);
  queue->wait_for(": recorded");
}

TEST_F(Jobs, ALostDatabaseLosesNoJob) {
  const std::string database = fresh_database();
  queue->start_worker({"--history", database, "--slow=0"});
  queue->wait_for("waiting for jobs");
  sql_value(database,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()");
  queue->submit(1);
  queue->wait_for(": recorded");
  EXPECT_THAT(queue->log(), HasSubstr("the history: "));
}

TEST_F(Jobs, AWrongUrlOrPasswordGetsAClearErrorWithoutThePasswordAndLosesNothing) {
  queue->submit(1);
  const rig::RefusingPort dead;
  const std::string nowhere = "://me:s3cret@127.0.0.1:" + std::to_string(dead.port());
  const auto with_wrong_password = [](std::string url) {
    const std::size_t colon = url.find(':', url.find("//"));
    return url.replace(colon, url.find('@') - colon, ":s3cret");
  };
  const std::string foreign = fresh_database();
  sql_value(foreign, "CREATE TABLE searches (mine text)");
  for (const auto& [option, url, status, cause] :
       std::vector<std::tuple<std::string, std::string, int, std::string>>{
           {"--broker", "amqp" + nowhere, 1, "cannot connect"},
           {"--broker", with_wrong_password(throwaway("AMQP_URL")), 1, "ACCESS_REFUSED"},
           {"--broker", "http" + nowhere, 2, "amqp://"},
           {"--broker", "amqp://me:a@s3cret@127.0.0.1", 2, "percent-encode"},
           {"--history", "postgresql" + nowhere, 1, "refused"},
           {"--history", with_wrong_password(throwaway("DATABASE_URL")), 1,
            "authentication failed"},
           {"--history", "postgresql://me:s3cret%zz@127.0.0.1", 2, "stray %"},
           {"--history", "postgresql://me:s3cret/x@127.0.0.1", 2, "percent-encode"},
           {"--history", "mysql" + nowhere, 2, "postgresql://"},
           {"--history", foreign, 1, "not a history"},
           {"--misspelt", "amqp" + nowhere, 2, "--misspelt"}}) {
    const auto outcome = process::run(queue->command("work", {"--history", file, option, url}));
    EXPECT_EQ(outcome.status, status) << cause;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(cause), Not(HasSubstr("s3cret"))));
  }
  const auto unsent = process::run(queue->command("submit", {"--broker", "amqp" + nowhere, "tea"}));
  EXPECT_EQ(unsent.status, 1);
  EXPECT_EQ(unsent.out, "");
  EXPECT_EQ(queue->queued(), 1);
}

// The other tests show that a good one is used, and that --broker comes before it.
TEST(AmqpUrl, OneThatIsEmptyOrWrongIsRefusedWithoutBeingQuoted) {
  for (const std::string url : {"", "http://me:s3cret@127.0.0.1"}) {
    const auto outcome =
        process::run({{programs / "lab_jobs", "submit", "tea"}, {"AMQP_URL=" + url}});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("AMQP_URL"), Not(HasSubstr("s3cret"))));
  }
}

TEST_F(Pitfall, AJobThatIsAcknowledgedFirstIsLostWithItsWorker) {
  EXPECT_THAT(run_pitfall("acknowledged_early").out,
              testing::ContainsRegex("last: .* back .*first: .* lost"));
}

TEST_F(Jobs, AThousandAreRecordedOnceAndWholeThoughWorkersAndTheBrokerAreKilled) {
  const process::Outcome outcome = run_built("demo_survival");
  EXPECT_THAT(outcome.out, HasSubstr("1000 searches, on 1000 topics, and 1000 of them are whole"))
      << outcome.err;
}

}  // namespace
