//! Rules out nearly every place in a text as the start of a meaning's phrases, by its first bytes.

/// Set in a letter, this bit makes it lower case. Other bytes only need to be treated alike on both sides.
const FOLD: u8 = 0x20;
/// So many bytes are classified at once, which the compiler does with vector instructions.
const BLOCK: usize = 32;

pub(super) struct Openings {
    /// For each first byte, a bit for each second byte that may follow it.
    pairs: [u32; 256],
    /// Up to four bytes with which a phrase may open, a mask for as many, and that phrase.
    heads: Vec<(u32, u32, usize)>,
    /// Whether a phrase may open with ASCII other than a letter.
    has_marks: bool,
}

impl Default for Openings {
    fn default() -> Self {
        Self { pairs: [0; 256], heads: Vec::new(), has_marks: false }
    }
}

impl Openings {
    /// An empty `word` stands for any.
    pub fn add(&mut self, phrase: usize, word: &str) {
        // Beyond ASCII, a capital has other bytes.
        let has_a_capital = |letter: char| !letter.is_ascii() && letter.is_lowercase();
        let known = &word.as_bytes()[..word.find(has_a_capital).unwrap_or(word.len()).min(4)];
        match *known {
            [first, second, ..] => self.pairs[usize::from(first | FOLD)] |= 1 << (second % 32),
            [first] => self.pairs[usize::from(first | FOLD)] = u32::MAX,
            [] => self.pairs[if word.is_empty() { 0 } else { 128 }..].fill(u32::MAX),
        }
        self.has_marks |= word.bytes().next().is_none_or(|it| it.is_ascii() && !it.is_ascii_alphabetic());
        let mask = u32::MAX.unbounded_shr(32 - 8 * known.len() as u32);
        self.heads.push((head(known) & mask, mask, phrase));
    }

    #[inline]
    pub fn admit(&self, text: &str, at: usize) -> bool {
        let byte = |at: usize| text.as_bytes().get(at).copied().unwrap_or(0);
        self.pairs[usize::from(byte(at) | FOLD)] >> (byte(at + 1) % 32) & 1 == 1
    }

    /// The phrases that may start at `at`, some of them twice.
    pub fn phrases_at(&self, text: &str, at: usize) -> impl Iterator<Item = usize> {
        let found = head(&text.as_bytes()[at..]);
        self.heads
            .iter()
            .filter(move |&&(wanted, mask, _)| found & mask == wanted)
            .map(|&(.., phrase)| phrase)
    }

    /// Tries each place from `from` on that is admitted, and lies inside no word.
    #[inline]
    pub fn find_map<T>(&self, text: &str, from: usize, try_at: impl Fn(usize) -> Option<T>) -> Option<T> {
        let mut follows_a_letter = 0;
        for (index, chunk) in text.as_bytes()[from..].chunks(BLOCK).enumerate() {
            let mut padded = [0; BLOCK];
            let block = chunk.as_array().unwrap_or_else(|| {
                padded[..chunk.len()].copy_from_slice(chunk);
                &padded
            });
            let letters = bits(block, |byte| byte.is_ascii_alphabetic());
            let inner = letters & (letters << 1 | follows_a_letter);
            let openers = if self.has_marks {
                u32::MAX >> (BLOCK - chunk.len())
            } else {
                letters | bits(block, |byte| !byte.is_ascii())
            };
            let mut starts = openers & !inner;
            while starts != 0 {
                let at = from + index * BLOCK + starts.trailing_zeros() as usize;
                if self.admit(text, at)
                    && let Some(found) = try_at(at)
                {
                    return Some(found);
                }
                starts &= starts - 1;
            }
            follows_a_letter = letters >> (BLOCK - 1);
        }
        None
    }
}

/// A bit for each byte, set where it is `wanted`.
#[inline]
fn bits(block: &[u8; BLOCK], wanted: impl Fn(u8) -> bool) -> u32 {
    (0..BLOCK).fold(0, |bits, at| bits | u32::from(wanted(block[at])) << at)
}

#[inline]
fn head(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0) | FOLD))
}
