// A team member's machine: a sandbox whose working folder has a clone of the team's repository.
import assert from "node:assert/strict";
import { sandbox } from "./sandbox.js";

export async function teamMember(name, file) {
  const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: `${name}@example.com` };
  const committer = { GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: author.GIT_AUTHOR_EMAIL };
  const box = await sandbox({ env: { ...author, ...committer, GIT_CONFIG_NOSYSTEM: "1" } });
  const path = box.path(`clone/${file}`);
  const tryGit = (...args) => box.exec("git", ["-C", box.path("clone"), ...args]);

  async function git(...args) {
    const { code, stdout, output } = await tryGit(...args);
    assert.equal(code, 0, `git ${args.join(" ")}:\n${output}`);
    return stdout;
  }

  return {
    box,
    path,
    git,
    tryGit,
    async clone(origin) {
      assert.equal((await box.exec("git", ["clone", origin, "clone"])).code, 0);
    },
    read: () => box.read(path),
    /** As an editor would, in place. */
    edit(before, after) {
      const text = box.read(path);
      assert.notEqual(text.replace(before, after), text, `The file has no ${before}`);
      box.write(path, text.replace(before, after));
    },
    /** The lines that differ from the last commit, each after its sign. */
    diff: async () => (await git("diff", "--unified=0")).split("\n").filter((line) => /^[+-](?!\+\+|--)/.test(line)),
  };
}
