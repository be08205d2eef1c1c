//! Notices files that change while an agent judges, which would leave the checks about a tree that is gone.

use std::collections::{BTreeMap, BTreeSet};

use super::scope::inside;
use crate::Project;
use crate::plan::review::receipt::{Category, Evidence, Finding, Receipt};

/// The hash of each file, or `None` where there is none to read.
pub(super) struct Snapshot(BTreeMap<String, Option<String>>);

impl Snapshot {
    /// Of the files that the receipt declares or cites, and of `others`.
    pub fn take<'n>(
        project: &Project,
        receipt: &'n Receipt,
        others: impl Iterator<Item = &'n String>,
    ) -> Self {
        let evidence = receipt.criteria.iter().flat_map(|criterion| &criterion.evidence);
        let cited = evidence.filter_map(|evidence| match evidence {
            Evidence::File { file, .. } => Some(file),
            _ => None,
        });
        let names = receipt.files_changed.iter().map(|file| &file.path).chain(cited).chain(others);
        let hashed = |name: &String| {
            (inside(project, name).unwrap_or_else(|_| name.clone()), super::changes::sha256(project, name))
        };
        Self(names.collect::<BTreeSet<_>>().into_iter().map(hashed).collect())
    }

    pub fn changes_in(&self, later: &Self) -> Vec<Finding> {
        let names: BTreeSet<&String> = self.0.keys().chain(later.0.keys()).collect();
        let changed = names.into_iter().filter(|name| self.0.get(*name) != later.0.get(*name));
        let why = "The checks and the judgement are about what it held before. Review the step again.";
        changed
            .map(|name| {
                Finding::high(Category::Other, format!("{name} changed while the agent was judging"), why)
                    .in_file(name)
            })
            .collect()
    }
}
