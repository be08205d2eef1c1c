//! What the headings, lead-in lines and boxes above a block say about it.

use super::wording::Cue;
use crate::plan::tasks::heading::Kind;
use crate::plan::tasks::{TaskPlan, items};
use crate::text::outline::{BlockId, BlockKind};

/// Follows a walk through some blocks, in document order.
#[derive(Default)]
pub(super) struct Surroundings {
    section: Option<usize>,
    heading: Kind,
    /// The kind of checks that a line such as `**Automated**` has opened.
    lead_in: Option<Kind>,
    /// The first block after the latest box that a person must tick.
    manual_until: BlockId,
    /// The cue that a line gives to the list or code after it, and where that ends.
    pub introduced: Option<(Cue, BlockId)>,
    /// The paragraph that opened the latest box or bold step.
    pub step: Option<BlockId>,
    /// The first block after the latest box.
    box_end: BlockId,
}

impl Surroundings {
    /// Moves on to a block, and gives its cue; `None` where it is for a person.
    pub fn enter(&mut self, plan: &TaskPlan<'_>, id: BlockId) -> Option<Cue> {
        let outline = &plan.outline;
        let section = plan.section_at(id);
        if self.section != Some(section) {
            let is_manual = items::is_for_a_person(&plan.sections, section);
            let heading = if is_manual { Kind::ManualCriteria } else { plan.sections[section].heading.kind };
            *self = Self { section: Some(section), heading, ..Self::default() };
        }
        let block = &outline.blocks[id];
        if block.kind == BlockKind::Paragraph && block.parent.is_none() {
            self.lead_in = items::lead_in_after(outline, id, self.lead_in);
            if outline.raw(id).starts_with("**Step") {
                self.step = Some(id);
            }
        }
        if let Ok(item) = plan.items.binary_search_by_key(&id, |item| item.block) {
            (self.step, self.box_end) = (Some(id + 1), self.box_end.max(block.end));
            if plan.items[item].is_manual && !plan.items[item].has_unusable_check {
                self.manual_until = self.manual_until.max(block.end);
            }
        }
        let kind = self.lead_in.unwrap_or(self.heading);
        if id < self.manual_until || kind == Kind::ManualCriteria {
            return None;
        }
        Some(if kind == Kind::Criteria { Cue::Criteria } else { Cue::None })
    }

    /// Whether a block is part of a box under a heading such as Success Criteria.
    pub fn is_in_a_criterion(&self, id: BlockId) -> bool {
        self.heading == Kind::Criteria && id < self.box_end
    }
}
