//! A trusted program that stays to answer many questions, which saves starting it for each.

use std::io::{self, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use crate::repo::platform;

#[derive(Debug)]
pub struct Server {
    child: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        // Ctrl-C must not end it, since stopping in order still needs its answers.
        platform::lead_own_group(command);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (questions, answers) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, questions, answers: BufReader::new(answers) })
    }

    /// The caller reads the whole answer before it asks again.
    pub fn ask(&mut self, line: &str) -> io::Result<&mut BufReader<ChildStdout>> {
        self.questions.write_all(format!("{line}\n").as_bytes())?;
        Ok(&mut self.answers)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
