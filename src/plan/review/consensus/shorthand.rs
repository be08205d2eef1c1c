//! Writes "Step" before a bare number where nothing else can be meant:
//! "1 ACCEPT · 2 ACCEPT", "8 is a MODIFY", "id: 3".

use super::lines::{Kind, Line};
use super::{Verdict, labels, numbers};
use crate::plan::review::steps::StepId;
use crate::text::prose;

/// A number right before a verdict, which may as well be a count.
struct Pair {
    line: usize,
    at: usize,
    number: StepId,
    verdict: Verdict,
}

pub(super) fn spell_out(lines: &mut [Line]) {
    let (mut pairs, mut places) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.place.kind != Kind::Code) {
        if let Some(number) = record_number(line) {
            line.text = format!("Step {number}");
        }
        for at in clauses_opening_with_a_digit(&line.text) {
            let Some((steps, rest)) = numbers::list(prose::first_chars(&line.text[at..], 80)) else {
                continue;
            };
            let Some((verdict, word)) = labels::verdict_words(rest).into_iter().next() else { continue };
            let link = rest[..word.start].trim_matches([' ', '*', '`']);
            match steps[..] {
                _ if !labels::is_shouted(&rest[word]) => {}
                [number] if link.is_empty() => pairs.push(Pair { line: index, at, number, verdict }),
                // "3 are ACCEPT, 1 is MODIFY" counts.
                [number] if number > 1 && ["is", "is a", "is an"].contains(&link) => places.push((index, at)),
                [_] if link == "=" => places.push((index, at)),
                [_, _, ..] if ["", "are", "are both", "are all"].contains(&link) => places.push((index, at)),
                _ => {}
            }
        }
    }
    let runs = pairs.chunk_by(|pair, next| pair.number.checked_add(1) == Some(next.number));
    places.extend(runs.filter(|run| repeats_a_verdict(run)).flatten().map(|pair| (pair.line, pair.at)));
    places.sort_unstable();
    for places in places.chunk_by(|place, next| place.0 == next.0) {
        let text = &mut lines[places[0].0].text;
        let cuts: Vec<usize> =
            [0].into_iter().chain(places.iter().map(|&(_, at)| at)).chain([text.len()]).collect();
        *text = cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect::<Vec<_>>().join("Step ");
    }
}

/// A count names each verdict once.
fn repeats_a_verdict(run: &[Pair]) -> bool {
    run.iter().enumerate().any(|(index, pair)| run[..index].iter().any(|it| it.verdict == pair.verdict))
}

/// The number in a YAML record's opening `- id: 3`.
fn record_number(line: &Line) -> Option<StepId> {
    let (key, value) = (line.place.kind == Kind::Item).then(|| line.text.split_once(": "))??;
    ["id", "step_id", "stepId"].contains(&key).then(|| value.parse().ok())?
}

fn clauses_opening_with_a_digit(text: &str) -> impl Iterator<Item = usize> {
    let mut is_in_a_list = false;
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        is_in_a_list &= !byte.is_ascii_uppercase();
        if !byte.is_ascii_digit() || is_in_a_list {
            return None;
        }
        is_in_a_list = true;
        let before = text[..at].trim_end_matches([' ', '*']);
        let is_spaced = text[before.len()..at].contains(' ');
        (before.is_empty() || is_spaced && before.ends_with(['.', ',', ';', ':', '|', '·', '•']))
            .then_some(at)
    })
}
