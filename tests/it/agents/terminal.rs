//! planc in a terminal that `script` makes.

use std::io::Write;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::Sandbox;
use crate::synth::project;

const RUN: &str = "planc run tasks.md --timeout 30s --max-attempts 1 --agent-command";

fn planned(check: &str) -> Sandbox {
    let sandbox = Sandbox::repository();
    project(&sandbox).file("tasks.md", format!("- [ ] T001 Create `a.txt`\n  - Verify: `{check}`\n"));
    sandbox.file("ask.sh", "read -r answer </dev/tty; test -f a.txt\n").commit_on("2026-01-02", "Plan");
    sandbox
}

fn signed() -> Sandbox {
    let sandbox = planned("test -f a.txt");
    let settings =
        "git config gpg.format ssh && git config user.signingKey ~/key && git config commit.gpgSign true";
    sandbox.shell(&format!("ssh-keygen -q -t ed25519 -N sesame -f ~/key && {settings}")).succeeds();
    sandbox
}

fn in_terminal(sandbox: &Sandbox, line: &str) -> Child {
    sandbox.file("../screen", "");
    let mut command = sandbox.command("script");
    command.args(["--quiet", "--flush", "--return", "--command", line, "../screen"]).env("TERM", "xterm");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap()
}

fn type_at_the_prompt(sandbox: &Sandbox, terminal: &Child, keys: &str) {
    let screen = || sandbox.read("../screen");
    let pause = |milliseconds| std::thread::sleep(Duration::from_millis(milliseconds));
    assert!((0..3000).inspect(|_| pause(10)).any(|_| screen().contains("Enter passphrase")), "{}", screen());
    pause(400);
    let whole = screen();
    assert!(!whole.split_once("Enter passphrase").unwrap().1.contains('\x1b'), "it is drawn over: {whole:?}");
    terminal.stdin.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
}

fn exit_code(mut terminal: Child) -> Option<i32> {
    let _keyboard = terminal.stdin.take();
    terminal.wait().unwrap().code()
}

#[test]
#[ignore = "needs script"]
fn with_tools_an_agent_and_a_check_that_touch_the_terminal_are_not_suspended() {
    let sandbox = planned("sh ask.sh");
    let terminal = in_terminal(&sandbox, &format!("{RUN} 'stty sane </dev/tty; echo a > a.txt'"));
    assert_eq!(exit_code(terminal), Some(0), "{}", sandbox.read("../screen"));
    assert!(sandbox.read("tasks.md").contains("[x]"));
}

#[test]
#[ignore = "needs script and ssh-keygen"]
fn with_tools_a_passphrase_is_asked_for_in_plain_sight() {
    for line in [&format!("{RUN} 'echo a > a.txt'"), "planc synth 'Add parts' --agent-command 'cat ../draft'"]
    {
        let sandbox = signed();
        sandbox.file("../draft", crate::synth::draft().to_string());
        let terminal = in_terminal(&sandbox, line);
        type_at_the_prompt(&sandbox, &terminal, "sesame\n");
        assert_eq!(exit_code(terminal), Some(0), "{}", sandbox.read("../screen"));
        sandbox.shell("git cat-file commit HEAD").says("BEGIN SSH SIGNATURE");
    }
}

#[test]
#[ignore = "needs script and ssh-keygen"]
fn with_tools_ctrl_c_at_the_prompt_leaves_no_lock() {
    let sandbox = signed();
    let terminal = in_terminal(&sandbox, &format!("exec {RUN} 'echo a > a.txt'"));
    type_at_the_prompt(&sandbox, &terminal, "\x03");
    assert_eq!(exit_code(terminal), Some(130), "{}", sandbox.read("../screen"));
    assert_eq!(sandbox.shell("find .git -name '*.lock'; git log -1 --format=%s").stdout, "Plan\n");
}

#[test]
#[ignore = "needs script and ssh-keygen"]
fn with_tools_a_passphrase_that_nobody_can_be_asked_for_is_an_error_at_once() {
    let sandbox = signed();
    // `timeout` puts its command in the terminal's background.
    let terminal = in_terminal(&sandbox, "timeout 60 planc synth 'Add parts'; exit $?");
    assert_eq!(exit_code(terminal), Some(1));
    assert!(sandbox.read("../screen").contains("passphrase"), "{}", sandbox.read("../screen"));
}
