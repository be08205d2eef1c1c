//! The labels of a log entry's fields, in the languages that plans are written in.

use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Decision,
    Observation,
    Rationale,
    Date,
    Evidence,
    /// What was done about a discovery. In a decision it is part of the reasoning.
    Remedy,
    /// Another field, such as `Impact:`.
    Remark,
    /// A field only where it opens a paragraph, since the word is common in prose.
    Aside,
    /// A field only of an entry that has a label, since it can also open one.
    Sequel,
    /// The same, and it can be part of the reasoning.
    Context,
}

impl Field {
    /// `name` is in lower case.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "decision" | "决策" | "决定" | "決定" | "決定事項" | "判断" | "결정" | "решение" | "decisión"
            | "decisão" | "décision" | "entscheidung" => Self::Decision,
            "observation"
            | "discovery"
            | "surprise"
            | "观察"
            | "发现"
            | "観察"
            | "観測"
            | "発見"
            | "관찰"
            | "발견"
            | "наблюдение"
            | "observación"
            | "observação"
            | "beobachtung" => Self::Observation,
            "rationale"
            | "reason"
            | "reasoning"
            | "why"
            | "理由"
            | "原因"
            | "根拠"
            | "依据"
            | "이유"
            | "근거"
            | "обоснование"
            | "причина"
            | "justificación"
            | "razón"
            | "motivo"
            | "justificativa"
            | "raison"
            | "begründung" => Self::Rationale,
            "date"
            | "date author"
            | "日期"
            | "日期 作者"
            | "日付"
            | "日付 著者"
            | "日付 担当"
            | "날짜"
            | "날짜 작성자"
            | "дата"
            | "дата автор"
            | "fecha"
            | "fecha autor"
            | "data autor"
            | "datum" => Self::Date,
            "evidence" | "证据" | "証拠" | "증거" | "доказательство" | "evidencia" | "evidência" => {
                Self::Evidence
            }
            "author"
            | "impact"
            | "implication"
            | "implications"
            | "consequence"
            | "consequences"
            | "alternatives"
            | "alternatives considered"
            | "影响"
            | "影響"
            | "代替案"
            | "영향" => Self::Remark,
            "resolution" | "mitigation" => Self::Remedy,
            "fix" | "action" | "workaround" | "status" | "対応" | "对策" => Self::Aside,
            "follow up" | "trade off" => Self::Sequel,
            "context" => Self::Context,
            _ => return None,
        })
    }

    pub fn opens_an_entry(self) -> bool {
        matches!(self, Self::Decision | Self::Observation)
    }

    pub fn adds_to_labelled_entry(self) -> bool {
        matches!(self, Self::Sequel | Self::Context)
    }

    pub fn adds_to_any_entry(self) -> bool {
        !self.opens_an_entry() && !self.adds_to_labelled_entry()
    }
}

/// Each known label in masked prose, wherever it stands, with its span up to and with the colon.
pub(super) fn find(text: &str) -> impl Iterator<Item = (Field, Span)> {
    // The second is the first byte of a full-width colon.
    memchr::memchr2_iter(b':', 0xef, text.as_bytes()).filter_map(|colon| {
        let value = text[colon..].strip_prefix([':', '：'])?;
        let (field, start) = label_ending(&text[..colon])?;
        Some((field, (start..text.len() - value.len()).into()))
    })
}

/// The label of one or two words with which `text` ends, and its offset. A parenthesis may follow it.
fn label_ending(text: &str) -> Option<(Field, usize)> {
    const LONGEST: usize = 200;
    let floor = text.ceil_char_boundary(text.len().saturating_sub(LONGEST));
    let mut rest = text[floor..].trim_end_matches([' ', '\t', '\r', '\n', '_']);
    if rest.ends_with(')') {
        rest = rest[..rest.rfind('(')?].trim_end();
    }
    let before_last = rest.trim_end_matches(char::is_alphanumeric);
    let joined = before_last.trim_end_matches([' ', '/', '-']);
    let before_pair = joined.trim_end_matches(char::is_alphanumeric);
    let last = Some(&rest[before_last.len()..]).filter(|word| !word.is_empty())?;
    let pair = [&joined[before_pair.len()..], last].join(" ");
    let named =
        |name: &str| if name.is_ascii() { Field::named(name) } else { Field::named(&name.to_lowercase()) };
    (named(&pair).map(|field| (field, floor + before_pair.len())))
        .or_else(|| Some((named(last)?, floor + before_last.len())))
}

/// `text` without the bullet and the emphasis that open the label after it.
pub(super) fn before_a_label(text: &str) -> &str {
    text.trim_end_matches(['*', '_', '-', ' ', '\t', '\r', '\n'])
}

/// The part of `span` without the marks of the label before it, or of the one after it.
pub(super) fn between_labels(source: &str, span: Span) -> Span {
    let inner = source[span].trim_start_matches(['*', '_']).trim_start();
    let start = span.end - inner.len();
    (start..start + before_a_label(inner).len()).into()
}

/// Whether a label opens a line or a sentence: "the release date: soon" holds none. `written` is the text
/// before it was masked.
pub(super) fn is_set_off(text: &str, written: &str, field: Field, label: &Span) -> bool {
    let before = text[..label.start].trim_end_matches([' ', '\t', '_', '-', '+', '>']);
    // A wrapped sentence can put the word first on a line, but not in capitals.
    let is_wrapped = !matches!(field, Field::Rationale | Field::Date)
        && written.as_bytes()[label.start].is_ascii_lowercase()
        && before.trim_end().ends_with(|last: char| last.is_alphanumeric() || last == '`')
        && !text[before.len()..label.start].contains(['-', '+']);
    text[label.start..].starts_with("rationale") || !(before.ends_with(char::is_alphanumeric) || is_wrapped)
}
