//! The pass that turns rows into a scene's points.

use super::choice::{self, Choice};
use super::layout::Format;
use super::row_reader::{Refusal, RowReader};
use super::text::shortened;
use super::wide::{self, Centred, Components, SAMPLE_CELLS};
use super::{Axes, Mark, Options, OrderBasis, PreviewClass, Skipped, Table, results};
use crate::error::grouped;
use crate::{Error, Frame, MAX_NAME_LENGTH, Point, SCENE_LIMIT, Scene};

/// Bounds the memory that the reasons take.
const MAX_SKIPPED: usize = SCENE_LIMIT.points;

/// What a pass has seen. It outlives a failure, so that a preview can show it.
#[derive(Default)]
pub(super) struct Scan {
    pub skipped: Vec<Skipped>,
    pub skipped_count: usize,
    pub point_count: usize,
    pub classes: Vec<PreviewClass>,
    pub order_basis: OrderBasis,
    /// The columns that [`Axes::BestPair`] found.
    pub best_pair: Option<[usize; 2]>,
    reasons_to_keep: usize,
}

impl Scan {
    pub fn keeping(reasons_to_keep: usize) -> Self {
        Self { reasons_to_keep, ..Self::default() }
    }

    pub fn scene(&mut self, table: &Table, choice: Choice, options: &Options) -> Result<Scene, Error> {
        let placement = Placement::new(table, choice, options)?;
        self.best_pair = (options.axes == Some(Axes::BestPair)).then(|| [placement.columns[0], placement.columns[1]]);
        let mut reader = RowReader::new(table, choice.label, options)?;
        let (mut points, mut are_test, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        table.layout.scan(&table.text, &mut |row| {
            match reader.read(row, &placement.columns, &mut numbers) {
                Ok(class) => {
                    let [x, y] = placement.position(&numbers);
                    are_test.push(table.layout.format == Format::Results && results::is_test(row, &table.columns));
                    self.point_count += 1;
                    points.extend((self.point_count <= SCENE_LIMIT.points).then_some(Point { x, y, class }));
                }
                Err(Refusal::Skip(reason)) => self.skip(row.start.line, reason)?,
                Err(Refusal::Stop(error)) => return Err(error),
            }
            Ok(true)
        })?;
        SCENE_LIMIT.admit(self.point_count)?;
        if points.is_empty() {
            return Err(self.failure("The table has no data rows that can be used."));
        }

        let (labels, column) = (reader.finish(&mut points)?, &table.columns[choice.label]);
        let decimal = column.decimal.unwrap_or(Mark::Point);
        let sorted = labels.sorted(options.order.as_deref(), decimal, &mut points);
        let (names, basis) = sorted.map_err(|error| labels.admit(column).err().unwrap_or(error))?;
        let mut scene = Scene::new(names, points);
        let sizes = scene.classes.iter().zip(scene.class_sizes());
        self.classes = sizes.map(|(name, count)| PreviewClass { name: name.clone(), count }).collect();
        self.order_basis = basis;
        labels.admit(column)?;

        let mut are_test = are_test.into_iter();
        scene.test = scene.points.extract_if(.., |_| are_test.next() == Some(true)).collect();
        scene.axes = placement.axis_names(table);
        if options.standardise && !scene.points.is_empty() {
            scene.frame = Frame::standardising(&scene.points);
        }
        // Names, counts and coordinates are checked by now, which leaves the kernel's overflow.
        scene.check().map_err(|_| Error::field("standardise", "must be on for numbers as large as these"))?;
        Ok(scene)
    }

    fn skip(&mut self, line: usize, mut reason: String) -> Result<(), Error> {
        self.skipped_count += 1;
        if self.skipped.len() < self.reasons_to_keep {
            reason.shrink_to_fit();
            self.skipped.push(Skipped { line, reason });
        }
        if self.skipped_count > MAX_SKIPPED {
            return Err(self.failure(&format!("Over {} rows cannot be used.", grouped(MAX_SKIPPED))));
        }
        Ok(())
    }

    fn failure(&self, summary: &str) -> Error {
        Error::Table(match self.skipped.first() {
            Some(Skipped { line, reason }) => {
                format!("{summary} On line {line}, {reason}. Correct the rows, or choose other columns.")
            }
            None => format!("{summary} Add some below the header."),
        })
    }
}

/// The numbers in the `features` columns, and the classes, of all the rows or of an even sample of very many.
fn sample(table: &Table, label: usize, features: &[usize], options: &Options) -> Result<(Centred, Vec<usize>), Error> {
    wide::admit(features.len())?;
    let stride = table.row_count.div_ceil(SAMPLE_CELLS / features.len()).max(1);
    let mut reader = RowReader::new(table, label, options)?;
    let (mut cells, mut points, mut numbers, mut rows) = (Vec::new(), Vec::new(), Vec::new(), 0);
    table.layout.scan(&table.text, &mut |row| {
        rows += 1;
        match ((rows - 1) % stride == 0).then(|| reader.read(row, features, &mut numbers)) {
            Some(Ok(class)) => {
                cells.extend(&numbers);
                points.push(Point { x: 0.0, y: 0.0, class });
            }
            Some(Err(Refusal::Stop(error))) => return Err(error),
            Some(Err(Refusal::Skip(_))) | None => {}
        }
        Ok(true)
    })?;
    if points.is_empty() {
        return Err(Error::field("axes", "needs rows with a class and all their numbers. Choose x and y"));
    }
    reader.finish(&mut points)?;
    Ok((Centred::new(&cells, features.len()), points.iter().map(|point| point.class).collect()))
}

/// Where a row's point goes.
struct Placement {
    columns: Vec<usize>,
    /// Without them, there are two columns: x and y.
    components: Option<Components>,
}

impl Placement {
    fn new(table: &Table, choice: Choice, options: &Options) -> Result<Self, Error> {
        let Some(axes) = options.axes else { return Ok(Self { columns: vec![choice.x, choice.y], components: None }) };
        let features = choice::features(table, choice.label);
        let (centred, classes) = sample(table, choice.label, &features, options)?;
        Ok(match axes {
            Axes::BestPair => {
                Self { columns: centred.best_pair(&classes).map(|index| features[index]).into(), components: None }
            }
            Axes::PrincipalComponents => {
                Self { columns: features, components: Some(centred.components(options.standardise)) }
            }
        })
    }

    fn position(&self, numbers: &[f64]) -> [f64; 2] {
        self.components.as_ref().map_or([numbers[0], numbers[1]], |components| components.project(numbers))
    }

    fn axis_names(&self, table: &Table) -> Option<[String; 2]> {
        if let Some(components) = &self.components {
            return Some(components.names());
        }
        let header = table.layout.header.as_ref()?;
        Some([self.columns[0], self.columns[1]].map(|column| match table.layout.format {
            Format::Results => shortened(&header[column], MAX_NAME_LENGTH),
            _ => table.columns[column].name.clone(),
        }))
    }
}
