# The packages that ./workshop would install for the six lessons, and a user who is not root.
# Untried. Debian 12's sanitizer fails where a host has 32 bits of address randomisation, and is slow on Arm.
FROM debian:13
COPY packages.txt /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends git sudo \
      $(awk '($1 == "course" || $1 == "debugger") && $2 != "-" { print $2 }' /tmp/packages.txt) \
 && useradd --create-home --shell /bin/bash learner \
 && echo 'learner ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/learner
ENV LANG=C.UTF-8
