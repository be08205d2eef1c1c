//! Source text and spans, the Markdown outline, and the dates, paths and commands found in prose.

pub mod command;
pub mod date;
pub mod definition;
pub mod diff;
pub mod elements;
pub mod hash;
pub mod json;
pub mod json_edit;
pub mod label;
pub mod lexicon;
pub mod list;
pub mod order;
pub mod outline;
pub mod path;
pub mod prose;
pub mod secrets;
pub mod shell;
pub mod source;
pub mod template;

pub use source::Span;
