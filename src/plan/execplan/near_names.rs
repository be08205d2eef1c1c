//! Headings that stand in for a section where none has a plainer name.

use super::headings::{SectionKind, without_translation};
use crate::text::prose;

/// `key` is that of a main heading other than the title.
pub(super) fn stands_in(key: &str, kind: SectionKind) -> bool {
    const MOST_WORDS: usize = 6;
    let key = Some(without_translation(key)).filter(|english| !english.is_empty()).unwrap_or(key);
    // Milestones at the top level are the Plan of Work.
    if is_a_step(key) {
        return kind == SectionKind::PlanOfWork;
    }
    prose::opens_with_any(key, kind.openings())
        || (key.split(' ').count() <= MOST_WORDS && names(kind).iter().any(|name| fits(key, name)))
}

/// A `…` stands for any words, or none.
#[rustfmt::skip]
fn names(kind: SectionKind) -> &'static [&'static str] {
    match kind {
        SectionKind::Purpose => &[
            "vision…", "overview", "summary", "executive summary", "problem", "problem statement",
            "motivation", "intent", "why this matters", "why it matters", "…user visible outcome", "목적…",
        ],
        SectionKind::Progress => &["進捗…", "진행 상황"],
        SectionKind::Discoveries => &["…discoveries", "驚き…", "…発見", "…발견"],
        SectionKind::Decisions => &[
            "…decision log", "decision…log", "design decisions", "architecture decisions",
            "architectural decisions", "technical decisions", "…決定ログ", "決定記録", "결정 로그",
            "결정 기록",
        ],
        SectionKind::Outcomes => &[
            "results", "final results", "final outcomes", "final report", "final summary",
            "completion report", "completion notes", "lessons learned", "結果", "…振り返り", "결과", "…회고",
        ],
        SectionKind::Context => &[
            "…repository context…", "repo context", "codebase context", "project context", "system context",
            "technical context", "current context", "…repository orientation", "codebase orientation",
            "technical background", "baseline", "measured baseline", "starting point", "starting state",
            "current state…", "current…state", "current implementation…", "current behavior…",
            "current behaviour…", "current architecture…", "current repository…", "current system…",
            "current design…", "existing system…", "existing implementation…", "コンテキスト…", "배경…",
        ],
        SectionKind::PlanOfWork => &[
            "plan", "…implementation plan", "milestone plan", "…work plan", "session plan", "migration plan",
            "…implementation milestones", "ordered milestones", "stages", "…work packages", "workstreams",
            "delivery phases", "approach", "strategy", "implementation stages", "implementation slices",
            "implementation path", "implementation approach", "implementation strategy",
            "implementation sequence", "implementation order", "implementation outline",
            "implementation roadmap", "execution approach", "technical approach", "migration strategy",
            "proposed change", "proposed changes", "required…changes", "作業計画", "작업 계획",
        ],
        SectionKind::ConcreteSteps => &[
            "…concrete steps", "concrete…steps", "concrete…commands", "commands…", "exact command…",
            "execution steps", "implementation procedure…", "tasks", "…task list", "runbook", "具体的…手順",
        ],
        SectionKind::Validation => &[
            "…validation evidence", "…acceptance evidence", "…validation commands", "…verification commands",
            "…acceptance criteria", "manual validation", "manual verification", "final verification",
            "success criteria", "done criteria", "completion criteria", "exit criteria", "pass criteria",
            "…exit condition", "tests", "test strategy", "test expectations", "quality gates",
            "definition of done", "検証…", "검증…",
        ],
    }
}

/// "Milestone 2: …", "Stage B".
fn is_a_step(key: &str) -> bool {
    let mut words = key.split(' ');
    words.next().is_some_and(|word| ["milestone", "phase", "stage", "task", "step"].contains(&word))
        && words
            .next()
            .is_some_and(|id| id.len() == 1 || id.starts_with(|first: char| first.is_ascii_digit()))
}

fn fits(key: &str, name: &str) -> bool {
    let mut rest = key;
    for (index, part) in name.split('…').enumerate().filter(|(_, part)| !part.is_empty()) {
        match prose::find_phrase(rest, part) {
            Some(at) if index > 0 || at == 0 => rest = &rest[at + part.len()..],
            _ => return false,
        }
    }
    rest.is_empty() || name.ends_with('…')
}
