mod acceptance;
mod changes;
mod crashes;
mod forms;
mod properties;
mod released;
mod reruns;
mod scripts;
mod tasks;

/// A task of one change; `fields` is TOML.
fn task(number: usize, head: &str, file: &str, fields: &str) -> String {
    format!("[tasks.TASK-{number}]\n{head}\n[[tasks.TASK-{number}.changes]]\nfile = '{file}'\n{fields}\n")
}

fn replace(before: &str, after: &str) -> String {
    format!("before = {}\nafter = {}", serde_json::json!(before), serde_json::json!(after))
}

/// One task for each change, all in the file `f`.
fn plan(changes: &[String]) -> String {
    changes.iter().enumerate().map(|(index, fields)| task(index + 1, "", "f", fields)).collect()
}
