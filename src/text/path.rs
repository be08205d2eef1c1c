//! File paths as plans write them, and the few operations on `/`-separated paths.

use super::list::List;

const EXTENSIONS: List = List(
    "adoc, astro, bash, bat, bats, c, cabal, cc, cfg, cjs, clj, cmake, cmd, conf, cpp, cs, csproj, css,
    csv, cts, dart, dhall, elm, erl, ex, exs, f90, feature, fish, ftl, go, gql, gradle, graphql, groovy,
    h, hpp, hs, html, ico, ini, ipynb, j2, java, jpg, js, json, jsonc, jsonl, jsx, kt, kts, less, lock,
    lua, md, mdc, mdx, mjs, mk, ml, mts, nix, php, pl, plist, png, prisma, properties, proto, ps1, py,
    pyi, rb, rs, rst, scala, scss, sh, snap, sql, svelte, svg, swift, tf, tmpl, toml, ts, tsv, tsx, txt,
    vue, wgsl, xml, yaml, yml, zig, zsh",
);

const BARE_NAMES: List = List(
    "Makefile, Dockerfile, Justfile, justfile, Gemfile, Procfile, Rakefile, LICENSE, CODEOWNERS, go.mod,
    go.sum, .gitignore, .gitattributes, .dockerignore, .editorconfig, .npmrc, .nvmrc, .prettierrc,
    .eslintrc, .env",
);

const SOURCE_FOLDERS: List = List(
    "src, e2e, scripts, .claude, .github, thoughts, docs, test, tests, lib, cmd, pkg, internal, packages,
    crates, apps",
);

/// Names of products and of well-known members that look like file names.
const LOOKALIKES: List = List(
    "node.js, next.js, vue.js, react.js, three.js, chart.js, express.js, nuxt.js, d3.js, res.json,
    req.json, response.json",
);

/// The project-relative path that a token names, without a `:line`, `#anchor` or `::item` suffix.
/// Globs and brackets stay.
pub fn as_path(token: &str) -> Option<&str> {
    let token = token.trim();
    if memchr::memchr2(b'.', b'/', token.as_bytes()).is_none() && !BARE_NAMES.has(token) {
        return None;
    }
    let (path, suffix) = token.split_at(memchr::memchr2(b':', b'#', token.as_bytes()).unwrap_or(token.len()));
    let path = path.trim_start_matches("./");
    if suffix.contains("://") || path.contains(is_foreign) || path.starts_with(['/', '~', '@', '-', '$']) {
        return None;
    }
    let name = file_name(path);
    let is_file = BARE_NAMES.has(name)
        || name.starts_with(".env.")
        || name.rsplit_once('.').is_some_and(|(stem, extension)| {
            let is_only_a_suffix = stem.is_empty() || (stem == "*" && name == path);
            !is_only_a_suffix && EXTENSIONS.has(extension)
        });
    let is_in_source_folder = || path.split_once('/').is_some_and(|(top, _)| SOURCE_FOLDERS.has(top));
    let is_folder = path.ends_with('/') && path.contains(char::is_alphanumeric);
    let is_lookalike = || {
        name == path && LOOKALIKES.has(&path.to_ascii_lowercase())
            || path.ends_with("()")
            // `internal/parse.Parser` is a member of a package.
            || matches!(extension(name).as_bytes(), [b'A'..=b'Z', b'a'..=b'z', _, _, ..])
            || path.contains(".../")
    };
    ((is_file || is_folder || is_in_source_folder()) && !is_lookalike()).then_some(path)
}

fn is_foreign(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '<' | '>' | '|' | '=' | '"' | '\'' | '`' | ';' | '\\' | '…')
}

