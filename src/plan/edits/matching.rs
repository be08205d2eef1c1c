//! Finds a plan's text in a target's bytes, whichever line ends each has.

use std::borrow::Cow;

use memchr::memmem;

use crate::text::Span;

/// Every match, overlapping ones too.
pub(super) fn find_all(content: &[u8], text: &str) -> Vec<Span> {
    let text = with_lf(text);
    let text = text.as_bytes();
    if text.is_empty() {
        return Vec::new();
    }
    if !text.contains(&b'\n') || memchr::memchr(b'\r', content).is_none() {
        return occurrences(content, text).map(|start| (start..start + text.len()).into()).collect();
    }
    // Lines are the same under either line end, so the longest one leads the search.
    let mut offset = 0;
    let lines = text.split(|&byte| byte == b'\n').map(|line| {
        offset += line.len() + 1;
        offset - line.len() - 1..offset - 1
    });
    let anchor = lines.max_by_key(ExactSizeIterator::len).filter(|line| !line.is_empty()).unwrap_or(0..1);
    let grow = |at: usize| {
        let start = match_backward(content, at, &text[..anchor.start])?;
        let start = start
            - usize::from(text[0] == b'\n' && content[start] == b'\n' && content[..start].ends_with(b"\r"));
        Some((start..match_forward(content, at + anchor.len(), &text[anchor.end..])?).into())
    };
    occurrences(content, &text[anchor.clone()]).filter_map(grow).collect()
}

/// The matches of `before` as it is written, else without its final newline; and the text that matched.
pub(super) fn locate<'t>(content: &[u8], before: &'t str) -> (Vec<Span>, &'t str) {
    let exact = find_all(content, before);
    let short = without_final_newline(before);
    // Without a blank line at its end, a text would match in its own result.
    if exact.is_empty() && short.len() < before.len() && !short.ends_with('\n') {
        (find_all_unterminated(content, short), short)
    } else {
        (exact, before)
    }
}

/// `matches` are those of one text, in order.
pub(super) fn lies_inside(span: &Span, matches: &[Span]) -> bool {
    let earlier = &matches[..matches.partition_point(|other| other.start <= span.start)];
    earlier.last().is_some_and(|other| span.end <= other.end)
}

pub(super) fn occurrences(content: &[u8], text: &[u8]) -> impl Iterator<Item = usize> {
    let finder = memmem::Finder::new(text);
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + finder.find(content.get(from..)?)?;
        from = start + 1;
        Some(start)
    })
}

fn match_forward(content: &[u8], start: usize, text: &[u8]) -> Option<usize> {
    text.iter().try_fold(start, |at, &byte| {
        let at = at + usize::from(byte == b'\n' && content[at..].starts_with(b"\r\n"));
        (content.get(at) == Some(&byte)).then_some(at + 1)
    })
}

fn match_backward(content: &[u8], end: usize, text: &[u8]) -> Option<usize> {
    text.iter().rev().try_fold(end, |at, &byte| {
        let length = if byte == b'\n' && content[..at].ends_with(b"\r\n") { 2 } else { 1 };
        content[..at].ends_with(&[byte]).then(|| at - length)
    })
}

/// Like [`find_all`] for text that lost its final newline: `x = 1` must not match in `x = 15`.
pub(super) fn find_all_unterminated(content: &[u8], text: &str) -> Vec<Span> {
    let mut found = find_all(content, text);
    found.retain(|span| !is_within_a_word(content, span.end));
    found
}

/// The parts of `fetch_user_v1` and of `fetchUser` count as words here.
pub(super) fn splits_a_word(content: &[u8], span: &Span) -> bool {
    [span.start, span.end]
        .into_iter()
        .filter_map(|at| content.get(at.checked_sub(1)?..=at))
        .any(|pair| pair.iter().all(u8::is_ascii_digit) || pair.iter().all(u8::is_ascii_lowercase))
}

fn is_within_a_word(content: &[u8], offset: usize) -> bool {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    content[..offset].last().is_some_and(is_word) && content.get(offset).is_some_and(is_word)
}

pub(super) fn without_final_newline(text: &str) -> &str {
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(text)
}

/// How many bytes lie between the start of a file and its first line.
pub(super) fn bom_length(content: &[u8]) -> usize {
    if content.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }
}

pub(super) fn is_line_start(content: &[u8], offset: usize) -> bool {
    offset <= bom_length(content) || content[offset - 1] == b'\n'
}

/// The text without any white space, for comparisons that a formatter or a slip must not upset.
pub(super) fn unspaced(text: impl AsRef<[u8]>) -> Vec<u8> {
    text.as_ref().iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

pub(super) fn is_whole(content: &[u8], text: &str) -> bool {
    let content = content
        .strip_prefix("\u{feff}".as_bytes())
        .filter(|_| !text.starts_with('\u{feff}'))
        .unwrap_or(content);
    match_forward(content, 0, with_lf(text).as_bytes()) == Some(content.len())
}

pub(super) fn starts_at(content: &[u8], start: usize, text: &str) -> Option<Span> {
    content.get(start..)?;
    Some((start..match_forward(content, start, with_lf(text).as_bytes())?).into())
}

pub(super) fn ends_with(content: &[u8], text: &str) -> Option<Span> {
    Some((match_backward(content, content.len(), with_lf(text).as_bytes())?..content.len()).into())
}

/// `text` with the line ends that the target has at `offset`.
pub(super) fn in_line_ends_of<'t>(content: &[u8], offset: usize, text: &'t str) -> Cow<'t, str> {
    let line_end = memchr::memchr(b'\n', &content[offset..])
        .map(|at| offset + at)
        .or_else(|| memchr::memrchr(b'\n', content));
    match line_end {
        Some(at) if content[..at].ends_with(b"\r") => with_lf(text).replace('\n', "\r\n").into(),
        Some(_) => with_lf(text),
        None => text.into(),
    }
}

fn with_lf(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() }
}

/// Replaces each span, from the left; one that overlaps the one before stays.
pub(super) fn replace(content: &mut Vec<u8>, spans: &[Span], text: &str) {
    if let [span] = spans {
        let text = in_line_ends_of(content, span.start, text);
        // Doubling the buffer of a huge file would cost more than the edit.
        content.reserve_exact(text.len().saturating_sub(span.iter().len()));
        content.splice(*span, text.bytes());
        return;
    }
    // In place, so that a huge file is not held twice: move it right by all that it may grow, then copy it back.
    let mut forms: Vec<Cow<'_, str>> = Vec::new();
    let mut form_at = |span: &Span| {
        let form = if text.contains('\n') { in_line_ends_of(content, span.start, text) } else { text.into() };
        forms.iter().position(|known| *known == form).unwrap_or_else(|| {
            forms.push(form);
            forms.len() - 1
        }) as u8
    };
    let chosen: Vec<u8> = spans.iter().map(&mut form_at).collect();
    let texts = chosen.iter().map(|&form| forms[usize::from(form)].as_bytes());
    let room: usize =
        spans.iter().zip(texts.clone()).map(|(span, it)| it.len().saturating_sub(span.iter().len())).sum();
    let length = content.len();
    content.reserve_exact(room);
    content.resize(length + room, 0);
    content.copy_within(..length, room);
    let (mut read, mut written) = (0, 0);
    for (span, text) in spans.iter().zip(texts).chain([(&Span::from(length..length), &[][..])]) {
        if span.start >= read {
            content.copy_within(room + read..room + span.start, written);
            written += span.start - read;
            content[written..][..text.len()].copy_from_slice(text);
            (read, written) = (span.end, written + text.len());
        }
    }
    content.truncate(written);
}
