//! What a unit says that it does to files, as opposed to the files that it merely mentions.

mod field;
mod instruction;
mod names;

use foldhash::{HashMap, HashSet};

pub use names::AddedName;

use super::{Act, FileMention, Item, TaskPlan, Unit};
use crate::text::{Span, lexicon, path, prose};

#[derive(Debug, Clone)]
pub struct Claim<'a> {
    pub path: &'a str,
    pub span: Span,
    pub act: Act,
    /// The box that vouches for it: the one that it stands in, else the unit's first.
    pub item: usize,
    /// Whether that box is ticked; outside any box, whether the unit is done.
    pub is_ticked: bool,
}

impl Claim<'_> {
    /// Whether the file is of a kind that programs write as they run.
    pub fn may_be_output(&self) -> bool {
        instruction::may_be_output(self.path)
    }
}

impl<'a> TaskPlan<'a> {
    /// In order, without repeats.
    pub fn claims(&self, unit: &Unit) -> Vec<Claim<'a>> {
        let is_unit_done = self.open_boxes(unit).all(|item| item.is_manual)
            && unit.boxes.iter().any(|&index| self.items[index].is_done);
        let mut hedged = HashMap::default();
        let mut is_hedged = |span: &Span| *hedged.entry(span.start).or_insert_with(|| self.is_hedged(span));
        let mut elsewhere = HashMap::default();
        let mut is_elsewhere =
            |item: usize| *elsewhere.entry(item).or_insert_with(|| self.says_where_it_went(item));
        let mut claims = Vec::new();
        for mentions in self.mentions(&unit.scope).chunk_by(|a, b| a.block == b.block) {
            let block = mentions[0].block;
            let enclosing = self
                .outline
                .ancestors(block)
                .find_map(|id| self.items.binary_search_by_key(&id, |item| item.block).ok());
            let listed = field::acts(&self.outline, mentions);
            let instructed = enclosing.map(|_| self.instructed(mentions)).unwrap_or_default();
            for (index, mention) in mentions.iter().enumerate() {
                let act = if mention.is_in_field {
                    listed[index]
                } else {
                    instructed.get(index).copied().flatten()
                };
                let of_box = enclosing.map_or(&unit.span, |item| &self.items[item].span);
                let is_void = enclosing.is_some_and(|item| self.items[item].is_struck || is_elsewhere(item));
                let context = [&self.outline.blocks[block].span, of_box, &unit.span];
                let Some(act) = act.filter(|_| !is_void && !context.into_iter().any(&mut is_hedged)) else {
                    continue;
                };
                claims.push(Claim {
                    path: mention.path,
                    span: mention.span,
                    act,
                    item: enclosing.unwrap_or(unit.boxes[0]),
                    is_ticked: enclosing.map_or(is_unit_done, |item| self.items[item].is_done),
                });
            }
        }
        without_repeats(claims)
    }

    /// Whether a box opens with an order that cannot be met without changing a file.
    pub fn orders_work(&self, item: &Item) -> bool {
        let text = self.outline.prose(item.span);
        instruction::is_an_order(&text)
            && !item.is_manual
            && !lexicon::UnseenByGit.is_in(&text)
            && !self.is_hedged(&item.span)
    }

    /// Whether a ticked box has a line such as "Implemented in `b.rs`".
    fn says_where_it_went(&self, item: usize) -> bool {
        let (outline, item) = (&self.outline, &self.items[item]);
        let notes = outline.own_blocks(item.block).flat_map(|id| outline.paragraphs(id..id + 1));
        let mut lines = notes.flat_map(|id| outline.lines(id)).skip(1);
        item.is_done
            && lines.any(|line| lexicon::DoneElsewhere.opens(prose::from_first_word(outline.slice(line))))
    }

    fn instructed(&self, mentions: &[FileMention<'_>]) -> Vec<Option<Act>> {
        let mut acts = instruction::acts(&self.outline, mentions);
        if acts.iter().all(Option::is_none) {
            acts.resize(mentions.len() - 1, None);
            acts.push(mentions.last().and_then(|last| instruction::act_at_the_end(&self.outline, last)));
        }
        acts
    }

    /// Whether some text says that the work may not have been done as written.
    pub fn is_hedged(&self, span: &Span) -> bool {
        self.outline.slice(*span).contains("~~") || lexicon::Hedge.is_in(&self.outline.prose(*span))
    }
}

/// Whether the text after a path offers another option, "`a.sh` or a template", or says where the work went:
/// "(covered by `b.rs`)", "— done in the router".
fn is_qualified(after: &str) -> bool {
    lexicon::Or.opens(after.trim_start_matches(['`', ' ', '(']))
        || after
            .split(['(', '—', '–', '→'])
            .skip(1)
            .any(|note| lexicon::DoneElsewhere.opens(prose::from_first_word(note)))
}

/// Steps often call a file by its bare name, once the `Files` field has given its path.
fn without_repeats(mut claims: Vec<Claim<'_>>) -> Vec<Claim<'_>> {
    let mut seen = HashSet::default();
    claims.retain(|claim| {
        let kind = (claim.act == Act::Deletes, claim.is_ticked);
        let is_new = seen.insert((claim.path, kind));
        seen.insert((path::file_name(claim.path), kind));
        is_new
    });
    claims
}
