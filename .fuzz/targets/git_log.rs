//! The output of `git log`.
#![no_main]

use std::ops::ControlFlow;

use planc::plan::history::History;
use planc::repo::git::log_stream;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut commits, mut tagged) = (Vec::new(), Vec::new());
    let _ = log_stream::read(&mut &*bytes, |record| {
        commits.push(record.commit);
        tagged.extend(record.tagged);
        ControlFlow::Continue(())
    });
    History::new(commits, tagged, Vec::new());
});
