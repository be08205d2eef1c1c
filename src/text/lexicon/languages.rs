//! One table for each language other than English. A meaning that a table lacks is not read in that language.
//!
//! A phrase outside ASCII is found inside words too, so a stem is enough.

use super::english::Meaning::{self, *};

type Table = &'static [(Meaning, &'static str)];

pub(super) const ALL: &[Table] = &[CHINESE];

const CHINESE: Table = &[(Denial, "未, 不, 没, 沒, 无, 無")];
