// What the system under test cannot do. A test that needs one of these takes it as its options, and is skipped with the reason.
const NAMES = { linux: "linux", darwin: "macos", win32: "windows" };

/** `wine` is the Windows build under Wine, with the tests and their mocks on Linux. */
export const SYSTEM = process.env.TOOLDESK_TEST_SYSTEM ?? NAMES[process.platform];
export const IS_WINDOWS_BUILD = SYSTEM === "windows" || SYSTEM === "wine";

const skipOn = (systems, reason) => ({ skip: systems.includes(SYSTEM) && reason });

export const needs = {
  linux: (what) => skipOn(["macos", "windows", "wine"], `needs Linux's ${what}`),
  unix: (what) => skipOn(["windows", "wine"], `needs Unix's ${what}`),
  linuxTools: (names) => skipOn(["macos", "windows"], `needs Linux's build of ${names}`),
  shell: skipOn(["windows"], "needs a POSIX shell"),
  keyringControl: skipOn(["macos", "windows", "wine"], "needs a keyring that the test can list, lock or stop"),
  signals: skipOn(["windows"], "Node cannot send Ctrl-C on Windows"),
  programs: skipOn(["wine"], "Wine cannot pipe to a Linux program, such as this Node"),
  credentialRaces: skipOn(["wine"], "doctor crashes under Wine 8 while other processes write credentials"),
  certificateChains: skipOn(["wine"], "Wine 8 refuses the call that checks a chain of certificates"),
};
