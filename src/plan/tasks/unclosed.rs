//! Finds the code fences and comments that swallow open boxes because nothing closes them.

use super::{Fault, strays};
use crate::text::outline::{Block, BlockKind, Outline};

pub(super) fn faults(outline: &Outline<'_>) -> Vec<Fault> {
    let fault = |block: &Block| {
        let name = unclosed_kind(outline, block)?;
        let mut lines = outline.slice(block.span).lines();
        let span = block.span.start..block.span.start + lines.next()?.len();
        lines.any(strays::is_an_open_task).then_some(Fault::Unclosed { block: name, span: span.into() })
    };
    outline.blocks.iter().filter_map(fault).collect()
}

fn unclosed_kind(outline: &Outline<'_>, block: &Block) -> Option<&'static str> {
    match &block.kind {
        BlockKind::Code { language, pieces } => {
            // Only a fence stands before the place of the language.
            let is_fenced = language.start > block.span.start;
            let after_content = outline.source.get(pieces.last()?.end..block.span.end)?;
            (is_fenced && !after_content.contains(['`', '~'])).then_some("code fence")
        }
        BlockKind::Html => {
            let html = outline.slice(block.span).trim_start();
            (html.starts_with("<!--") && !html.contains("-->")).then_some("comment")
        }
        _ => None,
    }
}
