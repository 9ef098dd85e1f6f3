#!/bin/sh
# $CHROMIUM, or else the installed one, kept off the network, for a program that starts its own browser.
exec "${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome)}" \
  --disable-quic --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' "$@"
