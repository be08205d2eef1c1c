//! Holds all that a plan has for one file against that file, before any of it is made. Where the file could be
//! the plan's result as well as its start, git's history settles it, or the change is refused.

use std::cell::LazyCell;

use super::stretches::Stretches;
use super::{Effect, Target};
use crate::plan::edits::history::{History, Standing};
use crate::plan::edits::{Change, Edit, corrections, matching};

impl Target<'_> {
    /// Given all that a plan has for the file, finds the changes of which planc cannot tell whether they were
    /// made. `versions` is asked only then, for what the file held earlier, newest first.
    pub fn cross_check(&mut self, versions: impl FnOnce() -> Vec<Vec<u8>>) {
        let examined = self.standings.clone();
        // A result can match the plan again, so one that may be there is looked up even where all seems clear.
        let content = self.content.as_deref().unwrap_or_default();
        let may_be_made = |(standing, (_, change)): (&Standing, &(String, &Change))| {
            let new = change.edit.texts().1;
            *standing != Standing::Recorded
                && (new.is_empty() || !matching::find_all(content, new).is_empty())
        };
        let may_be_result =
            examined.contains(&Standing::Pending) && examined.iter().zip(&self.planned).any(may_be_made);
        self.raise_doubts();
        let is_untouched = self.standings.iter().all(|it| *it == Standing::Pending);
        if !may_be_result && (is_untouched || self.rehearse_if_needed()) {
            return;
        }
        let is_created = matches!(self.planned[0].1.edit, Edit::Create { .. });
        self.standings = examined;
        for version in versions().into_iter().map(Some).chain(is_created.then_some(None)) {
            let found = self.made_since(version);
            for ((standing, found), (_, change)) in self.standings.iter_mut().zip(found).zip(&self.planned) {
                *standing = match (*standing, found) {
                    (Standing::Recorded, _) => Standing::Recorded,
                    (_, Standing::Recorded) => Standing::Proven,
                    // Its blank line would be found again in the end of the line above.
                    (Standing::Pending, Standing::Altered) if change.edit.texts().0.starts_with('\n') => {
                        Standing::Doubtful
                    }
                    (Standing::Pending, Standing::Doubtful) => Standing::Doubtful,
                    (other, _) => other,
                };
            }
        }
        // A change cannot be missing where a later one was made to the lines that it writes.
        for (index, (_, change)) in self.planned.iter().enumerate() {
            let builds_on_it = |later: usize| {
                let mut needed = self.planned[later].1.edit.texts().0.lines();
                self.standings[later] == Standing::Proven
                    && needed.any(|line| change.edit.texts().1.lines().any(|own| own == line))
            };
            if self.standings[index] == Standing::Pending && (index + 1..self.planned.len()).any(builds_on_it)
            {
                self.standings[index] = Standing::Doubtful;
            }
        }
        self.raise_doubts();
        self.rehearse_if_needed();
    }

    /// Looks at each change by itself.
    fn raise_doubts(&mut self) {
        let dropped = corrections::dropped(&self.records, &self.owner, &self.planned);
        let is_partly_made =
            self.standings.iter().any(|it| matches!(it, Standing::Pending | Standing::Reverted));
        let content = self.content.as_deref().unwrap_or_default();
        let has_record = self.standings.contains(&Standing::Recorded);
        let unspaced = LazyCell::new(|| matching::unspaced(content));
        // As after a formatter, in a clone.
        let is_there_respaced = |edit: &Edit| {
            let [old, new] = <[&str; 2]>::from(edit.texts()).map(matching::unspaced);
            !old.is_empty()
                && new.len() > old.len()
                && matching::occurrences(&unspaced, &new).next().is_some()
        };
        for (standing, (_, Change { edit, has_acceptance, .. })) in
            self.standings.iter_mut().zip(&self.planned)
        {
            let could_be_made = || match edit {
                Edit::Create { .. } => false,
                _ => edit.is_insertion() || edit.count_sources(content).any > 0,
            };
            *standing = match *standing {
                Standing::Recorded | Standing::Altered => *standing,
                _ if dropped.iter().any(|earlier| corrections::corrects(edit, earlier)) => {
                    Standing::Corrected
                }
                // The file may be the start as well, so only acceptance commands can settle it.
                Standing::Evident if (is_partly_made || !has_acceptance) && could_be_made() => {
                    Standing::Doubtful
                }
                Standing::Pending if !has_record && edit.is_insertion() && is_there_respaced(edit) => {
                    Standing::Doubled
                }
                other => other,
            };
        }
    }

    /// Whether every change can be made or passed over. It may doubt further ones on the way.
    fn rehearse_if_needed(&mut self) -> bool {
        match self.standings[..] {
            // One change needs no rehearsal, which spares a huge file its copy.
            [Standing::Pending | Standing::Reverted] => {
                self.content.is_none() || self.find(&self.planned[0].1.edit).is_ok()
            }
            _ if self.is_as_left() && self.standings.iter().all(|it| *it == Standing::Recorded) => true,
            _ => self.rehearse(),
        }
    }

    /// Makes the changes on a copy, and doubts those that would double some text.
    fn rehearse(&mut self) -> bool {
        let (mut copy, mut stretches, mut is_clear) = (self.clone(), Stretches::default(), true);
        let mut doubled: Vec<usize> = Vec::new();
        let length = |target: &Self| target.content.as_ref().map_or(0, Vec::len);
        for index in 0..self.planned.len() {
            let earlier_length = length(&copy);
            match copy.apply(index) {
                Ok(Effect::Applied) => {
                    let span = copy.last_span;
                    stretches.add(index, span, length(&copy) + span.iter().len() - earlier_length);
                    let [start, result] =
                        [&self.content, &copy.content].map(|it| it.as_deref().unwrap_or_default());
                    doubled.extend(stretches.doubling(span.start, start, result));
                }
                Ok(Effect::AlreadyApplied) => {}
                Err(_) => is_clear = false,
            }
        }
        // Once the plan has a record in the file, it may have written the first of two equal texts itself.
        let first_recorded = self.standings.iter().position(|it| *it == Standing::Recorded);
        for index in doubled {
            if self.standings[index] != Standing::Reverted && first_recorded.is_none_or(|first| index < first)
            {
                (self.standings[index], is_clear) = (Standing::Doubled, false);
            }
        }
        // A file that was restored and then edited can seem to hold some changes. It is a start if all apply.
        let is_telling = |(standing, (_, change)): (&Standing, &(String, &Change))| match standing {
            Standing::Recorded => !change.edit.is_insertion(),
            other => *other == Standing::Reverted,
        };
        let is_open = first_recorded.is_some() && self.standings.iter().zip(&self.planned).any(is_telling);
        if is_clear && is_open && !self.is_as_left() {
            let afresh = self.made_to(self.content.clone());
            if afresh.records.len() == self.planned.len() && afresh.content != copy.content {
                self.standings.fill(Standing::Altered);
            }
        }
        is_clear
    }

    /// Whether the file is exactly as planc last left it.
    fn is_as_left(&self) -> bool {
        self.records.last().is_some_and(|last| last.left == self.fingerprint)
    }

    /// Every change that can be made to `content`, made as it is written.
    fn made_to(&self, content: Option<Vec<u8>>) -> Self {
        let changes: Vec<&Change> = self.planned.iter().map(|(_, change)| *change).collect();
        let mut target = Self::new(content, Vec::new(), self.owner.clone(), &changes);
        for (index, change) in changes.iter().enumerate() {
            if let Ok((edit, spans)) = target.find(&change.edit) {
                target.make(index, edit, &spans);
            }
        }
        target
    }

    /// How the changes would stand, had planc made them to an earlier version of the file.
    fn made_since(&self, version: Option<Vec<u8>>) -> Vec<Standing> {
        let Some((content, fingerprint)) = self.content.as_deref().zip(self.fingerprint) else {
            return Vec::new();
        };
        // Git may keep a file with other line ends than the checkout has.
        let version = version.map(|bytes| match str::from_utf8(&bytes) {
            Ok(text) if !text.contains('\r') => {
                matching::in_line_ends_of(content, 0, text).as_bytes().to_vec()
            }
            _ => bytes,
        });
        if version.as_deref() == Some(content) {
            return Vec::new();
        }
        let mut past = self.made_to(version);
        // A file that merely holds the text of a new one may have been written by anyone.
        let is_created = self.planned.iter().any(|(_, change)| matches!(change.edit, Edit::Create { .. }));
        let is_exact = past.records.iter().any(|record| record.left == self.fingerprint);
        if is_created && !is_exact {
            return Vec::new();
        }
        let history = History { content, fingerprint, owner: &self.owner, planned: &self.planned };
        let mut standings = history.examine(&mut past.records);
        // Short of that, a change whose `before` is still there may only seem made.
        for (standing, (_, Change { edit, .. })) in standings.iter_mut().zip(&self.planned) {
            let could_be_made = || !edit.is_insertion() && edit.count_sources(content).any > 0;
            if *standing == Standing::Recorded && !is_exact && could_be_made() {
                *standing = Standing::Doubtful;
            }
        }
        standings
    }
}
