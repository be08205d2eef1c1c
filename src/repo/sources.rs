//! A project's files, as the search for a goal reads them.

use std::sync::mpsc;

use ignore::WalkState;

use super::{files, find, transaction};
use crate::Project;
use crate::plan::synth::search::{Counter, Repository, Scanned};

impl Repository for Project {
    fn scan(&self, counter: &Counter) -> Vec<Scanned> {
        let (sender, receiver) = mpsc::channel();
        find::walker(self, "").build_parallel().run(|| {
            let (sender, mut text) = (sender.clone(), Vec::new());
            Box::new(move |entry| {
                if let Some(file) = entry.ok().filter(|it| it.file_type().is_some_and(|kind| kind.is_file()))
                    && let name = self.name_of(file.path())
                    && counter.wants(&name)
                    && files::read_source_into(file.path(), &mut text)
                {
                    let _ = sender.send(counter.count(name, &text));
                }
                WalkState::Continue
            })
        });
        drop(sender);
        receiver.into_iter().collect()
    }

    fn text(&self, name: &str) -> String {
        let mut bytes = Vec::new();
        files::read_source_into(&self.path(name), &mut bytes);
        String::from_utf8_lossy_owned(bytes)
    }

    fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    fn is_free(&self, name: &str) -> bool {
        transaction::resolve(&self.root, name).is_ok_and(|real| !self.path(&real).exists())
    }

    fn name_of(&self, path: &str) -> String {
        Project::name_of(self, path.as_ref())
    }
}
