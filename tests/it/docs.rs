//! The generated references. `UPDATE_DOCS=1 cargo test docs` writes them anew.

use std::path::Path;

use planc::ops;
use planc::text::json::output_schema;

use crate::support::Sandbox;

fn check_current(name: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == expected,
        "{name} is stale: run UPDATE_DOCS=1 cargo test docs"
    );
}

fn help_pages(command: &clap::Command, words: &str) -> String {
    let help = Sandbox::new().shell(&format!("{words} -h")).succeeds().says("Example:").stdout;
    let help: Vec<&str> = help.lines().map(str::trim_end).collect();
    let inner = command
        .get_subcommands()
        .filter(|inner| !inner.is_hide_set())
        .map(|inner| help_pages(inner, &format!("{words} {}", inner.get_name())));
    format!("\n## {words}\n\n```text\n{}\n```\n{}", help.join("\n"), inner.collect::<String>())
}

#[test]
fn the_command_reference_is_current() {
    check_current(
        "docs/commands.md",
        &format!("# Commands\n\nGenerated from `--help`.\n{}", help_pages(&planc::cli::command(), "planc")),
    );
}

#[test]
fn the_rule_reference_is_current() {
    let pages: String =
        planc::rules::all().map(|rule| format!("\n## {}\n\n{}", rule.code, rule.documentation())).collect();
    check_current(
        "docs/rules.md",
        &format!(
            "# Rules\n\nGenerated from the rules' doc comments, which `planc explain CODE` prints too.\n{pages}"
        ),
    );
}

#[test]
fn the_schemas_are_current() {
    for (name, schema) in [
        ("digest", output_schema::<ops::digest::Digest>()),
        ("status", output_schema::<ops::status::Status>()),
        ("next", output_schema::<Option<ops::next::Task>>()),
        ("next-all", output_schema::<Vec<ops::next::Task>>()),
        ("spec", output_schema::<planc::plan::tasks::spec::Spec>()),
        ("manifest", output_schema::<ops::compile::Manifest>()),
        ("sidecar", output_schema::<ops::compile::Sidecar>()),
        ("apply", output_schema::<ops::apply::Applied>()),
        ("undo", output_schema::<Vec<String>>()),
        ("exploration", output_schema::<ops::review::exploration::Payload>()),
        ("consensus", output_schema::<ops::review::consensus::Payload>()),
        ("receipt", output_schema::<ops::review::receipt::Payload>()),
        ("receipt-review", output_schema::<ops::review::receipt::ReviewFile>()),
        ("excerpts", output_schema::<ops::review::receipt::Excerpts>()),
        ("judgement", output_schema::<ops::review::receipt::Judgement>()),
        ("gate", output_schema::<ops::review::gate::Payload>()),
        ("synth", output_schema::<ops::synth::Synthesized>()),
        ("brief", output_schema::<ops::synth::Brief>()),
        ("draft", output_schema::<planc::plan::synth::Draft>()),
        ("check", output_schema::<ops::check::Checked>()),
        ("done", output_schema::<ops::done::Done>()),
        ("run", output_schema::<ops::run::Run>()),
        ("event", output_schema::<ops::run::RunEvent>()),
        ("prove", output_schema::<ops::prove::Proof>()),
    ] {
        let expected = format!("{schema:#}\n");
        check_current(&format!("schemas/{name}.json"), &expected);
        if std::env::var_os("UPDATE_DOCS").is_none() {
            assert_eq!(Sandbox::new().planc(&format!("schema {name}")).succeeds().stdout, expected);
        }
    }
}

#[test]
fn completions_name_the_commands() {
    Sandbox::new().planc("completions bash").succeeds().says("post-tool-use");
}
