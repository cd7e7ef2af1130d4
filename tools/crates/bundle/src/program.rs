//! The bundler's steps in their order: load, shorten, refuse what can't be kept, and print.

use anyhow::{Result, bail};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::File;

use crate::cargo::configuration;
use crate::load::{self, Loaded, nesting, settings};
use crate::names::symbols::Symbols;
use crate::passes::{self, Pass};
use crate::project::{Project, ReadFile};
use crate::source_map::SourceMap;
use crate::{conditions, print, refuse, uses};

pub struct Bundle {
    pub text: String,
}

/// The program as one short line.
pub fn bundle(project: &Project, read: ReadFile) -> Result<Bundle> {
    assemble(project, read, passes::FOR_ANY_PROGRAM)
}

/// The same for one of kipagen's own solvers, which are written to allow more passes.
pub fn bundle_solver(project: &Project, read: ReadFile) -> Result<Bundle> {
    assemble(project, read, passes::FOR_SOLVERS)
}

/// With no `passes`, every item and name stays as the author wrote it.
pub fn assemble(project: &Project, read: ReadFile, passes: &[Pass]) -> Result<Bundle> {
    nesting::on_stack(|depth| {
        let file = Program::load(project, read, depth)?.shortened(passes)?;
        Ok(Bundle { text: print::compact(file.to_token_stream()) })
    })
}

/// All of a program and of its libraries, in one syntax tree.
pub struct Program<'a> {
    pub project: &'a Project,
    pub file: File,
    pub sources: SourceMap,
    /// The libraries that it mentions, each with its name and its index in the project.
    pub libraries: Vec<(String, usize)>,
    /// The rules of all the macros that those export.
    pub exported_rules: TokenStream,
}

impl<'a> Program<'a> {
    /// `depth` is what the stack has room for.
    pub fn load(project: &'a Project, read: ReadFile, depth: usize) -> Result<Program<'a>> {
        if let Some(failure) = &project.failure {
            bail!("{failure}");
        }
        let Loaded { mut file, sources, libraries, exported_rules } =
            load::program(project, read, depth)?;
        if let Some(configured) = &project.configuration {
            let names = settings::shared_variables(file.to_token_stream(), project);
            if !names.is_empty() {
                let variables = configuration::variables(&configured.folder, &names)?;
                file = syn::parse2(settings::apply_variables(file.to_token_stream(), &variables))?;
            }
        }
        uses::split(&mut file);
        Ok(Program { project, file, sources, libraries, exported_rules })
    }

    /// The indices in the project of the program and of its libraries.
    pub fn crates(&self) -> impl Iterator<Item = usize> {
        std::iter::once(0).chain(self.libraries.iter().map(|&(_, index)| index))
    }

    pub fn shortened(&self, passes: &[Pass]) -> Result<File> {
        let mut file = self.file.clone();
        for pass in passes {
            pass(&mut file);
        }
        // This comes after the passes, since what has been pruned need not be refused.
        self.refuse(&mut file).map_err(|error| self.sources.error(error.span(), error))?;
        uses::merge(&mut file);
        Ok(file)
    }

    fn refuse(&self, file: &mut File) -> syn::Result<()> {
        let symbols = Symbols::of(file);
        let has_crate_names = self.project.configuration.is_some() || !self.libraries.is_empty();
        refuse::outside_crates(file, &symbols, self.project)?;
        refuse::places(file, &symbols, has_crate_names)?;
        if let Some(configured) = &self.project.configuration {
            settings::refuse_the_rest(file.to_token_stream(), false)?;
            conditions::refuse(file.to_token_stream(), &configured.conditions)?;
        }
        Ok(())
    }
}
