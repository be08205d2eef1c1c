//! JUnit XML, as Maven, Gradle and most runners' reporters write it.

use roxmltree::{Document, Node};

use super::output::{self, Run};
use super::{Status, Tests, number};

/// The results in a JUnit report. `None` where `xml` is no such report.
pub fn read_junit(xml: &str) -> Option<Tests> {
    let document = Document::parse(xml).ok()?;
    let root = document.root_element();
    if !matches!(root.tag_name().name(), "testsuites" | "testsuite") {
        return None;
    }
    let mut run = Run::default();
    for case in root.descendants().filter(|node| node.has_tag_name("testcase")) {
        let place =
            ["classname", "file"].iter().find_map(|&key| case.attribute(key).filter(|it| !it.is_empty()));
        let name = case.attribute("name").unwrap_or_default();
        run.is_unbuilt |=
            case.children().any(|child| child.attribute("message") == Some("collection failure"));
        run.add(place.map_or_else(|| name.to_owned(), |place| format!("{place}::{name}")), status(case));
    }
    let announced = root.attribute("tests").and_then(number).unwrap_or(0);
    run.is_cut_short = run.tests.len() < announced;
    Some(output::merge(vec![run]))
}

fn status(case: Node<'_, '_>) -> Status {
    let has = |tag: &str| case.children().any(|child| child.has_tag_name(tag));
    // Node marks a failing to-do as both.
    if has("skipped") && !has("error") {
        Status::Skipped
    } else if has("failure") || has("error") {
        Status::Failed
    } else {
        Status::Passed
    }
}
