//! The real examples. Their files are plain enough to split, which keeps the table reader out of the small embed.

use crate::scene::{Frame, Point, Scene};

/// A positive decimal. `str::parse::<f64>` would add 12 kB of tables to the module.
fn decimal(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.split_once('.').unwrap_or((cell, ""));
    let digits: u32 = [whole, fraction].concat().parse().ok()?;
    Some(f64::from(digits) / f64::from(10_u32.pow(fraction.len() as u32)))
}

/// `csv` has a header, and the columns x, y and class.
pub(super) fn scene(csv: &str, classes: &[&str]) -> Scene {
    let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let axes = rows.next().map(|header| [header[0].into(), header[1].into()]);
    let point = |cells: Vec<&str>| {
        let class = classes.iter().position(|&name| name == cells[2])?;
        Some(Point { x: decimal(cells[0])?, y: decimal(cells[1])?, class })
    };
    let points: Vec<Point> = rows.filter_map(point).collect();
    Scene { axes, frame: Frame::standardising(&points), ..Scene::new(classes.iter().copied(), points) }
}

#[cfg(test)]
mod tests {
    use crate::examples::{EXAMPLES, Source};
    use crate::table::{ColumnRef, Options, read_table};

    #[test]
    fn equals_what_the_table_reader_gives() {
        let sizes = EXAMPLES.iter().filter_map(|example| {
            let Source::Real { csv, .. } = example.source else { return None };
            let order = Some(example.classes.iter().map(|&name| name.into()).collect());
            let options = Options { label: Some(ColumnRef::Index(2)), order, ..Options::default() };
            let scene = super::scene(csv, example.classes);
            assert_eq!(scene, read_table(csv.into(), &options).unwrap().scene);
            Some(scene.points.len())
        });
        assert_eq!(sizes.collect::<Vec<_>>(), [400, 342]);
    }
}
