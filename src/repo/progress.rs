//! What a long operation tells its caller on the way. The library itself never prints.

/// What an operation tells its [`Observer`] on the way.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// A new stage of the work.
    Step(&'a str),
    /// A command from a plan or a project is about to run.
    Command(&'a str),
    /// What an agent is doing right now; the next event replaces it.
    Activity(&'a str),
    /// What an agent printed, as it comes.
    Transcript(&'a [u8]),
    /// What the request in hand has cost so far, in US dollars.
    Spent(f64),
    /// Something that the user should know, and that does not stop the work.
    Warning(&'a str),
}

/// Hears an operation's events, from any of its threads. `&|_| ()` ignores them.
pub type Observer<'a> = &'a (dyn Fn(Event<'_>) + Sync);
