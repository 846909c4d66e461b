//! Pictures of a range.

use grundy::{Plot, PlotKind};
use pyo3::prelude::*;

use crate::answer::choose;
use crate::game::Game;
use crate::limits::Limits;
use crate::table::Scope;

/// The keywords of `Game.plot` that say what to draw.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Choices {
    by: Option<String>,
    filter: Option<String>,
    at: Vec<(String, Vec<u64>)>,
    kind: Option<String>,
    size: Option<(u32, u32)>,
    title: Option<String>,
}

impl Choices {
    fn plot(self) -> PyResult<Plot> {
        let mut plot = self.by.into_iter().fold(Plot::new(), Plot::by);
        plot = self.filter.into_iter().fold(plot, Plot::filter);
        plot = self.title.into_iter().fold(plot, Plot::title);
        plot = self.size.into_iter().fold(plot, |plot, (width, height)| plot.size(width, height));
        plot = self.at.into_iter().fold(plot, |plot, (name, values)| plot.at(&name, values));
        let kind = self.kind.map(|kind| choose("kind", PlotKind::ALL, &kind)).transpose()?;
        Ok(kind.into_iter().fold(plot, Plot::kind))
    }
}

#[pyclass(frozen)]
pub struct Picture(grundy::Picture);

#[pymethods]
impl Picture {
    #[new]
    fn new(
        py: Python<'_>,
        game: &Game,
        choices: Choices,
        scope: Scope,
        limits: &Limits,
    ) -> PyResult<Self> {
        let plot = choices.plot()?;
        limits.run(py, |options| game.0.plot(&plot, &scope.bounds()?, options).map(Self))
    }

    fn size(&self) -> (u32, u32) {
        self.0.size()
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        Limits::default().run(py, |_| self.0.to_png())
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        Limits::default().run(py, |_| self.0.to_svg())
    }
}
