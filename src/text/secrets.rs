//! Finds secrets in what programs print: known values, credentials in URLs, and `NAME=value` settings.

use std::borrow::Cow;

use super::Span;
use crate::text::order::OrderBy;

/// What stands in the place of a secret.
pub const MASK: &str = "***";

/// How a part of a variable's name ends where its value is a secret.
const SECRET_ENDINGS: [&str; 12] = [
    "AUTH",
    "COOKIE",
    "CREDENTIAL",
    "CREDENTIALS",
    "KEY",
    "PASS",
    "PASSPHRASE",
    "PASSWD",
    "PASSWORD",
    "SECRET",
    "SIGNATURE",
    "TOKEN",
];

/// The texts to hide wherever they are printed, given one environment variable.
pub fn secrets_in_variable<'v>(name: &str, value: &'v str) -> Vec<&'v str> {
    // A program often prints the password of a connection string by itself.
    let passwords = credentials_in_urls(value).map(|span| &value[span]);
    let mut secrets: Vec<&str> = passwords.map(|it| it.split_once(':').map_or(it, |(_, it)| it)).collect();
    if is_secret_name(name) {
        secrets.extend(value.lines().map(str::trim));
    }
    // Hiding `true` or `8080` everywhere would ruin the text and protect nothing.
    let is_mixed = |it: &str| !it.chars().all(char::is_alphabetic) && !it.chars().all(char::is_numeric);
    secrets.retain(|it| it.len() >= 6 || (it.len() >= 4 && is_mixed(it)));
    secrets
}

/// `text` without the `known` secrets, and without those that its own form gives away.
pub fn mask<'t>(text: &'t str, known: &[String]) -> Cow<'t, str> {
    let found =
        known.iter().flat_map(|it| text.match_indices(it).map(|(at, it)| Span::from(at..at + it.len())));
    let mut spans: Vec<Span> = found.chain(credentials_in_urls(text)).chain(assigned_secrets(text)).collect();
    if spans.is_empty() {
        return text.into();
    }
    spans.order_by(|span| span.start);
    let (mut masked, mut end) = (String::new(), 0);
    for span in spans {
        if span.start > end || masked.is_empty() {
            masked.extend([&text[end..span.start], MASK]);
        }
        end = end.max(span.end);
    }
    (masked + &text[end..]).into()
}

fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let is_secret = |part: &str| SECRET_ENDINGS.iter().any(|ending| part.ends_with(ending));
    name.ends_with("_PWD") || name.split(['_', '-']).any(is_secret)
}

/// What stands between `://` and `@`, but for a mere login name, as in `ssh://git@host`.
fn credentials_in_urls(text: &str) -> impl Iterator<Item = Span> {
    text.match_indices("://").filter_map(|(at, mark)| {
        let start = at + mark.len();
        let url = first_value(&text[start..], &[]);
        let authority = url.split('/').next()?;
        // A password may hold a bare `/`, which a port never comes before.
        let has_password =
            authority.split_once(':').is_some_and(|(_, it)| it.parse::<u16>().is_err() && !it.contains(']'));
        let length = authority.rfind('@').or_else(|| url.find('@').filter(|_| has_password))?;
        let is_web = text[..at].ends_with("http") || text[..at].ends_with("https");
        let password = url[..length].rsplit(':').next()?;
        (is_literal(password) && (is_web || url[..length].contains(':')))
            .then_some((start..start + length).into())
    })
}

/// The values in `DB_PASSWORD=…`, as shells and build tools echo them, and in a URL's `?token=…`.
fn assigned_secrets(text: &str) -> impl Iterator<Item = Span> {
    text.match_indices('=').filter_map(|(at, _)| {
        let ahead = text[..at].trim_end_matches(|it: char| it.is_ascii_alphanumeric() || "_-".contains(it));
        let name = &text[ahead.len()..at];
        let is_parameter = ahead.ends_with(['?', '&']);
        let is_variable = !name.contains(char::is_lowercase);
        let rest = ((is_parameter || is_variable) && is_secret_name(name)).then_some(&text[at + 1..])?;
        let (start, value) = match rest.chars().next()? {
            quote @ ('"' | '\'') => (at + 2, rest[1..].split([quote, '\n']).next()?),
            _ => (at + 1, first_value(rest, if is_parameter { &['&', '#'] } else { &[] })),
        };
        // `PASS=3` is a test runner's count.
        (is_literal(value) && value.parse::<u16>().is_err()).then_some((start..start + value.len()).into())
    })
}

/// The text up to white space, a quote or one of `ends`. The limit keeps a search linear.
fn first_value<'t>(text: &'t str, ends: &[char]) -> &'t str {
    let text = &text[..text.floor_char_boundary(4096)];
    let is_end = |it: char| it.is_whitespace() || "\"'`<>".contains(it) || ends.contains(&it);
    text.split(is_end).next().unwrap_or_default()
}

/// `$TOKEN` only names a secret.
fn is_literal(value: &str) -> bool {
    let is_reference =
        |name: &str| name.chars().all(|it| it.is_ascii_uppercase() || "_{}0123456789".contains(it));
    !value.is_empty() && !value.starts_with('=') && !value.strip_prefix('$').is_some_and(is_reference)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_that_its_form_gives_away_is_masked() {
        for (text, expected) in [
            ("at postgres://app:pw@db/x now", "at postgres://***@db/x now"),
            ("redis://:p@ss@host:1", "redis://***@host:1"),
            ("'mysql://app:p/w@db'", "'mysql://***@db'"),
            ("https://ghp1234@host/a.git", "https://***@host/a.git"),
            ("http://host/a?page=2&access_token=abc&x=1", "http://host/a?page=2&access_token=***&x=1"),
            ("PGPASSWORD=abc psql; API_KEY='a b' x", "PGPASSWORD=*** psql; API_KEY='***' x"),
        ] {
            assert_eq!(mask(text, &[]), expected);
        }
    }

    #[test]
    fn other_text_stays() {
        let text = "ssh://git@host http://host:80/@scope/a sort(key=len) PASS=3 API_KEY=$KEY \
                    https://me:${TOKEN}@host MAX_TOKENS=9 A_KEY==1";
        assert_eq!(mask(text, &[]), text);
    }

    #[test]
    fn the_values_of_secret_variables_are_masked_anywhere() {
        let variables = [
            ("GH_TOKEN", "abcdef12"),
            ("MYSQL_PWD", "ef12é9"),
            ("DATABASE_URL", "postgres://app:hunter2@db/x"),
            ("USE_AUTH", "true"),
            ("PWD", "/work/dir"),
        ];
        let secrets = variables.into_iter().flat_map(|(name, value)| secrets_in_variable(name, value));
        let known: Vec<String> = secrets.map(str::to_owned).collect();
        assert_eq!(mask("abcdef12é9, hunter2, true, /work/dir", &known), "***, ***, true, /work/dir");
    }
}
