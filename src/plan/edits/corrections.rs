//! Notices a change that was rewritten in the plan after it had been applied. Its new text would go in
//! beside the old.

use foldhash::HashSet;

use super::record::{Owner, Record, has_most_words};
use super::{Change, Edit, unrecorded};
use crate::text::prose;

/// The edits that the plan once made to a file, that the file still holds, and that the plan no longer has.
pub(super) fn dropped<'r>(
    records: &'r [Record],
    owner: &Owner,
    planned: &[(String, &Change)],
) -> Vec<&'r Edit> {
    let keys: HashSet<&str> = planned.iter().map(|(key, _)| key.as_str()).collect();
    let is_own =
        |record: &Record| owner.owns(record) && record.folder.as_ref().is_none_or(|it| *it == owner.folder);
    let dropped = records.iter().filter(|record| is_own(record) && !keys.contains(record.key.as_str()));
    dropped.map(|record| &record.edit).collect()
}

/// Whether `edit` works on the same text as `earlier`, or inserts much the same, without building on it.
pub(super) fn corrects(edit: &Edit, earlier: &Edit) -> bool {
    if [edit, earlier].iter().any(|it| matches!(it, Edit::Create { .. })) {
        return false;
    }
    let ((old, new), (earlier_old, earlier_new)) = (edit.texts(), earlier.texts());
    let [added, earlier_added] =
        [(old, new), (earlier_old, earlier_new)].map(|(old, new)| unrecorded::shared_and_own(old, new).1[1]);
    let (old, earlier_old) = (old.trim(), earlier_old.trim());
    if !earlier_added.trim().is_empty() && old.contains(earlier_added.trim()) {
        return false;
    }
    let is_same_place = match (old, earlier_old) {
        ("", _) | (_, "") => old == earlier_old,
        _ => old.contains(earlier_old) || (earlier_old.contains(old) && edit.is_insertion()),
    };
    let is_same_text = || {
        let common = prose::words(old).chain(prose::words(earlier_old)).collect();
        edit.is_insertion()
            && earlier.is_insertion()
            && has_most_words(added.as_bytes(), earlier_added, common)
    };
    is_same_place || is_same_text()
}
