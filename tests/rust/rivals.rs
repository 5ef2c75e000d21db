//! The four rivals, against Clarabel on each machine's primal problem and against the ordinal solver.

use std::sync::Arc;

use crate::common::reference::{Program, dot, features, product};
use crate::common::scenes::{HARD, RBF, bands, scene_of, scenes};
use crate::common::{assert_near, for_all};
use margin_lab::rival::{RIVAL_LIMIT, Rival, RivalFit, RivalMethod};
use margin_lab::svm::Problem;
use margin_lab::{Error, Job, Point, Scene, Status, fit};

fn rival_of(scene: &Scene, method: RivalMethod) -> Result<Rival, Status> {
    RivalFit::new(Problem::new(scene.clone()).unwrap(), method).unwrap().run()
}

fn predictions(scene: &Scene, method: RivalMethod, points: &[Point]) -> Vec<usize> {
    Arc::new(rival_of(scene, method).unwrap()).predict(points.iter().map(Point::position).collect()).run()
}

/// For each machine, the `(side, target)` of the constraints on a point of each rank.
fn constraints(method: RivalMethod, ranks: usize) -> Vec<Vec<Vec<(f64, f64)>>> {
    let side = |is_above: bool| vec![(if is_above { 1.0 } else { -1.0 }, 1.0)];
    let machine = |of_rank: &dyn Fn(usize) -> Vec<(f64, f64)>| (0..ranks).map(of_rank).collect();
    let pairs = (0..ranks).flat_map(|low| (low + 1..ranks).map(move |high| [low, high]));
    match method {
        RivalMethod::OneVsRest => (0..ranks).map(|own| machine(&|rank| side(rank == own))).collect(),
        RivalMethod::OneVsOne => pairs
            .map(|pair| machine(&|rank| if pair.contains(&rank) { side(rank == pair[1]) } else { Vec::new() }))
            .collect(),
        RivalMethod::FreeThresholds => (1..ranks).map(|first| machine(&|rank| side(rank >= first))).collect(),
        RivalMethod::Regression => vec![machine(&|rank| vec![(1.0, rank as f64 - 0.1), (-1.0, -0.1 - rank as f64)])],
    }
}

#[test]
fn every_machine_solves_its_primal_problem_under_class_weights() {
    for_all(25, scenes(16, &[0.1, 1.0, 30.0]), |scene| {
        let weights: Vec<f64> = (0..scene.classes.len()).map(|class| [1.0, 3.5, 0.4][class % 3]).collect();
        let scene = Scene { class_weights: Some(weights.clone()), ..scene };
        let present = Problem::new(scene.clone()).unwrap().present().to_vec();
        let features = features(&scene);
        let bias = features[0].len();
        for method in RivalMethod::ALL.into_iter().filter(|_| (2..=5).contains(&present.len())) {
            let machines = rival_of(&scene, method).unwrap().machines;
            let wanted = constraints(method, present.len());
            assert_eq!(machines.len(), wanted.len());
            for (machine, by_rank) in machines.iter().zip(wanted) {
                let of_point = |(index, point): (usize, &Point)| {
                    let cost = scene.c * weights[point.class];
                    by_rank[present.binary_search(&point.class).unwrap()].iter().map(move |&(y, t)| (index, y, t, cost))
                };
                let rows: Vec<_> = scene.points.iter().enumerate().flat_map(of_point).collect();
                let mut program = Program::new(bias + 1 + rows.len());
                program.curvature[..bias].fill(1.0);
                for (slack, &(point, side, target, cost)) in (bias + 1..).zip(&rows) {
                    program.cost[slack] = cost;
                    program.at_most(product(&features[point], -side).chain([(bias, side), (slack, -1.0)]), -target);
                    program.at_most([(slack, -1.0)], 0.0);
                }
                let (_, x) = program.solve().unwrap();
                let ours: Vec<f64> = scene.points.iter().map(|point| machine.at(point.position())).collect();
                let theirs: Vec<f64> = features.iter().map(|feature| dot(feature, &x) - x[bias]).collect();
                // The bias need not be unique, so it is judged by its loss.
                let loss = |values: &[f64]| -> f64 {
                    rows.iter()
                        .map(|&(point, side, target, cost)| cost * (target - side * values[point]).max(0.0))
                        .sum()
                };
                (0..ours.len()).for_each(|point| assert_near(ours[point] - ours[0], theirs[point] - theirs[0], 1e-3));
                assert_near(loss(&ours), loss(&theirs), 1e-3);
            }
        }
    });
}

#[test]
fn with_two_classes_the_three_classifiers_are_the_ordinary_svm() {
    for_all(150, scenes(40, &[0.01, 1.0, 1000.0]), |mut scene| {
        scene.points.iter_mut().for_each(|point| point.class = usize::from(point.class > 0));
        let model = fit(scene.clone()).unwrap();
        for method in [RivalMethod::OneVsRest, RivalMethod::OneVsOne, RivalMethod::FreeThresholds] {
            match rival_of(&scene, method) {
                Err(status) => assert_eq!(status, model.status),
                Ok(rival) => scene.points.iter().zip(&model.scores).for_each(|(point, score)| {
                    let value = rival.machines.last().unwrap().at(point.position());
                    assert_near(value, score - model.thresholds[0].value, 1e-5);
                }),
            }
        }
    });
}

#[test]
fn empty_classes_are_skipped_and_ties_follow_the_rules() {
    let scene = Scene { c: 1000.0, ..scene_of([(0.0, 0.0, 0), (2.0, 0.0, 3)]) };
    let probes = [0.9, 1.0, 1.1, 50.0].map(|x| Point { x, y: 0.0, class: 0 });
    assert_eq!(predictions(&scene, RivalMethod::OneVsRest, &probes), [0, 0, 3, 3]);
    for method in [RivalMethod::OneVsOne, RivalMethod::FreeThresholds, RivalMethod::Regression] {
        assert_eq!(predictions(&scene, method, &probes), [0, 3, 3, 3], "{method:?}");
    }
}

#[test]
fn a_rival_without_a_fit_says_why() {
    let in_a_row = Scene { c: HARD, ..scene_of([(0.0, 0.0, 0), (1.0, 0.0, 1), (2.0, 0.0, 2)]) };
    assert_eq!(rival_of(&in_a_row, RivalMethod::OneVsRest).err(), Some(Status::Inseparable));
    assert_eq!(predictions(&in_a_row, RivalMethod::OneVsOne, &in_a_row.points), [0, 1, 2]);
    assert_eq!(rival_of(&scene_of([(0.0, 0.0, 1)]), RivalMethod::Regression).err(), Some(Status::TooFewClasses));
    let large = Problem::new(bands(RIVAL_LIMIT.points + 1, 2, 0.3, 1)).unwrap();
    assert!(matches!(RivalFit::new(large, RivalMethod::OneVsOne), Err(Error::TooLarge { .. })));
}

#[test]
fn many_points_are_predicted_as_they_are_one_by_one() {
    let (scene, many) = (Scene { kernel: RBF, ..bands(90, 4, 0.5, 1) }, bands(4000, 4, 0.5, 2).points);
    let together = predictions(&scene, RivalMethod::OneVsRest, &many);
    assert_eq!(together.len(), many.len());
    assert_eq!(together[3990..], predictions(&scene, RivalMethod::OneVsRest, &many[3990..]));
}
