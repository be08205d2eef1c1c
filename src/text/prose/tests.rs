use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::text::lexicon::{self, Meaning};

#[test]
fn phrases_are_whole_words() {
    assert!(has_phrase("prefixed, then fixed", "fixed"));
    assert!(!has_phrase("prefixed fixedly", "fixed"));
}

#[test]
fn sentences_pass_over_abbreviations_and_file_names() {
    let text = "see a.rs, e.g. here. (next one.) 完成。last";
    let found: Vec<_> = sentences(text).map(|span| text[span].trim()).collect();
    assert_eq!(found, ["see a.rs, e.g. here.", "(next one.)", "完成。", "last"]);
    assert_eq!((first_sentence(text), last_sentence(text)), (found[0], found[3]));
}

#[test]
fn clauses_end_at_punctuation_but_not_inside_a_word() {
    let found: Vec<_> = clauses("v1.2 is re-run, twice (no more) - done.\nso\nit is\r\n\r\nlast").collect();
    assert_eq!(found, ["v1.2 is re-run", "twice", "no more", "done", "so\nit is", "last"]);
}

#[test]
fn a_keyword_is_asserted_denied_or_supposed() {
    for (text, denied, supposed) in [
        ("it is green", false, false),
        ("it isn't green", true, false),
        ("it isn’t *green*", true, false),
        ("nothing is green", true, false),
        ("none of the tests are green", true, false),
        ("it was not red, and is green", false, false),
        ("it did not fail but is green", false, false),
        ("尚未 green", true, false),
        ("it should be green", false, true),
        ("it should not be green", true, true),
        ("once the long suite of tests is green", false, true),
        ("if it builds, it is green", false, true),
    ] {
        let start = text.find("green").unwrap();
        let clause = Clause::around(text, (start..start + 5).into());
        assert_eq!((clause.is_denied(), clause.is_supposed()), (denied, supposed), "{text}");
    }
}

#[test]
fn shortening_counts_characters() {
    assert_eq!(shorten("ééé ééé ééé", 9), "ééé ééé…");
    assert_eq!(shorten("ééé", 3), "ééé");
    assert_eq!([0, 2, 9].map(|count| last_chars("aéb", count)), ["", "éb", "aéb"]);
}

#[test]
fn every_entry_of_the_lexicon_finds_its_own_words() {
    for &meaning in Meaning::ALL {
        for entry in meaning.entries() {
            let word = |slot: &'static str| match slot.trim_suffix('?').rsplit('|').next().unwrap() {
                "^" | "$" => "",
                "…" => "some words",
                "#" => "12",
                choice => choice.trim_suffix('*'),
            };
            assert!(!entry.contains("||") && !entry.contains("| "), "{entry}");
            let text = one_line(&entry.split_whitespace().map(word).collect::<Vec<_>>().join(" "));
            assert!(meaning.is(&text) && meaning.is(&text.to_ascii_uppercase()), "{meaning:?}: {entry}");
        }
    }
}

fn any_prose() -> impl Strategy<Value = String> {
    let pieces = [
        "not", "if", "no", "'t", "fixed", "e.g", "`", "未", "é", "1", " ", " ", "\n", "-", ".", ",", "*",
        "。",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..24).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sentences_and_clauses_lose_no_word(text in any_prose()) {
        let all: Vec<&str> = words(&text).collect();
        prop_assert_eq!(&all, &Vec::from_iter(sentences(&text).flat_map(|span| words(&text[span]))));
        prop_assert_eq!(&all, &Vec::from_iter(clauses(&text).flat_map(words)));
        prop_assert_eq!(&all, &Vec::from_iter(word_spans(&text).map(|span| &text[span])));
    }

    #[test]
    fn phrases_are_found_in_order_and_in_any_case(text in any_prose()) {
        for &meaning in Meaning::ALL {
            let found: Vec<Span> = meaning.find_all(&text).collect();
            prop_assert!(found.is_sorted_by(|a, b| a.end <= b.start));
            prop_assert!(found.iter().all(|it| !splits_a_word(&text, it.start) && !splits_a_word(&text, it.end)));
            prop_assert_eq!(meaning.opens(&text), found.first().is_some_and(|it| it.start == 0));
            prop_assert_eq!(&found, &Vec::from_iter(meaning.find_all(&text.to_ascii_uppercase())));
        }
    }

    #[test]
    fn a_denial_right_before_a_keyword_denies_it(lead in any_prose()) {
        let text = format!("{lead} never green");
        prop_assert!(Clause::around(&text, (text.len() - 5..text.len()).into()).is_denied());
        prop_assert!(lexicon::Denial.is_in(&text));
    }
}
