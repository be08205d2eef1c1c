//! Keeps the secrets of planc's environment out of all that it stores or commits.

use std::borrow::Cow;
use std::path::Path;
use std::sync::LazyLock;

use crate::text::secrets;

static KNOWN: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut known = Vec::new();
    for (name, value) in std::env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        // `SSH_AUTH_SOCK` and its like say where a secret is.
        let is_a_place = |value: &&str| value.starts_with('/') && Path::new(value).exists();
        let found = secrets::secrets_in_variable(&name, &value);
        known.extend(found.into_iter().filter(|it| !is_a_place(it)).map(str::to_owned));
    }
    known
});

/// Puts `***` for the values of secret-looking environment variables, and for credentials in URLs.
/// Call it before the text is shortened, since half of a secret is not recognised.
pub fn mask(text: &str) -> Cow<'_, str> {
    secrets::mask(text, &KNOWN)
}
