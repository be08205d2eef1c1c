//! The folder in which the text says that a command is run.

use super::line::Line;
use super::wording::{self, Cue};
use crate::plan::tasks::TaskPlan;
use crate::plan::tasks::heading::Kind;
use crate::text::command::is_command;
use crate::text::outline::{BlockId, Outline};
use crate::text::{Span, lexicon, path, prose};

/// The folders that a plan names once for many commands, each with the section that it holds for.
pub(in crate::plan::tasks) type Folders = foldhash::HashMap<usize, String>;

impl TaskPlan<'_> {
    /// The folder that is named for a block's task or phase, else for the whole plan.
    pub(super) fn folder_around(&self, block: BlockId) -> Option<&str> {
        let folders = self.check_folders.get_or_init(|| self.named_folders());
        self.enclosing_sections(self.section_at(block))
            .chain([0])
            .find_map(|section| folders.get(&section))
            .map(String::as_str)
    }

    fn named_folders(&self) -> Folders {
        let outline = &self.outline;
        let mut folders = Folders::default();
        let is_outside_boxes =
            |&id: &BlockId| outline.ancestors(id).all(|above| outline.checkbox(above).is_none());
        let is_of_work = |&section: &usize| {
            let section = &self.sections[section];
            !section.items.is_empty() || matches!(section.heading.kind, Kind::Task | Kind::Phase)
        };
        let candidates = outline
            .paragraphs(outline.all())
            .filter(|id| outline.raw(*id).contains('`') && is_outside_boxes(id));
        for (id, line) in candidates.flat_map(|id| outline.lines(id).map(move |line| (id, line))) {
            // Right below a block, a `Workdir:` line is that block's.
            let is_for_many = (is_field(outline, line) && outline.code_block(id.saturating_sub(1)).is_none())
                || lexicon::Commands.is_in(outline.slice(line));
            let is_a_command =
                |code: Span| outline.slice(code).contains(' ') && is_command(outline.slice(code));
            if is_for_many
                && !outline.code_spans(line).any(is_a_command)
                && let Some(folder) = stated(outline, line)
            {
                let section = self.enclosing_sections(self.section_at(id)).find(is_of_work);
                folders.entry(section.unwrap_or(0)).or_insert_with(|| folder.to_owned());
            }
        }
        folders
    }
}

/// Whether some text opens with a label such as `Workdir:`.
pub(super) fn is_field(outline: &Outline<'_>, span: Span) -> bool {
    outline.label(span).is_some_and(|(name, _)| lexicon::FolderLabel.is(&name))
}

/// "Run from `web/`", "In `web/`, run …", "Run … from the `web` directory"; but not "Run the tests in `web/`".
pub(super) fn stated<'a>(outline: &Outline<'a>, span: Span) -> Option<&'a str> {
    const MOST_READ: usize = 4;
    let text = outline.prose(span);
    let is_field = is_field(outline, span);
    let names_it = |code: &Span| {
        let before = text.get(..code.start.saturating_sub(span.start)).unwrap_or_default();
        let after = text.get(code.end - span.start..).unwrap_or_default();
        let next = prose::words(after).next().unwrap_or_default();
        let is_folder = outline.slice(*code).ends_with('/')
            || lexicon::Folder.is(next)
            || lexicon::Commands.is_in(before);
        is_field || (is_folder && says_to_run_there(before, next))
    };
    let code = outline.code_spans(span).take(MOST_READ).find(names_it)?;
    Some(outline.slice(code).trim_end_matches('/')).filter(|folder| is_plain(folder))
}

fn says_to_run_there(before: &str, next_word: &str) -> bool {
    let before = before.trim_end_matches('`').trim_end();
    let Some(lead) = lexicon::InFolder.before(before) else {
        return false;
    };
    let is_aside = lead.ends_with('(') && !lead.contains('`') && lexicon::Run.is_in(lead);
    let is_from = lexicon::FromFolder.opens(&before[lead.len()..]);
    let lead = lead.trim_end_matches([' ', '(', '（']);
    lexicon::AreRun.ends(lead)
        || ((is_aside || lead.ends_with('`')) && is_from)
        || (wording::of_statement(next_word) == Cue::Wording && !lead.ends_with(char::is_alphabetic))
}

/// A path that a shell needs no quotes for.
fn is_plain(folder: &str) -> bool {
    !folder.is_empty()
        && !folder.starts_with('-')
        && folder.chars().all(|letter| letter.is_alphanumeric() || "-_./~".contains(letter))
}

/// Where a line runs. One that names the stated folder itself, or changes to another, was written for the root.
pub(super) fn of_line(line: &Line, stated: Option<&str>) -> Option<String> {
    let is_for_the_root = |folder: &str| {
        let mut words = line.text.split([' ', '=']).chain(line.folder.as_deref());
        !folder.starts_with(['/', '~'])
            && (line.opening_cd().is_some()
                || words.any(|word| path::is_under(word.trim_start_matches("./"), folder)))
    };
    let stated = stated
        .map(|folder| folder.trim_start_matches("./"))
        .filter(|folder| *folder != "." && !is_for_the_root(folder));
    match (stated, &line.folder) {
        (Some(stated), Some(own)) if !own.starts_with(['/', '~']) => Some(path::join(stated, own)),
        (stated, own) => own.clone().or_else(|| stated.map(str::to_owned)),
    }
}
