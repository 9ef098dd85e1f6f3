# Throwaway PostgreSQL, PgBouncer and RabbitMQ: in a temporary folder, on free loopback ports.

services=
service_jobs=()

free_port() {
  "$bin/unblock" newsroom -- echo "{port}"
}

# in_background NAME COMMAND...: in a process group of its own, so that Ctrl-C leaves the order of
# stopping to us. As root, the command is run as nobody, since PostgreSQL refuses root.
in_background() {
  set -m
  (
    cd "$services" || exit
    export HOME=$services
    if [ "$(id -u)" -eq 0 ]; then
      exec setpriv --reuid=nobody --regid=nogroup --clear-groups "${@:2}"
    fi
    exec "${@:2}"
  ) </dev/null >>"$services/$1.log" 2>&1 &
  set +m
}

# start_service NAME READY-PATTERN SIGNAL COMMAND...: SIGNAL is what stops it.
start_service() {
  local tries
  in_background "$1" "${@:4}"
  service_jobs=("$3:$!" ${service_jobs[@]+"${service_jobs[@]}"})
  for ((tries = 0; tries < 1200; ++tries)); do
    if [ -z "$2" ] || grep -qs "$2" "$services/$1.log"; then return 0; fi
    is_own_job $! || break
    sleep 0.1
  done
  echo "workshop: $1 did not start:" >&2
  tail -n 20 "$services/$1.log" >&2
  exit 1
}

start_postgres() {
  PATH=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1):$PATH
  postgres_port=$(free_port)
  echo "$password" >"$services/password"
  # shellcheck disable=SC2016 # The inner shell expands these.
  start_service postgres 'ready to accept connections' QUIT env LC_ALL=C sh -ec '
    initdb --no-sync -D data -U unblock --pwfile password --auth scram-sha-256 -E UTF8
    exec postgres -D data -h 127.0.0.1 -p "$0" -k ""' "$postgres_port"
  export DATABASE_URL=postgresql://unblock:$password@127.0.0.1:$postgres_port/postgres
}

start_pgbouncer() {
  local port secret
  port=$(free_port)
  # The server's hash of the password. Given the plain one, PgBouncer would hash it for each login,
  # which takes longer than the fork that it saves.
  secret=$(PGPASSWORD=$password psql -XAt "postgresql://unblock@127.0.0.1:$postgres_port/postgres" \
    -c "SELECT rolpassword FROM pg_authid WHERE rolname = 'unblock'")
  echo "\"unblock\" \"$secret\"" >"$services/users"
  cat >"$services/pgbouncer.ini" <<TEXT
[databases]
* = host=127.0.0.1 port=$postgres_port
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $port
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 4
log_connections = 0
log_disconnections = 0
TEXT
  start_service pgbouncer 'process up' KILL env PATH="$PATH:/usr/sbin" pgbouncer pgbouncer.ini
  export POOLER_URL=postgresql://unblock:$password@127.0.0.1:$port/postgres
}

# keep_broker PROGRAM: starts it again whenever it is killed. The job queue's tests do not own the
# broker, so they write a signal's name to a pipe, and this sends it.
keep_broker() {
  local broker name
  mkfifo rabbitmq.signals
  while :; do
    # It holds the pipe open, so the reading ends when it does. A read with a time limit can lose a word.
    "$1" 3>rabbitmq.signals &
    broker=$!
    while read -r name; do signal_job "$name" "$broker"; done <rabbitmq.signals
    wait "$broker"
    [ $? -eq 137 ] || return
  done
}

