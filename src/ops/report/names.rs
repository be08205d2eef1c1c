//! Tells apart the plans that their titles do not, such as those that are all headed "Tasks".

use foldhash::HashMap;

use super::row::Row;
use crate::text::path;

/// Names such a plan after its file or, where that is no better, after its folder.
pub(super) fn give(rows: &mut [Row]) {
    let mut by_title: HashMap<&str, usize> = HashMap::default();
    let mut by_file: HashMap<(&str, &str), usize> = HashMap::default();
    for row in rows.iter() {
        *by_title.entry(&row.title).or_default() += 1;
        *by_file.entry((&row.title, path::stem(&row.path))).or_default() += 1;
    }
    let name = |row: &Row| {
        let (title, file) = (row.title.as_str(), path::stem(&row.path));
        let is_the_files = title.eq_ignore_ascii_case(file);
        let name = match by_file[&(title, file)] > 1 || is_the_files {
            true => path::file_name(path::parent(&row.path)),
            false => file,
        };
        // A file name with several words says what the plan is about; `tasks` or `plan` does not.
        let is_vague = by_title[title] > 1 || is_the_files && title.chars().all(char::is_alphabetic);
        (is_vague && !name.is_empty()).then(|| name.to_owned())
    };
    let names: Vec<Option<String>> = rows.iter().map(name).collect();
    rows.iter_mut().zip(names).for_each(|(row, name)| row.name = name);
}
