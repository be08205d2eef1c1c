use planc::Project;
use planc::repo::quality::test_commands_for;

use crate::support::Sandbox;

#[track_caller]
fn check(sandbox: &Sandbox, files: &[&str], expected: &[(&str, &str)]) {
    let files: Vec<String> = files.iter().map(ToString::to_string).collect();
    let found = test_commands_for(&Project::at(&sandbox.root()).unwrap(), &files);
    assert_eq!(found.iter().map(|(folder, command)| (&**folder, &**command)).collect::<Vec<_>>(), expected);
}

#[test]
fn each_file_is_tested_by_its_own_package() {
    let (sandbox, cargo) = (Sandbox::new(), ("", "cargo test --no-fail-fast"));
    let package = r#"{"scripts": {"test": "jest"}}"#;
    sandbox
        .file("Cargo.toml", "[package]\n")
        .file("web/package.json", package)
        .file("site/package.json", "{}");
    sandbox.file("tests/data/package.json", package);
    check(&sandbox, &[], &[cargo]);
    check(&sandbox, &["web/src/new/a.ts", "web/b.css", "README.md"], &[("web", "npm test")]);
    check(&sandbox, &["src/a.rs", "web/a.ts", "web/native.rs"], &[cargo, ("web", "npm test")]);
    check(&sandbox, &["site/a.ts"], &[]);
    check(&sandbox, &["tests/data/a.js"], &[cargo]);

    sandbox.file("package.json", package);
    check(&sandbox, &["src/a.rs"], &[cargo]);
    check(&sandbox, &["site/a.ts"], &[("", "npm test")]);

    sandbox.file("planc.toml", "default_verify = ['./all']\n");
    check(&sandbox, &["web/a.ts"], &[("", "./all")]);
}