/// The paths written without code marks in `text`, each with its offset.
/// "and/or" is no path, so these need a file extension.
pub fn bare_paths(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = text.as_bytes();
    let mut end = 0;
    // Most dots end a sentence, so only the words around the others are looked at.
    let inner_dots = memchr::memchr_iter(b'.', bytes)
        .filter(|&dot| bytes.get(dot + 1).is_some_and(u8::is_ascii_alphanumeric));
    inner_dots.filter_map(move |dot| {
        let start =
            end + bytes.get(end..dot)?.iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1);
        end = bytes[dot..].iter().position(u8::is_ascii_whitespace).map_or(text.len(), |space| dot + space);
        let word = text[start..end].trim_end_matches(['.', ',', ';', ':', ')', '*', '"', '_']);
        let token = word.rsplit("](").next()?.trim_start_matches(['(', '*', '"']);
        let path = as_path(token).filter(|path| file_name(path).contains('.'))?;
        Some((start + word.len() - token.len(), path))
    })
}

pub fn file_name(path: &str) -> &str {
    &path[path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1)..]
}

/// The folder of `path`; empty at the top.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Each folder above `path`, outermost first, and then `path` itself.
pub fn with_folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash]).chain([path])
}

/// The file name without its last extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// Whether a name lies outside the project. Those inside are relative to its root.
pub fn is_outside(name: &str) -> bool {
    std::path::Path::new(name).is_absolute()
}

/// Whether a package manager writes the file, for it to be committed.
pub fn is_lock_file(path: &str) -> bool {
    ["lock", "lockb", "sum"].contains(&extension(path)) || stem(path).ends_with("-lock")
}

/// Whether `path` is `place` or lies in it. Every path lies in the empty one.
pub fn is_under(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| place.is_empty() || rest.is_empty() || rest.starts_with('/'))
}

pub fn is_markdown(path: &str) -> bool {
    let ends_in = |end: &str| {
        path.len()
            .checked_sub(end.len())
            .is_some_and(|at| path.as_bytes()[at..].eq_ignore_ascii_case(end.as_bytes()))
    };
    ends_in(".md") || ends_in(".markdown")
}

/// What follows the subject in a test file's name.
pub const TEST_ENDINGS: [&str; 9] =
    ["_test", "_tests", "-test", ".test", ".spec", "_spec", "Test", "Tests", "Spec"];

/// Whether the file holds tests or their data, by the conventions of the common languages.
pub fn is_test_file(path: &str) -> bool {
    const FOLDERS: List =
        List("test, tests, Tests, __tests__, e2e, testdata, __fixtures__, __mocks__, __snapshots__");
    let (stem, extension) = (stem(path), extension(path));
    let is_in = |folders: List| parent(path).split('/').any(|folder| folders.has(folder));
    // Prose about tests, and specifications, have such names too.
    let is_program =
        !matches!(extension, "md" | "mdx" | "rst" | "txt" | "log" | "json" | "yml" | "yaml" | "toml");
    // Rust and Go give no meaning to the start of a name.
    let has_prefix =
        (stem.starts_with("test_") || stem.starts_with("test-")) && !matches!(extension, "rs" | "go");
    let is_named = has_prefix
        || matches!(stem, "test" | "tests" | "conftest")
        || stem.ends_with(".test-d")
        || TEST_ENDINGS.iter().any(|ending| stem.ends_with(ending));
    is_in(FOLDERS)
        || matches!(extension, "snap" | "bats")
        || (is_program && (is_named || is_in(List("spec"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_paths_from_other_code() {
        for (token, expected) in [
            ("./src/a.rs:12-14", Some("src/a.rs")),
            ("src/app/(x)/[...all]/*.ts", Some("src/app/(x)/[...all]/*.ts")),
            ("Makefile", Some("Makefile")),
            (".husky/", Some(".husky/")),
            ("Node.js", None),
            ("internal/parse.Parser", None),
            ("scripts/plot.R", Some("scripts/plot.R")),
            ("and/or", None),
            (".ts", None),
            ("cargo test a.rs", None),
            ("specs/<name>/tasks.md", None),
            ("https://example.com/a.md", None),
        ] {
            assert_eq!(as_path(token), expected, "{token}");
        }
    }
}
