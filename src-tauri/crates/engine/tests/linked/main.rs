//! Linked files, with a real vault, a real file and real git.

mod branches;
mod consent;
mod linking;
mod saving;
mod trials;

use std::{
    fs,
    path::PathBuf,
    process::Command,
    sync::Mutex,
    time::{Duration, SystemTime},
};

use tooldesk_core::{
    Message, Result,
    linked::WaitingKind,
    model::{SecretKind, SecretOwner, SecretSlot, Tool, Toolset, ToolsetId},
};
use tooldesk_engine::{
    Answer, BoxFuture, Desk, Job, Notice, Question, User,
    editing::{SecretEdit, ToolSave},
    linked::LinkedFile,
};
use tooldesk_vault::{HasVault, StoredTool};

const SHOP: &str = "\
# The shop's tools.
tooldesk: 1
name: shop
platform: http
base_url: https://api.example.com/v1
auth: {type: bearer}
environments:
  - {name: staging, origin: 'https://staging.example.com'}
tools:
  # Read only.
  - name: find
    description: Finds an order
    url: /orders
    http: {method: GET}
  - name: refund
    description: Refunds an order
    url: /refunds
    permission: needs_approval
";

/// Says yes, and remembers to what.
#[derive(Default)]
struct Agreeing(Mutex<Vec<Message>>);

impl User for Agreeing {
    fn ask(&self, question: Question) -> BoxFuture<'_, Answer> {
        if let Question::Confirm { message } = question {
            self.0.lock().unwrap().push(message);
        }
        Box::pin(async { Answer::Accept { content: None } })
    }

    fn notify(&self, _notice: Notice) {}
}

struct Bench {
    desk: Desk,
    id: ToolsetId,
    path: PathBuf,
    root: tempfile::TempDir,
}

impl Bench {
    async fn new(text: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("repo/shop.yaml");
        fs::create_dir(path.parent().unwrap()).unwrap();
        let desk = Desk::new(Some(root.path().join("vault")), Some("a test passphrase".into()));
        let mut bench = Self { desk, id: ToolsetId(0), path, root };
        bench.write(text);
        bench.id = bench.desk.link(&Job::unattended(), &bench.path, None).await.unwrap().toolset;
        bench
    }

    /// As an editor did a while ago, so that nothing waits for the file to be still.
    fn write(&self, text: &str) {
        fs::write(&self.path, text).unwrap();
        self.age();
    }

    fn age(&self) {
        let earlier = SystemTime::now() - Duration::from_secs(10);
        fs::File::options().write(true).open(&self.path).unwrap().set_modified(earlier).unwrap();
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn replace(&self, from: &str, to: &str) {
        assert!(self.text().contains(from), "{from} is not in\n{}", self.text());
        self.write(&self.text().replace(from, to));
    }

    fn git(&self, line: &str) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(line.split(' '));
        git.env("GIT_CONFIG_GLOBAL", self.root.path().join("none")).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
        // Git for Windows would change the line ends.
        git.env("GIT_CONFIG_NOSYSTEM", "1");
        let output = git.current_dir(self.path.parent().unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// Commits the file to `main`, and what `change` makes of it to `other`. The vault has seen only `main`.
    fn branch(&self, change: impl FnOnce(String) -> String) {
        ["init -q -b main", "add .", "commit -qm one", "checkout -qb other"]
            .into_iter()
            .for_each(|line| self.git(line));
        self.write(&change(self.text()));
        self.git("commit -qam two");
        self.checkout("main");
    }

    fn checkout(&self, branch: &str) -> LinkedFile {
        self.git(&format!("checkout -q {branch}"));
        self.age();
        self.file()
    }

    fn file(&self) -> LinkedFile {
        self.desk.linked_file(self.id).unwrap().unwrap()
    }

    fn waiting(&self) -> Vec<WaitingKind> {
        self.file().waiting.iter().map(|change| change.kind).collect()
    }

    fn accept_all(&self) {
        let keys = Vec::from_iter(self.file().waiting.into_iter().map(|change| change.key));
        assert_eq!(self.desk.accept_file_changes(self.id, &keys).unwrap().waiting, []);
    }

    fn settings(&self) -> Toolset {
        self.desk.source(self.id).unwrap().toolset().clone()
    }

    fn names(&self) -> Vec<String> {
        self.desk.source(self.id).unwrap().tools().unwrap().into_iter().map(|open| open.entry.tool.name).collect()
    }

    fn tool(&self, name: &str) -> StoredTool {
        let id = self.desk.source(self.id).unwrap().tool(name).unwrap().id.unwrap();
        self.desk.vault().unwrap().tool(id).unwrap()
    }

    fn save(&self, name: &str, change: impl FnOnce(&mut Tool)) -> Result<()> {
        let StoredTool { id, version, mut entry, .. } = self.tool(name);
        change(&mut entry.tool);
        let save =
            ToolSave { toolset: self.id, id: Some(id), version: Some(version), tool: entry.tool, secrets: Vec::new() };
        self.desk.save_tool(save).map(drop)
    }

    fn save_settings(&self, change: impl FnOnce(&mut Toolset)) {
        let mut settings = self.settings();
        change(&mut settings);
        self.desk.save_toolset(self.id, None, settings, Vec::new()).unwrap();
    }

    fn set_secret(&self, owner: SecretOwner, kind: SecretKind, value: &str) {
        let edit = SecretEdit { owner: Some(owner), kind, value: Some(value.into()) };
        self.desk.change_secrets(self.id, vec![edit]).unwrap();
    }

    fn set_key(&self) {
        self.set_secret(SecretOwner::Toolset, SecretKind::Credential, "canary-of-the-toolset");
    }

    fn secret(&self, owner: SecretOwner, kind: SecretKind) -> Option<String> {
        let secret = self.desk.vault().unwrap().read_secret(self.id, &SecretSlot { owner, kind }).unwrap();
        secret.map(|secret| secret.expose().to_owned())
    }
}
