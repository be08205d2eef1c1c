//! Takes the quotes off words, and reads the commands that are substituted in them.

use brush_parser::word::{self, Parameter, ParameterExpr, WordPiece, WordPieceWithSource};
use brush_parser::{ParserOptions, ast};

use super::limits::is_shallow;
use super::{Reader, Source, substituted};
use crate::text::shell::{Command, Place};

impl Reader {
    pub(super) fn redirect(
        &mut self,
        redirect: &ast::IoRedirect,
        source: Source<'_>,
        command: &mut Command,
    ) -> Option<()> {
        use ast::IoFileRedirectKind::Read;
        use ast::IoFileRedirectTarget::{Duplicate, Filename, ProcessSubstitution};
        use ast::IoRedirect::{File, HereDocument, HereString, OutputAndError};
        let place = command.place;
        command.place.is_redirected |=
            matches!(redirect, File(_, Read, _) | HereDocument(..) | HereString(..));
        command.place.has_input |= command.place.is_redirected;
        match redirect {
            File(_, Read, Filename(word)) | HereString(_, word) => drop(self.word(word, source, place)?),
            File(_, _, Duplicate(word))
                if word.value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') => {}
            File(_, _, Filename(word) | Duplicate(word)) | OutputAndError(word, _) => {
                command.writes.push(self.word(word, source, place)?);
            }
            File(_, _, ProcessSubstitution(_, group)) => {
                self.list(&group.list, source, substituted(place))?
            }
            HereDocument(_, here) if here.requires_expansion && here.doc.value.contains(['$', '`']) => {
                self.expansions_in(&here.doc.value, place)?;
            }
            File(..) | HereDocument(..) => {}
        }
        Some(())
    }

    pub(super) fn word(&mut self, word: &ast::Word, source: Source<'_>, place: Place) -> Option<String> {
        let text = &word.value;
        if !text.contains(['\'', '"', '\\', '$', '`']) {
            return Some(text.clone());
        }
        let pieces =
            word::parse(Some(text).filter(|text| is_shallow(text))?, &ParserOptions::default()).ok()?;
        self.pieces(&pieces, text, source.span_in_whole(word).map(|span| span.start), place)
    }

    /// For a text in which quotes mean nothing.
    fn expansions_in(&mut self, text: &str, place: Place) -> Option<()> {
        let pieces =
            word::parse_heredoc(Some(text).filter(|text| is_shallow(text))?, &ParserOptions::default())
                .ok()?;
        self.pieces(&pieces, text, None, place).map(drop)
    }

    fn pieces(
        &mut self,
        pieces: &[WordPieceWithSource],
        word: &str,
        offset: Option<usize>,
        place: Place,
    ) -> Option<String> {
        let mut text = String::new();
        for WordPieceWithSource { piece, start_index, end_index } in pieces {
            let written = word.get(*start_index..*end_index)?;
            match piece {
                WordPiece::Text(part) | WordPiece::SingleQuotedText(part) => text.push_str(part),
                WordPiece::EscapeSequence(part) => text.push_str(part.strip_prefix('\\').unwrap_or(part)),
                WordPiece::DoubleQuotedSequence(inner) => text += &self.pieces(inner, word, offset, place)?,
                WordPiece::CommandSubstitution(inner) | WordPiece::BackquotedCommandSubstitution(inner) => {
                    let at = offset.zip(written.find(inner)).map(|(offset, at)| offset + start_index + at);
                    self.script(inner, at, substituted(place))?;
                    text.push_str(written);
                }
                WordPiece::ParameterExpansion(ParameterExpr::Parameter {
                    parameter: Parameter::Named(name),
                    ..
                }) => {
                    if !self.variables.contains(name) {
                        self.script.free_variables.push(name.clone());
                    }
                    text.push_str(written);
                }
                // A sum or a default may hold a command.
                WordPiece::ParameterExpansion(_)
                | WordPiece::ArithmeticExpression(_)
                | WordPiece::GettextDoubleQuotedSequence(_)
                    if written[1..].contains("$(") || written.contains('`') =>
                {
                    self.expansions_in(&written[1..], place)?;
                    text.push_str(written);
                }
                _ => text.push_str(written),
            }
        }
        Some(text)
    }
}
