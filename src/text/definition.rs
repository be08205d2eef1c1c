//! Recognises the lines of source code that define something, in the common languages.

use super::list::List;
use foldhash::HashMap;

use super::path;

const MODIFIERS: List = List(
    "pub, crate, super, export, default, async, unsafe, public, private, protected, static, final,
    abstract, declare, sealed, internal, extern",
);
const KEYWORDS: List = List(
    "fn, def, func, function, fun, class, struct, enum, trait, interface, type, record, module, protocol",
);

/// Extensions whose files can use each other's definitions.
const LANGUAGES: [(&str, &[&str]); 13] = [
    ("Rust", &["rs"]),
    ("TypeScript or JavaScript", &["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte"]),
    ("Python", &["py", "pyi"]),
    ("Go", &["go"]),
    ("Java", &["java", "kt", "scala", "groovy"]),
    ("C", &["c", "h", "cc", "cpp", "hpp"]),
    ("C#", &["cs"]),
    ("Ruby", &["rb"]),
    ("Swift", &["swift"]),
    ("PHP", &["php"]),
    ("Haskell", &["hs"]),
    ("Elixir", &["ex", "exs"]),
    ("Shell", &["sh", "bash", "zsh"]),
];

/// The family of languages of a source file.
pub fn language(file: &str) -> Option<&'static str> {
    let extension = path::extension(file);
    LANGUAGES.iter().find(|(_, extensions)| extensions.contains(&extension)).map(|&(name, _)| name)
}

/// The name of the function, type or top-level constant that a line defines.
pub fn defined_name(line: &str) -> Option<&str> {
    let code = line.trim_start();
    if !code.starts_with(|letter: char| letter.is_ascii_lowercase()) {
        return None;
    }
    // A Go method names its receiver first.
    if let Some(rest) = code.strip_prefix("func (") {
        return identifiers(rest.split_once(')')?.1).next();
    }
    let mut words = identifiers(code).skip_while(|word| MODIFIERS.has(word));
    let (keyword, name) = (words.next()?, words.next()?);
    let is_constant = ["const", "let", "var"].contains(&keyword);
    let after_keyword = code[code.find(keyword)? + keyword.len()..].starts_with([' ', '*']);
    match name {
        "fn" | "enum" if is_constant => words.next(),
        _ => (after_keyword && (KEYWORDS.has(keyword) || (is_constant && code.len() == line.len())))
            .then_some(name),
    }
}

/// The names that `old` defines and that `new` defines otherwise, or not at all. In no order.
pub fn changed<'o>(old: &'o str, new: &str) -> Vec<&'o str> {
    let new = own_lines(new);
    own_lines(old).into_iter().filter(|(name, lines)| new.get(name) != Some(lines)).map(|it| it.0).collect()
}

/// The lines of each definition, told by their indentation, without those of the definitions within it.
fn own_lines(source: &str) -> HashMap<&str, Vec<&str>> {
    let mut lines: HashMap<&str, Vec<&str>> = HashMap::default();
    let mut open: Vec<(usize, &str)> = Vec::new();
    for line in source.lines().filter(|line| !line.trim_ascii().is_empty()) {
        let code = line.trim_ascii();
        let depth = line.len() - line.trim_ascii_start().len();
        let goes_on_with_signature = code.starts_with([')', '{']) || code == "where";
        while open.pop_if(|(outer, _)| *outer >= depth + usize::from(goes_on_with_signature)).is_some() {}
        open.extend(defined_name(line).map(|name| (depth, name)));
        if let Some((_, name)) = open.last() {
            lines.entry(name).or_default().push(code);
        }
    }
    lines
}

pub fn is_identifier_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_defined_name() {
        for (line, expected) in [
            ("    pub(crate) const fn total(a: u8)", Some("total")),
            ("export const useCart = () => {", Some("useCart")),
            ("func (s *Store) Get(key string)", Some("Get")),
            ("  async def fetch_all(self):", Some("fetch_all")),
            ("  const local = 1", None),
            ("  type: string", None),
            ("// fn commented()", None),
        ] {
            assert_eq!(defined_name(line), expected, "{line}");
        }
    }

    #[test]
    fn a_change_belongs_to_the_innermost_definition() {
        let old = "class Cart:\n  def total(\n    self\n  ):\n    return 1\n\n  def clear(self):\n    pass\n";
        assert_eq!(changed(old, &old.replace("return 1", "return 2")), ["total"]);
        assert_eq!(changed(old, &old.replace("def clear", "def empty")), ["clear"]);
        assert!(changed(old, &format!("# Carts\n{}def more(): pass", old.replace('\n', "\r\n"))).is_empty());
    }
}
