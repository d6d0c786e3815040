//! The `stackfeud` binary.

use std::process::ExitCode;

use stackfeud::commands::Cli;

#[tokio::main]
async fn main() -> ExitCode {
    match Cli::from_environment().run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
