use super::{Exit, output};
use crate::Result;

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

/// A test derives the files from the types. To derive them here would add a tenth to the time of a build.
pub fn run(arguments: &Arguments) -> Result<Exit> {
    let schema = match arguments.name {
        Name::Digest => include_str!("../../schemas/digest.json"),
        Name::Status => include_str!("../../schemas/status.json"),
        Name::Next => include_str!("../../schemas/next.json"),
        Name::NextAll => include_str!("../../schemas/next-all.json"),
        Name::Spec => include_str!("../../schemas/spec.json"),
        Name::Manifest => include_str!("../../schemas/manifest.json"),
        Name::Sidecar => include_str!("../../schemas/sidecar.json"),
        Name::Apply => include_str!("../../schemas/apply.json"),
        Name::Undo => include_str!("../../schemas/undo.json"),
        Name::Exploration => include_str!("../../schemas/exploration.json"),
        Name::Consensus => include_str!("../../schemas/consensus.json"),
        Name::Receipt => include_str!("../../schemas/receipt.json"),
        Name::ReceiptReview => include_str!("../../schemas/receipt-review.json"),
        Name::Excerpts => include_str!("../../schemas/excerpts.json"),
        Name::Judgement => include_str!("../../schemas/judgement.json"),
        Name::Gate => include_str!("../../schemas/gate.json"),
        Name::Synth => include_str!("../../schemas/synth.json"),
        Name::Brief => include_str!("../../schemas/brief.json"),
        Name::Draft => include_str!("../../schemas/draft.json"),
        Name::Check => include_str!("../../schemas/check.json"),
        Name::Done => include_str!("../../schemas/done.json"),
        Name::Run => include_str!("../../schemas/run.json"),
        Name::Event => include_str!("../../schemas/event.json"),
        Name::Prove => include_str!("../../schemas/prove.json"),
    };
    output::exact(schema.as_bytes())?;
    Ok(Exit::Done)
}
