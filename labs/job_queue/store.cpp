// The same two tables in either database. The unique job_id is what makes a repeat harmless.
#include "store.hpp"

#include "history/whole_search.hpp"
#include "json/json.hpp"

// The lock is for workers that start together. A table of someone else's is refused.
constexpr const char* make_tables = R"(DO $$ BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('unblock history'));
  IF to_regclass('searches') IS NULL THEN
    CREATE TABLE searches (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, topic text NOT NULL,
                           searched_at timestamptz NOT NULL, job_id text UNIQUE);
    CREATE TABLE articles (search_id bigint NOT NULL REFERENCES searches, source text NOT NULL,
                           "position" integer NOT NULL, title text NOT NULL, url text, published text);
    CREATE INDEX ON articles (search_id);
    COMMENT ON TABLE searches IS 'unblock history, format 1';
  ELSIF obj_description('searches'::regclass) IS DISTINCT FROM 'unblock history, format 1' THEN
    RAISE 'the table "searches" is not a history of format 1';
  END IF;
END $$)";

// One statement is one transaction, and one round trip.
constexpr const char* insert_search = R"(
  WITH search AS (
    INSERT INTO searches (topic, searched_at, job_id) VALUES ($1, now(), $2)
    ON CONFLICT (job_id) DO NOTHING RETURNING id),
  its_articles AS (
    INSERT INTO articles SELECT search.id, article.* FROM search, json_to_recordset($3)
    AS article (source text, "position" integer, title text, url text, published text))
  SELECT id FROM search)";

// PostgreSQL's text cannot hold a NUL, and a JSON feed's can.
static json::Value storable(std::optional<std::string> text) {
  if (!text) return {};
  std::erase(*text, '\0');
  return *text;
}

static Postgres::Parameters parameters_for(const Job& job, const Answer& answer) {
  json::Value rows = json::array();
  for (const auto& [source, articles] : answer.sources) {
    int position = 0;
    for (const auto& [title, url, published] : articles) {
      rows.append(json::object({{"source", storable(source)},
                                {"position", position++},
                                {"title", storable(title)},
                                {"url", storable(url)},
                                {"published", storable(published)}}));
    }
  }
  return {job.topic, job.id, dump(rows)};
}

// These classes of SQLSTATE blame the data: a bad value, a broken constraint, or too great a size.
static bool will_never_pass(const PostgresError& error) {
  return error.code.starts_with("22") || error.code.starts_with("23") ||
         error.code.starts_with("54");
}

Task<> Store::open(Context context) {
  if (url_.empty() || postgres_) co_return;
  try {
    Postgres postgres;
    co_await postgres.connect(context, url_);
    co_await postgres.query(context, make_tables);
    postgres_.emplace(std::move(postgres));
  } catch (const PostgresError& error) {
    throw history::Error{error.what()};
  }
}

Task<bool> Store::record(Context context, const Job& job, const Answer& answer) {
  if (url_.empty()) {
    // On a helper thread, so that heartbeats go on while SQLite waits for its disk or a lock.
    co_return co_await run_blocking(context, [&] {
      return history::record_search(settings_, job.topic, job.id, answer.sources);
    });
  }
  co_await open(context);
  co_await sleep_for(context, settings_.delay * answer.sources.size());
  try {
    const Postgres::Result added =
        co_await postgres_->query(context, insert_search, parameters_for(job, answer));
    co_return PQntuples(added.get()) == 1;
  } catch (const PostgresError& error) {
    if (will_never_pass(error)) {
      throw std::invalid_argument{std::string{"the history cannot store it: "} + error.what()};
    }
    postgres_.reset();
    throw history::Error{error.what()};
  }
}
