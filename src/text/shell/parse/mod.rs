//! Flattens brush's syntax tree into a [`Script`].

mod limits;
mod words;

use brush_parser::ast::{self, CommandPrefixOrSuffixItem as Item, CompoundCommand, SourceLocation};
use brush_parser::{ParserOptions, SourceSpan, Token};

use super::{Command, Effect, Joint, Place, Script, Statement, programs};
use crate::text::{Span, prose};
use limits::{DEEPEST, is_operator, tokens};

pub(super) fn script(text: &str) -> Option<Script> {
    let mut reader = Reader::default();
    reader.script(text, Some(0), Place::default())?;
    Some(reader.script)
}

#[derive(Default)]
struct Reader {
    script: Script,
    /// What stands before the next command.
    joint: Joint,
    variables: Vec<String>,
    depth: usize,
}

/// The text in hand: the whole script, or one that is quoted or substituted in it.
#[derive(Clone, Copy)]
struct Source<'t> {
    text: &'t str,
    /// Where it starts in the whole, if it stands there letter for letter.
    offset: Option<usize>,
    /// The parser counts characters. These are their offsets, unless each is one byte.
    characters: &'t [usize],
}

impl Source<'_> {
    fn span(self, location: &SourceSpan) -> Span {
        let byte = |index: usize| match self.characters {
            [] => index.min(self.text.len()),
            offsets => offsets.get(index).copied().unwrap_or(self.text.len()),
        };
        let start = byte(location.start.index);
        (start..byte(location.end.index).max(start)).into()
    }

    /// A token's place may take in the blanks and line continuations around it.
    fn start_of(self, token: &str, location: &SourceSpan) -> Option<usize> {
        let span = self.span(location);
        Some(span.start + self.text[span].find(token)?)
    }

    fn span_in_whole(self, word: &ast::Word) -> Option<Span> {
        let start = self.offset? + self.start_of(&word.value, word.loc.as_ref()?)?;
        Some((start..start + word.value.len()).into())
    }
}

