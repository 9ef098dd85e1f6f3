# The only way in which the scripts send a signal. The shell reaps a job as soon as it ends, and its
# id may then become a stranger's, so the shell is asked first.

# is_own_job ID: a background job of this shell's that has not ended.
is_own_job() {
  local job
  for job in $(jobs -pr) $(jobs -ps); do
    if [ "$job" = "$1" ] && [ "$job" -ge 2 ]; then return 0; fi
  done
  return 1
}

# signal_job SIGNAL ID: with a minus before ID, the job's whole process group.
signal_job() {
  if is_own_job "${2#-}"; then kill -s "$1" -- "$2" 2>/dev/null || true; fi
}
