use super::*;

fn boxes(text: &str) -> Vec<(Mark, String)> {
    let outline = Outline::parse(text).unwrap();
    let item = |id| Some((outline.checkbox(id)?.mark, outline.paragraph_text(outline.own_blocks(id))));
    outline.all().filter_map(item).collect()
}

#[test]
fn boxes_in_code_and_comments_are_not_counted() {
    assert_eq!(boxes("```\n- [ ] a\n```\n\n<!--\n- [ ] b\n-->\n\n    - [ ] c\n\n`- [ ] d`\n"), []);
}

#[test]
fn nested_quoted_and_numbered_boxes_are_counted() {
    let found = boxes("1. [ ] a\n   * [X] b\n\n> + [~] c\n>   wraps\n");
    assert_eq!(
        found,
        [(Mark::Open, "a".into()), (Mark::Done, "b".into()), (Mark::Partial, "c wraps".into())]
    );
}

#[test]
fn dates_links_and_tags_are_no_boxes() {
    assert_eq!(boxes("- [2026-01-29] a\n- [link](url)\n- [x](url)\n- [P] tasks\n- \\[x] escaped\n"), []);
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    let text = "\u{feff}# Title\r\n\r\n- [ ] a\r\n  b\r\n";
    assert_eq!(boxes(text), [(Mark::Open, "a b".into())]);
    assert_eq!(Outline::parse(text).unwrap().title().as_deref(), Some("Title"));
}

#[test]
fn only_an_opening_block_is_frontmatter() {
    let outline = Outline::parse("---\na: 1\n---\n# T\n\n---\n- [ ] kept\n\n---\n").unwrap();
    assert_eq!(outline.slice(outline.frontmatter.unwrap()), "a: 1\n");
    assert_eq!(boxes(outline.source).len(), 1);
    assert_eq!(boxes("---\n\n## Work\n- [ ] kept\n\n---\n").len(), 1);
}

#[test]
fn a_file_wrapped_in_one_fence_is_unwrapped() {
    assert_eq!(boxes("```md\n# T\n- [x] a\n```\n").len(), 1);
}

#[test]
fn prose_hides_code_and_keeps_offsets() {
    let outline = Outline::parse("**A** `é` <!-- b --> C").unwrap();
    assert_eq!(outline.block_prose(0), "  a   ````            c");
}

#[test]
fn absurd_nesting_is_refused() {
    let error = Outline::parse(&">".repeat(100_000)).unwrap_err();
    assert_eq!(error.code, crate::ErrorCode::TooLarge);
}

#[test]
fn no_break_spaces_are_spaces() {
    assert_eq!(
        boxes(&"- [ ] a b\n- [x] c\n".replace(' ', "\u{a0}")),
        [(Mark::Open, "a b".into()), (Mark::Done, "c".into())]
    );
    let outline = Outline::parse("-\u{a0}[ ] a\n  - [ ] b\n").unwrap();
    assert_eq!(outline.children(0).count(), 1, "the second item is nested in the first");
}

#[test]
fn a_formatter_may_have_escaped_the_star_of_an_optional_box() {
    for (text, expected) in [("- [ ]* a", true), ("- [ ]\\* a", true), ("- [ ] *a*", false)] {
        let outline = Outline::parse(text).unwrap();
        assert_eq!(outline.checkbox(1).map(|it| it.is_optional), Some(expected), "{text}");
    }
}
