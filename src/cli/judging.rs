//! The flags that `run`, `done` and `prove` share.

use crate::plan::settings::Requirement;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Check with this command instead; may be repeated
    #[arg(long, value_name = "CMD", value_parser = command)]
    pub verify: Vec<String>,
    /// The least grade that a change to code must have [default: checked]
    #[arg(long, value_name = "GRADE")]
    pub require: Option<Requirement>,
}

fn command(text: &str) -> Result<String, &'static str> {
    (!text.trim().is_empty()).then(|| text.to_owned()).ok_or("a blank command would always pass")
}
