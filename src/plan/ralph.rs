//! The two files that execution loops keep beside a spec: `.ralph-state.json` and `.progress.md`.

use serde_json::{Map, Value, json};

use crate::Result;
use crate::text::outline::Outline;
use crate::text::{json, source};

pub const STATE_FILE: &str = ".ralph-state.json";
pub const PROGRESS_FILE: &str = ".progress.md";

/// Keys that planc does not know are kept.
pub type State = Map<String, Value>;

pub fn parse_state(text: &str) -> Result<State> {
    json::parse(text)
}

/// The state from which a loop starts on the first task.
pub fn ready_to_execute(mut state: State, name: &str, total_tasks: usize) -> State {
    let defaults = json!({
        "source": "plan", "name": name, "basePath": format!("./specs/{name}"), "phase": "execution", "taskIndex": 0,
        "totalTasks": total_tasks, "taskIteration": 1, "maxTaskIterations": 5, "globalIteration": 1, "maxGlobalIterations": 100,
    });
    for (key, value) in defaults.as_object().into_iter().flatten() {
        if ["phase", "taskIndex", "totalTasks"].contains(&key.as_str()) || !state.contains_key(key) {
            state.insert(key.clone(), value.clone());
        }
    }
    state
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Put {
    Append,
    /// Replaces the section's opening line of prose, and keeps the notes below it.
    FirstLine,
    /// Only where the section is missing.
    Default,
}

/// Puts Markdown under a level-two heading of the progress file, and adds the heading where it is missing.
pub fn put_section(progress: &str, heading: &str, body: &str, how: Put) -> Result<String> {
    let outline = Outline::parse(progress)?;
    let line_end = if progress.contains("\r\n") { "\r\n" } else { "\n" };
    let converted = |text: String| text.replace("\r\n", "\n").replace('\n', line_end);
    let Some((id, _)) =
        outline.headings().find(|&(id, level)| level == 2 && outline.raw(id).eq_ignore_ascii_case(heading))
    else {
        return Ok(format!("{}{}", progress.trim_end(), converted(format!("\n\n## {heading}\n\n{body}\n"))));
    };
    let after_heading = source::line_span(progress, outline.blocks[id].span.end).end;
    let blocks = outline.section(id);
    let end =
        if blocks.is_empty() { after_heading } else { source::trim(progress, outline.span_of(blocks)).end };
    let is_blank = ["", NONE_YET].contains(&progress[after_heading..end].trim());
    let old = progress[after_heading..end].trim_start();
    let (start, gap) = match how {
        Put::FirstLine if !is_blank => {
            let start = end - old.len();
            let is_prose = old.starts_with(char::is_alphanumeric);
            let (end, gap) =
                if is_prose { (start + old.lines().next().map_or(0, str::len), "") } else { (start, "\n\n") };
            return Ok(format!(
                "{}{}{}",
                &progress[..start],
                converted(format!("{body}{gap}")),
                &progress[end..]
            ));
        }
        Put::Default => return Ok(progress.to_owned()),
        Put::Append if !is_blank => (end, "\n"),
        Put::Append | Put::FirstLine => (after_heading, "\n\n"),
    };
    Ok(format!("{}{}{}", &progress[..start], converted(format!("{gap}{body}")), &progress[end..]))
}

/// Stands in a section that has no entry, until the first replaces it.
pub const NONE_YET: &str = "None yet.";