# Erlang listens on every address unless it is told otherwise in each of these ways, -sname included.
start_rabbitmq() {
  local port mapper_port server
  server=$(command -v rabbitmq-server || true)
  case $server in
    # The system's command is a wrapper, which would switch to the system's own broker's user.
    '' | /usr/sbin/* | /usr/bin/* | /sbin/* | /bin/*) server=/usr/lib/rabbitmq/bin/rabbitmq-server ;;
  esac
  port=$(free_port)
  mapper_port=$(free_port)
  printf '%s\n' "listeners.tcp.1 = 127.0.0.1:$port" "default_user = unblock" \
    "default_pass = $password" >"$services/rabbitmq.conf"
  start_service epmd '' KILL epmd -address 127.0.0.1 -port "$mapper_port"
  export AMQP_PID_FILE=$services/rabbitmq.pid
  # shellcheck disable=SC2016 # The inner shell expands it.
  start_service rabbitmq 'Server startup complete' KILL env \
    ERL_EPMD_ADDRESS=127.0.0.1 ERL_EPMD_PORT="$mapper_port" RABBITMQ_DIST_PORT="$(free_port)" \
    RABBITMQ_NODENAME=unblock@localhost RABBITMQ_PID_FILE="$AMQP_PID_FILE" RABBITMQ_LOGS=- \
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS='-sname unblock@localhost -start_epmd false +sbwt none
      +sbwtdcpu none +sbwtdio none -kernel inet_dist_use_interface {127,0,0,1}' \
    RABBITMQ_CONF_ENV_FILE=/dev/null RABBITMQ_CONFIG_FILE="$services/rabbitmq.conf" \
    RABBITMQ_ADVANCED_CONFIG_FILE="$services/none" RABBITMQ_ENABLED_PLUGINS_FILE="$services/plugins" \
    RABBITMQ_MNESIA_BASE="$services/rabbitmq" RABBITMQ_LOG_BASE="$services" RUNNING_UNDER_SYSTEMD=1 \
    bash -c "$(declare -f is_own_job signal_job keep_broker)"'; keep_broker "$0"' "$server"
  export AMQP_URL=amqp://unblock:$password@127.0.0.1:$port
}

stop_services() {
  local job
  for job in ${service_jobs[@]+"${service_jobs[@]}"}; do
    signal_job "${job%:*}" "-${job#*:}"
    wait "${job#*:}" || true
  done 2>/dev/null
  rm -rf "$services"
}

# start_services NAME...: they last until this script ends, however it does.
start_services() {
  local name password postgres_port wanted=" $* "
  for name in "$@"; do
    case $name in
      postgres | rabbitmq) ;;
      pgbouncer) wanted="$wanted postgres " ;;
      *) refuse "the services are postgres, pgbouncer and rabbitmq, and -- comes before the command" ;;
    esac
  done
  need_packages "$wanted"
  services=$(mktemp -d /tmp/unblock-services.XXXXXX)
  at_exit stop_services
  [ "$(id -u)" -ne 0 ] || chown nobody "$services"
  password=$(od -An -N12 -tx1 /dev/urandom | tr -d ' \n')
  # Tests and benchmarks use DATABASE_URL only beside this, and so never touch a database of yours.
  export UNBLOCK_SERVICES=$services
  unset DATABASE_URL POOLER_URL AMQP_URL
  for name in postgres pgbouncer rabbitmq; do
    case $wanted in *" $name "*) "start_$name" ;; esac
  done
}

# services_for NAME: starts those that a lab or a benchmark of that name needs, if it needs any.
services_for() {
  local wanted
  case $1 in
    job_queue) wanted=(postgres rabbitmq) ;;
    pipelining) wanted=(pgbouncer) ;;
    *) return 0 ;;
  esac
  [ -z "${UNBLOCK_SERVICES:-}" ] || return 0
  build unblock
  echo "Starting ${wanted[*]} ..." >&2
  start_services "${wanted[@]}"
}

command_with() {
  local wanted=() command_job
  while [ $# -gt 0 ] && [ "$1" != -- ]; do wanted+=("$1") && shift; done
  if [ ${#wanted[@]} -eq 0 ] || [ $# -lt 2 ]; then
    refuse "name services and a command, as in: ./workshop with postgres -- env"
  fi
  shift
  build unblock
  start_services "${wanted[@]}"
  # In the background, since bash would put off a signal until a foreground command had ended.
  (trap - INT QUIT && exec "$@") <&0 &
  command_job=$!
  trap 'signal_job TERM "$command_job"' TERM HUP
  trap : INT # The terminal sends it to the command too.
  until wait "$command_job"; do
    local status=$?
    is_own_job "$command_job" || return "$status"
  done
}
