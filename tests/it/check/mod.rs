mod audit;
mod contents;
mod formats;
mod levels;
mod report;
mod structure;

use crate::support::Sandbox;

/// Each finding as `CODE:line`.
fn findings(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let checked = sandbox.planc(&format!("check --format json {arguments}")).json();
    checked["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| format!("{}:{}", finding["code"].as_str().unwrap(), finding["line"]))
        .collect()
}
