//! A file as a row of named pieces, each either test or code, and the mixing of two such rows.

use std::collections::{HashMap, VecDeque};

pub struct Piece<'t> {
    /// What finds its counterpart in another version of the file.
    pub key: String,
    /// For a piece that holds others, what comes before them.
    pub text: &'t str,
    pub role: Role<'t>,
}

pub enum Role<'t> {
    Code,
    Test,
    /// An example in documentation, which cannot stand without the code after it.
    Example,
    Holder {
        inner: Vec<Piece<'t>>,
        closing: &'t str,
    },
}

/// Each test of `tests` takes the place of its counterpart in `code`; those that have none come last.
pub fn mix(code: &[Piece<'_>], tests: &[Piece<'_>]) -> String {
    let mut unplaced: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (index, piece) in tests.iter().enumerate() {
        unplaced
            .entry((piece.key.as_str(), std::mem::discriminant(&piece.role)))
            .or_default()
            .push_back(index);
    }
    let mut is_placed = vec![false; tests.len()];
    let mut mixed = String::new();
    for piece in code {
        let key = (piece.key.as_str(), std::mem::discriminant(&piece.role));
        let counterpart = unplaced.get_mut(&key).and_then(VecDeque::pop_front).map(|index| {
            is_placed[index] = true;
            &tests[index]
        });
        match &piece.role {
            Role::Code => mixed.push_str(piece.text),
            Role::Test | Role::Example => mixed.extend(counterpart.map(|test| test.text)),
            Role::Holder { inner, closing } => {
                let inner_tests = match counterpart {
                    Some(Piece { role: Role::Holder { inner, .. }, .. }) => inner.as_slice(),
                    _ => &[],
                };
                mixed.extend([piece.text, &mix(inner, inner_tests), closing]);
            }
        }
    }
    for (piece, _) in
        tests.iter().zip(is_placed).filter(|(piece, placed)| !placed && matches!(piece.role, Role::Test))
    {
        mixed.extend(["\n", piece.text, "\n"]);
    }
    mixed
}
