# shellcheck shell=bash
# Sourced by the scripts that run tests: runs each kind in turn, and adds up their totals.

log=$(mktemp)
trap 'rm -f "$log"' EXIT
status=0

# The Rust tests that are marked as ignored are those that need the public test data.
with_data=
if [ -n "${TOOLDESK_TEST_DATA:-}" ]; then
  with_data=--include-ignored
  # Cargo runs each test in its own crate's folder, where a relative path would miss.
  TOOLDESK_TEST_DATA=$(cd "$TOOLDESK_TEST_DATA" && pwd)
fi

run_tests() {
  NO_COLOR=1 "$@" 2>&1 | tee -a "$log" || status=1
}

# rust_tests CARGO_OPTION... -- [FILTER]
rust_tests() {
  run_tests cargo test --locked --workspace --no-fail-fast --quiet "$@" --color never $with_data
}

node_tests() {
  run_tests node --test --test-reporter=spec --test-concurrency=2 "$@"
}

# finish_tests [WORD]: prints the totals and exits. Where a word chose the tests, the runners count the rest as skipped.
finish_tests() {
  echo
  word=${1:-} awk '
    /^test result:/ { passed += $4; failed += $6; skipped += $8 }
    $1 == "Tests" && $2 ~ /^[0-9]+$/ {
      for (i = 2; i < NF; i++) {
        if ($(i + 1) == "passed") passed += $i
        if ($(i + 1) == "failed") failed += $i
        if ($(i + 1) == "skipped" || $(i + 1) == "todo") skipped += $i
      }
    }
    $1 == "ℹ" && $2 == "pass" { passed += $3 }
    $1 == "ℹ" && ($2 == "fail" || $2 == "cancelled") { failed += $3 }
    $1 == "ℹ" && ($2 == "skipped" || $2 == "todo") { skipped += $3 }
    END {
      if (ENVIRON["word"] == "") printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
      else if (passed + failed) printf "%d passed, %d failed\n", passed, failed
      else printf "No test ran that has \"%s\" in its name or path.\n", ENVIRON["word"]
      exit passed + failed == 0
    }
  ' "$log" || status=1
  exit "$status"
}
