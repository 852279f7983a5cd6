//! `export`: a problem as a model for a SAT, constraint or integer programming solver.

use std::fmt;

use nqueens_formulations::{Formulation, Language, Model};
use nqueens_search::Seed;
use nqueens_text::{Error, Result, names, refuse, value};
use serde::{Deserialize, Serialize, Serializer};

use crate::context::Context;
use crate::problem::{ProblemRequest, RandomRequest};

/// Which model to write.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ExportRequest {
    /// The language: `dimacs`, `minizinc` or `lp`.
    #[serde(with = "value")]
    pub to: Option<String>,
    /// One of the language's encodings.
    #[serde(with = "value")]
    pub encoding: Option<String>,
    /// It shuffles the model, as in the trial that has this seed.
    #[serde(with = "value")]
    pub seed: Option<Seed>,
    /// The random squares that the seed adds to the problem.
    pub random: RandomRequest,
    /// The problem.
    pub problem: ProblemRequest,
}

/// A model. Its text is made while it is displayed or serialised.
#[derive(Debug)]
pub struct Exported(pub Model);

/// Makes the model, or refuses one that is too large.
pub fn export(request: &ExportRequest, context: Context<'_>) -> Result<Exported> {
    let formulation = formulation(request)?;
    let mut problem = request.problem.problem(None, context)?;
    if let Some(draw) = request.random.draw()? {
        let Some(seed) = request.seed else {
            refuse!("--{} draws the instance from a seed. Add --seed", draw.kind.flag());
        };
        problem = draw.generator(&problem)?.draw(seed);
    }
    let model = Model::new(&problem, formulation)
        .map_err(|cause| Error::input(format!("cannot export {problem}: {cause}")))?;
    Ok(Exported(match request.seed {
        Some(seed) => model.shuffled(seed),
        None => model,
    }))
}

fn formulation(request: &ExportRequest) -> Result<Formulation> {
    let Some(to) = &request.to else {
        refuse!("the model needs a language. Set --to to `dimacs`, `minizinc` or `lp`");
    };
    let languages = Language::ALL.map(|language| (language.name(), language));
    let language = names::find("language", to, languages).map_err(|error| error.in_field("to"))?;
    let Some(encoding) = &request.encoding else { return Ok(language.default_formulation()) };
    if language.encodings().is_empty() {
        refuse!("`{}` has only one encoding. Leave out --encoding", language.name());
    }
    names::find("encoding", encoding, language.encodings().iter().copied())
        .map_err(|error| error.in_field("encoding"))
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// All that the JSON says about a model, apart from its text.
#[derive(Debug, Serialize)]
pub struct Description {
    to: &'static str,
    encoding: Option<&'static str>,
    seed: Option<u64>,
    n: u32,
    board_size: String,
    rules: &'static str,
    variables: u32,
    constraints: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    squares: Option<Vec<Vec<i32>>>,
}

#[derive(Serialize)]
struct Members<'a> {
    #[serde(flatten)]
    description: Description,
    #[serde(serialize_with = "as_text")]
    model: &'a Model,
}

fn as_text<S: Serializer>(model: &Model, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(model)
}

impl Serialize for Exported {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Members { description: self.description(), model: &self.0 }.serialize(to)
    }
}

impl Exported {
    /// Its problem, its size and the variables of its squares.
    pub fn description(&self) -> Description {
        let model = &self.0;
        let problem = model.problem();
        Description {
            to: model.formulation().language().name(),
            encoding: model.formulation().encoding_name(),
            seed: model.seed().map(Seed::get),
            n: problem.queens(),
            board_size: problem.size().to_string(),
            rules: problem.rules().name(),
            variables: model.variables(),
            constraints: model.constraints(),
            squares: model.square_variables(),
        }
    }
}
