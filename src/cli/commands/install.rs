//! What a package installs beside the program.

use std::io::Write;

use clap::{Args, CommandFactory};

use crate::Result;
use crate::cli::output::OutputArgs;
use crate::cli::{Cli, Ending};

const STANDARD_OUTPUT: OutputArgs = OutputArgs { format: None, output: None };

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  bezzel completions bash > ~/.local/share/bash-completion/completions/bezzel")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self) -> Result<Ending> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "bezzel", &mut script);
        STANDARD_OUTPUT.write(script)?;
        Ok(Ending::Answered)
    }
}

/// Print the man page
#[derive(Args)]
#[command(after_help = "\
Examples:
  bezzel manual | man -l -")]
pub struct Manual {}

impl Manual {
    /// One page, with a section for each command.
    pub fn run(&self) -> Result<Ending> {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        let write_page = |out: &mut (dyn Write + Send)| {
            let page = clap_mangen::Man::new(program.clone());
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            page.render_extra_section(out)?;
            for command in program.get_subcommands().filter(|command| !command.is_hide_set()) {
                let help = command.clone().term_width(72).render_help().to_string();
                writeln!(out, ".SH \"BEZZEL {}\"\n.nf", command.get_name().to_uppercase())?;
                for line in help.lines() {
                    writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
                }
                writeln!(out, ".fi")?;
            }
            Ok(Ending::Answered)
        };
        STANDARD_OUTPUT.stream(None, write_page)?;
        Ok(Ending::Answered)
    }
}
