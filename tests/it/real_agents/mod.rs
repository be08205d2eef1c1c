//! Fresh, pinned copies of the five agent programs, talking to a scripted model on loopback.
//! `PLANC_TOOLS` names the folder that holds them; `.ci/run` installs it.

mod adapters;
mod dialects;
mod guide;
mod model;
mod plugin;
mod run;
mod synth;
mod work;

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};
use model::{Model, Turn};

const AGENTS: [&str; 5] = ["claude", "codex", "gemini", "opencode", "copilot"];
/// The others share one adapter, and take seconds to start.
const ONE_OF_EACH_ADAPTER: [&str; 3] = ["claude", "codex", "copilot"];

/// A project in which the agents know only the scripted model and a dummy key.
struct Stage {
    sandbox: Sandbox,
    model: Model,
}

impl Stage {
    fn new(script: Vec<Turn>) -> Self {
        let sandbox = Sandbox::repository();
        let model = Model::start(script, sandbox.root());
        let config = format!(
            "model_provider = 'mock'\ncheck_for_update_on_startup = false\n[analytics]\nenabled = false\n[model_providers.mock]\nname = 'mock'\n\
             base_url = '{}/v1'\nenv_key = 'MOCK_KEY'\nwire_api = 'responses'\nrequest_max_retries = 0\nstream_max_retries = 0\n\
             [sandbox_workspace_write]\nexclude_slash_tmp = true\n",
            model.url
        );
        sandbox.file("../home/.codex/config.toml", config);
        let settings = json!({
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": false},
        });
        sandbox.file("../home/.gemini/settings.json", settings.to_string());
        Self { sandbox, model }
    }

    fn command(&self, script: &str) -> Command {
        let tools = std::env::var("PLANC_TOOLS").expect("PLANC_TOOLS is set");
        assert!(
            AGENTS.iter().all(|agent| std::path::Path::new(&tools).join(agent).exists()),
            "the agents are not in {tools}"
        );
        let mut command = self.sandbox.command("sh");
        command
            .args(["-c", &format!("PATH={tools}:$PATH; {script}")])
            .env("ANTHROPIC_BASE_URL", &self.model.url);
        command.envs([
            ("ANTHROPIC_API_KEY", "dummy"),
            ("MOCK_KEY", "dummy"),
            ("CLAUDE_CODE_MAX_RETRIES", "0"),
        ]);
        command.envs([("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"), ("DISABLE_AUTOUPDATER", "1")]);
        let (url, api) = (&*self.model.url, &*format!("{}/v1", self.model.url));
        let provider = json!({"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": api, "apiKey": "dummy"}, "models": {"mock": {}}});
        command.envs([
            ("GOOGLE_GEMINI_BASE_URL", url),
            ("GEMINI_API_KEY", "dummy"),
            (
                "OPENCODE_CONFIG_CONTENT",
                &json!({"model": "mock/mock", "provider": {"mock": provider}}).to_string(),
            ),
            ("OPENCODE_DISABLE_MODELS_FETCH", "1"),
            ("COPILOT_PROVIDER_BASE_URL", api),
            ("COPILOT_PROVIDER_API_KEY", "dummy"),
            ("COPILOT_MODEL", "mock"),
            ("COPILOT_OFFLINE", "true"),
        ]);
        command
    }

    fn shell(&self, script: &str) -> Run {
        Run::of(&mut self.command(script), "")
    }

    /// Adds turns that could not be known at the start.
    fn goes_on_with(&self, script: Vec<Turn>) -> &Self {
        self.model.append(script);
        self
    }

    /// Everything that the model was sent.
    fn heard(&self) -> String {
        self.model.requests().iter().map(Value::to_string).collect()
    }
}
