mod corpus;
mod lifecycle;
mod next;
mod running;
mod spec;
mod status;
mod vanishing;
mod verify;

use serde_json::Value;

use crate::support::Sandbox;

/// The sections of a plan's spec, with `DEFAULT` as the default check.
fn sections(path: &str, text: &str) -> Value {
    Sandbox::new()
        .file(path, text)
        .planc(&format!("spec {path} --stdout --default-verify DEFAULT"))
        .succeeds()
        .json()["sections"]
        .take()
}
