use super::{Exit, output};
use crate::text::json::output_schema;
use crate::{Result, ops};

/// Print the JSON Schema of an output
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  planc schema digest")]
pub struct Arguments {
    /// The output
    name: Name,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Name {
    Digest,
    Status,
    Next,
    NextAll,
    Spec,
    Manifest,
    Sidecar,
    Apply,
    Undo,
    Exploration,
    Consensus,
    Receipt,
    ReceiptReview,
    Excerpts,
    Judgement,
    Gate,
    Synth,
    Brief,
    Draft,
    Check,
    Done,
    Run,
    Event,
    Prove,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    output::json(&match arguments.name {
        Name::Digest => output_schema::<ops::digest::Digest>(),
        Name::Status => output_schema::<ops::status::Status>(),
        Name::Next => output_schema::<Option<ops::next::Task>>(),
        Name::NextAll => output_schema::<Vec<ops::next::Task>>(),
        Name::Spec => output_schema::<crate::plan::tasks::spec::Spec>(),
        Name::Manifest => output_schema::<ops::compile::Manifest>(),
        Name::Sidecar => output_schema::<ops::compile::Sidecar>(),
        Name::Apply => output_schema::<ops::apply::Applied>(),
        Name::Undo => output_schema::<Vec<String>>(),
        Name::Exploration => output_schema::<ops::review::exploration::Payload>(),
        Name::Consensus => output_schema::<ops::review::consensus::Payload>(),
        Name::Receipt => output_schema::<ops::review::receipt::Payload>(),
        Name::ReceiptReview => output_schema::<ops::review::receipt::ReviewFile>(),
        Name::Excerpts => output_schema::<ops::review::receipt::Excerpts>(),
        Name::Judgement => output_schema::<ops::review::receipt::Judgement>(),
        Name::Gate => output_schema::<ops::review::gate::Payload>(),
        Name::Synth => output_schema::<ops::synth::Synthesized>(),
        Name::Brief => output_schema::<ops::synth::Brief>(),
        Name::Draft => output_schema::<crate::plan::synth::Draft>(),
        Name::Check => output_schema::<ops::check::Checked>(),
        Name::Done => output_schema::<ops::done::Done>(),
        Name::Run => output_schema::<ops::run::Run>(),
        Name::Event => output_schema::<ops::run::RunEvent>(),
        Name::Prove => output_schema::<ops::prove::Proof>(),
    })?;
    Ok(Exit::Done)
}