impl Reader {
    fn script(&mut self, text: &str, offset: Option<usize>, place: Place) -> Option<()> {
        let options = ParserOptions::default();
        let tokens = tokens(text, &options).filter(|_| self.depth < DEEPEST)?;
        let program = brush_parser::parse_tokens(&tokens, &options).ok()?;
        let characters: Vec<usize> =
            if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at).collect() };
        let source = Source { text, offset, characters: &characters };
        self.depth += 1;
        let mut starts = Vec::new();
        for list in &program.complete_commands {
            for (index, item) in list.0.iter().enumerate() {
                let first = self.script.commands.len();
                self.item(item, source, place)?;
                if self.depth == 1 {
                    starts.push(first_token(&item.0.first, &tokens)?);
                    let (commands, ends_its_line) =
                        (first..self.script.commands.len(), index + 1 == list.0.len());
                    self.script.statements.push(Statement { span: Span::default(), commands, ends_its_line });
                }
            }
        }
        self.depth -= 1;
        let ends = starts.iter().skip(1).copied().chain([tokens.len()]);
        for ((statement, &start), end) in self.script.statements.iter_mut().zip(&starts).zip(ends) {
            let own = tokens.get(start..end)?.iter().filter(|token| !is_operator(token, &["\n", ";"]));
            let end = own.map(|token| source.span(token.location()).end).max()?;
            let start =
                source.start_of(prose::first_chars(tokens[start].to_str(), 1), tokens[start].location())?;
            statement.span = (start..start + text.get(start..end)?.trim_end().len()).into();
        }
        Some(())
    }

    fn list(&mut self, list: &ast::CompoundList, source: Source<'_>, place: Place) -> Option<()> {
        list.0.iter().try_for_each(|item| self.item(item, source, place))
    }

    fn item(&mut self, item: &ast::CompoundListItem, source: Source<'_>, mut place: Place) -> Option<()> {
        place.is_background |= matches!(item.1, ast::SeparatorOperator::Async);
        self.pipeline(&item.0.first, source, place)?;
        for link in &item.0.additional {
            let (ast::AndOr::And(pipeline) | ast::AndOr::Or(pipeline)) = link;
            self.joint = if matches!(link, ast::AndOr::And(_)) { Joint::And } else { Joint::Or };
            self.pipeline(pipeline, source, place)?;
        }
        Some(())
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline, source: Source<'_>, around: Place) -> Option<()> {
        for (index, stage) in pipeline.seq.iter().enumerate() {
            let mut place = around;
            place.is_negated ^= pipeline.bang;
            place.is_piped |= index + 1 < pipeline.seq.len();
            if index > 0 {
                (self.joint, place.has_input) = (Joint::Pipe, true);
            }
            match stage {
                ast::Command::Simple(simple) => self.simple(simple, source, place)?,
                ast::Command::Compound(body, redirects)
                | ast::Command::Function(ast::FunctionDefinition {
                    body: ast::FunctionBody(body, redirects),
                    ..
                }) => {
                    let mut outer = Command { place, ..Command::default() };
                    for redirect in redirects.iter().flat_map(|list| &list.0) {
                        self.redirect(redirect, source, &mut outer)?;
                    }
                    self.compound(body, source, Place { is_nested: true, ..outer.place })?;
                    self.script.commands.last_mut()?.writes.extend(outer.writes);
                }
                ast::Command::ExtendedTest(test, _) => {
                    let mut command = self.command(place);
                    command.words.push("[[".to_owned());
                    self.test(&test.expr, source, &mut command)?;
                    self.push(command);
                }
            }
        }
        (!pipeline.seq.is_empty()).then_some(())
    }

    fn compound(&mut self, compound: &CompoundCommand, source: Source<'_>, place: Place) -> Option<()> {
        use CompoundCommand::{ArithmeticForClause, ForClause, UntilClause, WhileClause};
        let is_a_loop =
            matches!(compound, ArithmeticForClause(_) | ForClause(_) | UntilClause(_) | WhileClause(_));
        let place = Place { is_looped: place.is_looped || is_a_loop, ..place };
        let branch = |reader: &mut Self, condition: Option<&ast::CompoundList>, body| {
            if let Some(condition) = condition {
                reader.list(condition, source, Place { is_condition: true, ..place })?;
                reader.joint = Joint::And;
            }
            reader.list(body, source, place)
        };
        match compound {
            CompoundCommand::BraceGroup(group) => self.list(&group.list, source, place),
            CompoundCommand::Subshell(group) => self.list(&group.list, source, place),
            CompoundCommand::ArithmeticForClause(each) => self.list(&each.body.list, source, place),
            CompoundCommand::ForClause(each) => {
                each.values
                    .iter()
                    .flatten()
                    .try_for_each(|value| self.word(value, source, place).map(drop))?;
                self.variables.push(each.variable_name.clone());
                self.list(&each.body.list, source, place)
            }
            CompoundCommand::WhileClause(clause) | CompoundCommand::UntilClause(clause) => {
                branch(self, Some(&clause.0), &clause.1.list)
            }
            CompoundCommand::IfClause(clause) => {
                branch(self, Some(&clause.condition), &clause.then)?;
                clause.elses.iter().flatten().try_for_each(|other| {
                    self.joint = Joint::Or;
                    branch(self, other.condition.as_ref(), &other.body)
                })
            }
            CompoundCommand::CaseClause(clause) => {
                self.word(&clause.value, source, place)?;
                clause
                    .cases
                    .iter()
                    .flat_map(|case| &case.cmd)
                    .try_for_each(|body| self.list(body, source, place))
            }
            // The parser takes `( (a) )` for a sum, where bash runs `a`.
            CompoundCommand::Arithmetic(sum) if source.start_of("((", &sum.loc).is_none() => {
                self.script(&sum.expr.value, None, place)
            }
            CompoundCommand::Arithmetic(sum) => {
                let mut command = self.command(place);
                command.words =
                    vec!["((".to_owned(), self.word(&sum.expr.value.clone().into(), source, place)?];
                self.push(command);
                Some(())
            }
            CompoundCommand::Coprocess(_) => None,
        }
    }

    fn test(
        &mut self,
        test: &ast::ExtendedTestExpr,
        source: Source<'_>,
        command: &mut Command,
    ) -> Option<()> {
        use ast::ExtendedTestExpr::{And, BinaryTest, Not, Or, Parenthesized, UnaryTest};
        let mut pending = vec![test];
        while let Some(test) = pending.pop() {
            match test {
                And(left, right) | Or(left, right) => pending.extend([&**right, &**left]),
                Not(inner) | Parenthesized(inner) => pending.push(inner),
                UnaryTest(_, word) => command.words.push(self.word(word, source, command.place)?),
                BinaryTest(_, left, right) => {
                    command.words.extend([
                        self.word(left, source, command.place)?,
                        self.word(right, source, command.place)?,
                    ]);
                }
            }
        }
        Some(())
    }

    fn command(&mut self, place: Place) -> Command {
        Command { joint: std::mem::take(&mut self.joint), place, ..Command::default() }
    }

    fn push(&mut self, mut command: Command) {
        command.spans.resize(command.words.len(), None);
        command.effect = programs::effect(&command);
        self.script.commands.push(command);
    }

    fn simple(&mut self, simple: &ast::SimpleCommand, source: Source<'_>, place: Place) -> Option<()> {
        let mut command = self.command(place);
        let name = simple.word_or_name.clone().map(Item::Word);
        let before = simple.prefix.iter().flat_map(|prefix| &prefix.0);
        for item in before.chain(&name).chain(simple.suffix.iter().flat_map(|suffix| &suffix.0)) {
            let (text, span) = match item {
                Item::IoRedirect(redirect) => {
                    self.redirect(redirect, source, &mut command)?;
                    continue;
                }
                Item::ProcessSubstitution(_, group) => {
                    self.list(&group.list, source, substituted(place))?;
                    ("/dev/fd/63".to_owned(), None)
                }
                Item::Word(word) | Item::AssignmentWord(_, word) => {
                    (self.word(word, source, place)?, source.span_in_whole(word))
                }
            };
            let is_assignment = matches!(item, Item::AssignmentWord(..));
            if is_assignment || command.words.first().is_some_and(|program| program == "read") {
                self.variables.extend(text.split('=').next().map(str::to_owned));
            }
            if is_assignment && command.words.is_empty() {
                command.assignments.push(text);
            } else {
                command.words.push(text);
                command.spans.push(span);
            }
        }
        // What `sh -c` is given is read as if it stood in a group.
        let invocation = command.invocation();
        let inner = invocation.inner_script().map(|inner| {
            let at = command.words.iter().rposition(|word| word == inner).filter(|_| !invocation.is_launched);
            let span =
                at.and_then(|at| command.spans[at]).filter(|span| span.iter().len() == inner.len() + 2);
            (inner.to_owned(), span.map(|span| span.start + 1))
        });
        let place = Place { is_nested: true, ..command.place };
        self.push(command);
        let Some((inner, offset)) = inner else {
            return Some(());
        };
        let shell = self.script.commands.last_mut()?;
        (shell.effect, self.joint) = (Effect::Shows, Joint::And);
        self.script(&inner, offset, place)
    }
}

fn substituted(place: Place) -> Place {
    Place { is_substituted: true, is_negated: false, ..place }
}

/// The tree has no place for a `!` or a redirection, so the start is found among the tokens.
fn first_token(pipeline: &ast::Pipeline, tokens: &[Token]) -> Option<usize> {
    let location = match pipeline.seq.first()? {
        ast::Command::Simple(simple) => {
            let mut before = simple.prefix.iter().flat_map(|prefix| &prefix.0);
            before.find_map(SourceLocation::location).or_else(|| simple.word_or_name.as_ref()?.location())
        }
        other => other.location(),
    }?;
    let inside = tokens.iter().rposition(|token| token.location().start.index == location.start.index)?;
    Some(
        tokens[..inside]
            .iter()
            .rposition(|token| is_operator(token, &["\n", ";", "&"]))
            .map_or(0, |at| at + 1),
    )
}
