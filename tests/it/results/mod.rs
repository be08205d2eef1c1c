//! What the judge rests on: test results, the split into tests and code, and the substance of a change.

mod cheats;
mod packages;
mod reading;
mod runners;
mod splitting;
mod substance;

use std::path::Path;
use std::process::Command;

use crate::support::Sandbox;

/// A shell in the sandbox with the test runners that `.ci/tools` installs on its PATH.
pub fn shell_with_tools(sandbox: &Sandbox, script: &str) -> Command {
    let npm = std::env::var("PLANC_TOOLS").expect("PLANC_TOOLS is set");
    let tools = format!("{npm}/../..");
    // rustup's own `cargo` would look for a toolchain in the sandbox's home folder.
    let rust = Path::new(env!("CARGO")).parent().unwrap().display();
    let mut command = sandbox.command("sh");
    command.arg("-c").arg(format!("PATH=$FIRST:$PATH; {script}"));
    command.env("FIRST", format!("{npm}:{tools}/python/bin:{tools}/conda/bin:{rust}"));
    command.env("GOCACHE", format!("{tools}/go-cache")).env("npm_config_update_notifier", "false");
    command
}
