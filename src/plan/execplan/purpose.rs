//! Reads Purpose / Big Picture.

use indexmap::IndexSet;
use serde::Serialize;

use super::{SectionKind, Sections, template};
use crate::text::outline::{BlockId, BlockKind, Outline};
use crate::text::{command, lexicon, prose};

/// What the Purpose section says.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema))]
pub struct Purpose {
    /// The first two sentences.
    pub summary: Option<String>,
    /// The sentence that says what one can do afterwards.
    pub user_visible_outcome: Option<String>,
    /// The shell commands that the section shows, each once.
    pub observable_commands: Vec<String>,
    #[serde(skip)]
    pub(crate) has_code: bool,
}

pub(super) fn read(outline: &Outline<'_>, sections: &Sections) -> Purpose {
    let blocks: Vec<BlockId> = sections.ranges(SectionKind::Purpose).flatten().collect();
    let paragraphs = blocks.iter().flat_map(|&id| outline.paragraphs(id..id + 1));
    let mut opening = Vec::new();
    let mut user_visible_outcome = None;
    for id in paragraphs.filter(|&id| !template::is_filler(outline, id)) {
        let text = outline.block_prose(id);
        let start = outline.blocks[id].span.start;
        for sentence in prose::sentences(&text) {
            let written = || outline.text((start + sentence.start..start + sentence.end).into());
            if opening.len() < 2 {
                opening.push(written());
            }
            if user_visible_outcome.is_none() && lexicon::Afterwards.is_in(&text[sentence]) {
                user_visible_outcome = Some(with_its_list(outline, id, written()));
            }
        }
        if opening.len() == 2 && user_visible_outcome.is_some() {
            break;
        }
    }
    let commands: IndexSet<String> = blocks.iter().flat_map(|&id| commands(outline, id)).collect();
    let spans = || sections.ranges(SectionKind::Purpose).map(|range| outline.span_of(range));
    Purpose {
        has_code: spans().any(|span| outline.has_code(span)),
        summary: (!opening.is_empty()).then(|| opening.join(" ")),
        user_visible_outcome,
        observable_commands: commands.into_iter().collect(),
    }
}

/// "After this change, a reader can:" says nothing without the bullets below it.
fn with_its_list(outline: &Outline<'_>, paragraph: BlockId, sentence: String) -> String {
    let list = paragraph + 1;
    if !sentence.ends_with(':') || outline.blocks.get(list).is_none_or(|it| it.kind != BlockKind::List) {
        return sentence;
    }
    let bullet = |item: BlockId| outline.paragraph_text(item..outline.blocks[item].end);
    let bullets: Vec<String> = outline
        .children(list)
        .map(|item| bullet(item).trim_end_matches(['.', ',', ';']).to_owned())
        .collect();
    format!("{sentence} {}.", bullets.join("; "))
}

fn commands(outline: &Outline<'_>, id: BlockId) -> Vec<String> {
    let block = &outline.blocks[id];
    let mut found = match outline.code_block(id) {
        Some((language, script)) if command::is_shell_language(language) => command::script_lines(&script),
        None if block.end == id + 1 => {
            outline.code_spans(block.span).map(|code| outline.text(code)).collect()
        }
        _ => Vec::new(),
    };
    found.retain(|code| command::looks_like_command(code));
    found
}
