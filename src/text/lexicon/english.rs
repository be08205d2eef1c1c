//! The meanings, each with its English phrases.

macro_rules! meanings {
    ($($(#[$doc:meta])* $name:ident = $phrases:literal;)*) => {
        /// Something that a plan, a review or a goal may say, in whichever words.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Meaning {
            $($(#[$doc])* $name,)*
        }

        impl Meaning {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn english(self) -> &'static str {
                match self {
                    $(Self::$name => $phrases,)*
                }
            }
        }
    };
}

meanings! {
    // Grammar

    Abbreviation = "e.g, i.e, vs, cf, approx";
    Article = "a, an, the";
    Condition = "if, unless, until, once, when, whenever, whether";
    Copula = "is, are, was, were, remain, remains, stay, stays";
    Denial = "no, not, never, nothing, none, neither, nor, cannot, without, zero, 't, ’t";
    If = "if, unless";
    /// What follows is hoped for, and has not happened.
    Intent = "will, would, should, must, may, might, need, needs, await*, pending, before, to be";
    /// A denial or an intent does not reach past one of these.
    Joiner = "and, but, so, then, because, now, after, which";
    Preposition = "about, across, against, at, by, for, from, in, into, of, on, through, to, under, using, via, with";

    // What has become of a plan

    // ExecPlans

    // Tasks

    // Checks

    // Reviews

    // Goals
}
