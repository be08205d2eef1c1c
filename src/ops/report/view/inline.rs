//! Shows one line of a plan's Markdown on a page. Only the tags that are written here can reach it.

use maud::{Markup, PreEscaped, Render};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::text::Span;

/// Put before the text, it makes a paragraph of what would be a heading, a list or a block of HTML.
const OPENING: &str = "x ";

/// What becomes of a link to the web. Any other link is only its words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    Followed,
    /// For a text that stands inside a link or a button.
    Unlinked,
}

/// Code marks, emphasis, strike-through and links are shown as such. HTML stays text, and an image is its words.
pub(super) fn inline(markdown: &str, links: Links) -> Markup {
    only_code(markdown).unwrap_or_else(|| parsed(markdown, links))
}

/// Most texts have no mark but pairs of backticks, and starting the parser costs more than reading them.
fn only_code(markdown: &str) -> Option<Markup> {
    let mut html = String::with_capacity(markdown.len() * 2);
    let mut parts = markdown.split('`');
    let mut text = parts.next()?;
    loop {
        if text.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'~' | b'[' | b'<' | b'\\' | b'&')) {
            return None;
        }
        text.render_to(&mut html);
        let Some(code) = parts.next() else { return Some(PreEscaped(html)) };
        text = parts.next().filter(|_| !code.is_empty())?;
        push_code(&mut html, code);
    }
}

fn push_code(html: &mut String, code: &str) {
    html.push_str("<code>");
    code.render_to(html);
    html.push_str("</code>");
}

fn parsed(markdown: &str, links: Links) -> Markup {
    let line = [OPENING, &markdown.replace(['\n', '\r'], " ")].concat();
    let (mut html, mut closings) = (String::with_capacity(line.len() * 2), Vec::new());
    for (event, range) in Parser::new_ext(&line, Options::ENABLE_STRIKETHROUGH).into_offset_iter() {
        match event {
            Event::Text(text) | Event::InlineHtml(text) => text.render_to(&mut html),
            Event::Code(code) => push_code(&mut html, &code),
            Event::Start(Tag::Link { dest_url, .. })
                if links == Links::Followed && is_on_the_web(&dest_url) =>
            {
                html.push_str("<a rel=\"noreferrer\" href=\"");
                dest_url.render_to(&mut html);
                html.push_str("\">");
                closings.push("</a>");
            }
            Event::Start(tag) => {
                let [opening, closing] = marks(&tag, &line, range.into());
                html.push_str(opening);
                closings.push(closing);
            }
            Event::End(_) => html.extend(closings.pop()),
            _ => {}
        }
    }
    PreEscaped(html.get(OPENING.len()..).unwrap_or_default().to_owned())
}

fn is_on_the_web(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}

/// Marks inside a word, as in `__init__.py` or `a/*/b/*`, are part of it, whatever Markdown makes of them.
fn marks<'l>(tag: &Tag<'_>, line: &'l str, span: Span) -> [&'l str; 2] {
    let written = &line[span];
    let (tags, width) = match tag {
        Tag::Emphasis => (["<em>", "</em>"], 1),
        Tag::Strong => (["<strong>", "</strong>"], 2),
        Tag::Strikethrough => (["<del>", "</del>"], if written.starts_with("~~") { 2 } else { 1 }),
        _ => return ["", ""],
    };
    let joins = |letter: char| letter.is_ascii_alphanumeric() || letter == '/';
    let after = line[span.end..].strip_prefix('.').unwrap_or(&line[span.end..]);
    // `**Goal:**text` and `**re**do` are meant as bold.
    let is_in_a_word = (line[..span.start].ends_with(joins) || after.starts_with(joins))
        && (!written.starts_with("**") || written[width..].starts_with('/'));
    if is_in_a_word { [&written[..width]; 2] } else { tags }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(markdown: &str, expected: &str) {
        assert_eq!(inline(markdown, Links::Followed).0, expected);
    }

    #[test]
    fn inline_markdown_is_shown() {
        check(
            "**Add** `a<b>`, *then* ~~drop~~.",
            "<strong>Add</strong> <code>a&lt;b&gt;</code>, <em>then</em> <del>drop</del>.",
        );
        check(
            "see [it](https://a.example/?a&b)",
            r#"see <a rel="noreferrer" href="https://a.example/?a&amp;b">it</a>"#,
        );
        assert_eq!(inline("[it](https://a.example)", Links::Unlinked).0, "it");
    }

    #[test]
    fn code_marks_are_read_as_the_parser_reads_them() {
        check("`a_<b>` > `*`", "<code>a_&lt;b&gt;</code> &gt; <code>*</code>");
        for text in ["a `b` c", "a `b", "``a`b`` c", "`a` `b", "\\`a`", "`", ""] {
            assert_eq!(inline(text, Links::Followed).0, parsed(text, Links::Followed).0, "{text}");
        }
    }

    #[test]
    fn no_character_of_a_name_or_a_pattern_is_lost() {
        for text in [
            "delete *.log and *.tmp",
            "edit pkg/__init__.py and __main__.py",
            "move src/**/*.rs to a/*/b/*/c",
            "2*3*4 in ~/a or ~5 ms",
            "# [P] 1. a_b_c",
            "- [ ] é*",
        ] {
            check(text, text);
        }
    }

    #[test]
    fn a_plan_can_bring_no_tag_script_or_request() {
        check("<script>a</script>\n<b>", "&lt;script&gt;a&lt;/script&gt; &lt;b&gt;");
        check("[a](javascript:b) ![c](https://a.example/d.png) &lt;e&gt;", "a c &lt;e&gt;");
        check(
            r#"[a](<https://a.example/" onclick="b>)"#,
            r#"<a rel="noreferrer" href="https://a.example/&quot; onclick=&quot;b">a</a>"#,
        );
    }
}
