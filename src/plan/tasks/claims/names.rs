//! The names in code marks that a ticked box says it adds.

use std::cell::LazyCell;

use super::instruction::{self, LONGEST_LEAD};
use super::is_qualified;
use crate::plan::tasks::{TaskPlan, Unit};
use crate::text::{Span, path};

#[derive(Debug, Clone)]
pub struct AddedName<'a> {
    /// Without its qualifiers, arguments and dashes.
    pub name: &'a str,
    pub span: Span,
}

impl<'a> TaskPlan<'a> {
    /// In order. A box that is hedged, or that says where the work went, has none.
    pub fn added_names(&self, unit: &Unit) -> Vec<AddedName<'a>> {
        let outline = &self.outline;
        let mut names = Vec::new();
        for &item in
            unit.boxes.iter().filter(|&&item| self.items[item].is_done && !self.items[item].is_struck)
        {
            let own = &self.items[item];
            for id in outline.own_blocks(own.block).flat_map(|id| outline.paragraphs(id..id + 1)) {
                let block = &outline.blocks[id].span;
                let is_hedged = LazyCell::new(|| {
                    [block, &own.span, &unit.span].into_iter().any(|span| self.is_hedged(span))
                });
                for span in outline.code_spans(*block).take_while(|it| it.start <= block.start + LONGEST_LEAD)
                {
                    let Some(name) = identifier(outline.slice(span)) else {
                        continue;
                    };
                    let end = outline.source.floor_char_boundary(block.end.min(span.end + LONGEST_LEAD));
                    let is_open = || *is_hedged || is_qualified(&outline.prose((span.end..end).into()));
                    if instruction::introduces_a_name(&outline.prose((block.start..span.start).into()))
                        && !is_open()
                    {
                        names.push(AddedName { name, span });
                    }
                }
            }
        }
        names
    }
}

/// `limit` of `Config::limit(…)`, `config.limit: u32` or `--limit <n>`. A path, a command or a pattern is none.
fn identifier(code: &str) -> Option<&str> {
    const SHORTEST: usize = 4;
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || "_-.:".contains(letter);
    let (qualified, rest) = code.split_at(code.find(|letter| !is_part(letter)).unwrap_or(code.len()));
    let is_alone = rest.is_empty()
        || rest.starts_with(['(', '<', '=', '?'])
        || qualified.ends_with(':')
        || code.starts_with("--");
    let name = qualified.trim_end_matches(':').rsplit(['.', ':']).next()?.trim_start_matches('-');
    let is_a_name = name.len() >= SHORTEST
        && name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        && !name.ends_with(['-', '_']);
    (is_alone && is_a_name && path::as_path(code).is_none()).then_some(name)
}
