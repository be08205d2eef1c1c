//! The waves that newer Kiro plans give in a JSON block. They need not follow the order of the plan.

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Fault, Section, Unit};
use crate::plan::schedule::Wave;
use crate::text::outline::Outline;
use crate::text::{json, order::OrderBy, prose};

#[derive(Deserialize)]
#[serde(expecting = "an object with waves")]
struct Graph<'t> {
    #[serde(borrow)]
    waves: Vec<Listed<'t>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a wave with its tasks")]
struct Listed<'t> {
    id: Option<Value>,
    wave: Option<Value>,
    #[serde(borrow, alias = "taskIds")]
    tasks: Vec<&'t RawValue>,
}

/// Gives each unit its wave.
pub(super) fn assign(outline: &Outline<'_>, sections: &[Section], units: &mut [Unit]) -> Option<Fault> {
    let section = sections.iter().find(|it| prose::opens_with(&it.heading.title, "task dependency graph"))?;
    let mut blocks =
        outline.section(section.blocks.start).filter_map(|id| Some((id, outline.code_block(id)?)));
    let (block, (_, text)) = blocks.find(|(_, (_, text))| text.contains("\"waves\""))?;
    let mut waves = match json::parse::<Graph<'_>>(&text) {
        Ok(graph) => graph.waves,
        Err(mut error) => {
            let line = outline.lines(block).nth(error.line.take().unwrap_or(0));
            error.message = format!("the waves cannot be read: {}", error.message);
            return Some(Fault::Malformed { error, span: line.unwrap_or(outline.blocks[block].span) });
        }
    };
    waves.order_by(|wave| wave.wave.iter().chain(&wave.id).find_map(Value::as_i64));
    let mut numbers: HashMap<&str, usize> = HashMap::default();
    for (number, wave) in waves.iter().enumerate() {
        numbers.extend(wave.tasks.iter().filter_map(|task| id_of(task.get())).map(|id| (id, number + 1)));
    }
    // Checkpoints are in no wave, and come after all that stands above them.
    let mut latest = 0;
    for index in 0..units.len() {
        let own = units[index].label.as_deref().and_then(|label| numbers.get(label)).copied();
        let inherited = units[index].parent.and_then(|parent| units[parent].wave).filter(|it| it.is_listed);
        let listed = own.map(|number| Wave { number, is_listed: true }).or(inherited);
        latest = latest.max(listed.map_or(0, |wave| wave.number));
        let is_a_leaf = units[index].end == index + 1;
        units[index].wave = listed.or(is_a_leaf.then_some(Wave { number: latest + 1, is_listed: false }));
    }
    None
}

/// `"1.2"`, `1.2`, `"1.2 Add the form"` or `{"id": "1.2"}`.
fn id_of(task: &str) -> Option<&str> {
    let value = task.split_once("\"id\"").map_or(task, |(_, value)| value);
    let mut words = value.split(|it: char| !it.is_alphanumeric() && it != '.');
    words.find(|word| word.contains(|it: char| it.is_ascii_digit())).map(|id| id.trim_end_matches('.'))
}
