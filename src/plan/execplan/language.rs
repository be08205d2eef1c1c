//! Placeholders, promises and reports in languages other than English.

use crate::text::prose;

const LONGEST_PLACEHOLDER: usize = 40;

/// A whole sentence that says there is nothing.
#[rustfmt::skip]
const NOTHING: &[&str] = &[
    "无", "無", "なし", "無し", "未定", "없음", "미정", "미착수", "нет", "пока нет", "пока пусто", "ninguna", "ninguno",
    "pendiente", "nenhuma", "nenhum", "pendente", "aucune", "aucun", "keine", "ausstehend",
];
/// Words that say so where they open a sentence, are most of it, or stand beside a name of the log.
#[rustfmt::skip]
const NOTHING_YET: &[&str] = &[
    "暂无", "尚无", "待补充", "待填写", "待更新", "待记录", "持续补充",
    "未着手", "未記入", "未記載", "記載なし", "記入なし", "特になし", "特にない", "まだなし", "まだない", "ではなし", "特記事項",
    "まだありません", "現時点で特記", "現時点では特", "現時点ではな", "今のところな",
    "아직 없", "해당 없", "특이사항 없", "작성 예정", "기록 예정",
    "будет заполн", "заполнить п", "пока не зафиксир",
    "por completar", "se completará", "ninguna todavía", "ninguna por ahora", "a preencher", "a ser preenchid",
    "será preenchid", "nenhuma até", "à compléter", "à remplir", "aucune pour", "noch keine",
];
/// An order to the author has a verb of writing, and either a place or a time and a subject.
#[rustfmt::skip]
const WRITING: &[&str] = &[
    "补充", "填写", "回填", "更新", "记录", "总结",
    "記録する", "追記", "記載する", "記入", "更新する", "残す", "まとめる", "整理する", "記録します", "記載します", "更新します",
    "작성", "기록", "정리", "업데이트", "갱신",
];
#[rustfmt::skip]
const PLACES: &[&str] = &["本节", "此节", "ここに", "このセクション", "本セクション", "本節", "여기에", "이 섹션"];
#[rustfmt::skip]
const TIMES: &[&str] = &[
    "完成后", "完成时", "结束后", "结束时", "实施后", "实现后", "完了時", "完了後", "実装後", "あれば", "随時", "次第",
    "완료 후", "완료 시", "구현 후",
];
#[rustfmt::skip]
const THE_LOG: &[&str] = &[
    "发现", "意外", "决策", "复盘", "成果", "回顾", "発見", "想定外", "意思決定", "振り返り", "マイルストーン", "발견", "회고",
    "раздел",
];
#[rustfmt::skip]
const AHEAD: &[&str] = &[
    "尚未", "完成后", "预期结果", "预期成果", "未着手", "未完了", "未実装", "未実施", "保留中", "完了時に", "完了後に", "実装後に", "る予定",
    "시작하지 않", "구현 전", "완료 후", "할 예정", "아직", "по завершении", "после реализации", "после завершения",
    "ещё не", "еще не", "aún no", "todavía no", "ainda não", "pas encore", "noch nicht",
];
#[rustfmt::skip]
const RESULTS: &[&str] = &[
    "已", "通过", "完成了", "实现了", "した", "済み", "できた", "なった", "했", "됐", "되었", "완료됨", "реализован", "выполнен",
    "добавлен", "готов",
];

/// Whether a fair share of the letters lie outside ASCII: more than a quoted name would bring.
pub(super) fn is_foreign(text: &str) -> bool {
    if text.is_ascii() {
        return false;
    }
    let others = text.chars().filter(|letter| !letter.is_ascii() && letter.is_alphabetic()).count();
    others > 0 && others * 49 > text.bytes().filter(u8::is_ascii_alphabetic).count()
}

/// Whether masked prose opens by saying "nothing yet", and then reports nothing.
pub(super) fn is_placeholder(text: &str) -> bool {
    opening(text).is_some_and(|(first, rest)| {
        // Two characters such as 暂无, "no … yet", also open a real finding.
        let opens_with = |cue: &str| {
            let rest = first.strip_prefix(cue);
            rest.is_some_and(|rest| cue.chars().count() > 3 || !rest.starts_with(char::is_alphanumeric))
        };
        let says_so = |cue: &&str| {
            first.contains(cue)
                && (opens_with(cue) || is_little_more_than(&first, cue) || has_any(&first, THE_LOG))
        };
        let is_short = first.chars().count() <= LONGEST_PLACEHOLDER;
        (NOTHING.contains(&first.as_str()) || (is_short && NOTHING_YET.iter().any(says_so)))
            && !reports_a_result(rest)
    })
}

/// Whether masked prose opens by telling the author what to write.
pub(super) fn is_guidance(text: &str) -> bool {
    opening(text).is_some_and(|(first, _)| {
        let names_time = |time: &&str| {
            first.contains(time) && (is_little_more_than(&first, time) || has_any(&first, THE_LOG))
        };
        has_any(&first, WRITING)
            && (has_any(&first, PLACES) || TIMES.iter().any(names_time))
            && !is_in_the_past(&first)
            && !first.contains(['不', '没'])
    })
}

fn is_little_more_than(sentence: &str, part: &str) -> bool {
    sentence.chars().count() <= part.chars().count() + 4
}

/// Whether a sentence speaks of work that is still to come.
pub(super) fn looks_ahead(sentence: &str) -> bool {
    !sentence.is_ascii() && has_any(&sentence.to_lowercase(), AHEAD)
}

pub(super) fn reports_a_result(text: &str) -> bool {
    // In "once it is done, …" and "if any were found, …" the past reports nothing.
    const CONDITIONS: [&str; 5] = ["場合", "あれば", "たら", "完成后", "若"];
    !text.is_ascii()
        && prose::sentences(text)
            .map(|span| text[span].to_lowercase())
            .any(|sentence| has_any(&sentence, RESULTS) && !has_any(&sentence, &CONDITIONS))
}

/// Japanese and Korean put the tense last; Chinese marks it before the verb.
fn is_in_the_past(sentence: &str) -> bool {
    ["た", "済み", "했다", "했음", "했습니다"].iter().any(|ending| sentence.ends_with(ending))
        || sentence.contains(['已', '了']) && !sentence.contains("完了")
}

/// The first sentence in lower case, and the rest. `None` for a text that is taken for English.
fn opening(text: &str) -> Option<(String, &str)> {
    // An ASCII text can still be Spanish, but only a short one is worth the look.
    if !(text.len() <= LONGEST_PLACEHOLDER || is_foreign(text)) {
        return None;
    }
    let (first, rest) = text.split_at(prose::sentences(text).next()?.end);
    Some((first.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase(), rest))
}

/// These scripts have no spaces between words, or inflect them.
fn has_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}
