//! How a figure moves: what stays put, what bends which way, and what never jumps.

use super::*;
use crate::moves::chains::{playground, random_intent};
use fyrox_parkour::{
    internals::pose::TouchKind,
    sim::{Actor, Flow, Move, Refusal, Situation},
};

#[track_caller]
fn assert_sure_footed(show: &Show, least_steps: usize) {
    let (slip, sole) = (show.measure.foot_slip(), show.measure.sole_error());
    assert!(show.measure.steps() >= least_steps, "only {} steps", show.measure.steps());
    assert!(slip.worst < 0.02 && sole.worst < 0.02, "slip {slip:?}, sole {sole:?}");
}

#[test]
fn planted_feet_stay_put_on_flats_slopes_and_stairs_at_any_speed() {
    let grounds: [fn(Yard) -> Yard; 4] = [
        |yard| yard,
        |yard| yard.ramp(v(0, 0, 1), 35.0, 60.0),
        |yard| yard.stairs(1.0, 30, 0.18, 0.3),
        |yard| yard.stairs(1.0, 20, 0.3, 0.5),
    ];
    for (figure, ground) in cast().iter().flat_map(|figure| grounds.map(|ground| (figure, ground))) {
        for (hz, speed) in [(30, 6.5), (60, 0.6), (60, 1.5), (60, 3.5), (60, 6.5), (144, 3.5)] {
            let mut show = Show::new(figure, ground(yards().nth(1).unwrap().floor()), DVec3::ZERO, hz);
            for (degrees, metres) in [(0.0, 8.0), (80.0, 2.0), (180.0, 9.0)] {
                show.hold(sprint(towards(degrees) * (speed / 6.5)), metres / speed);
                show.hold(IDLE, 0.6);
            }
            assert_sure_footed(&show, 10);
        }
    }
}

#[test]
fn planted_feet_ride_a_platform_that_travels_and_turns() {
    for figure in cast() {
        let mut yard = Yard::at(DVec3::ZERO);
        let deck = yard.add(v(0, -0.5, 0), DQuat::IDENTITY, v(30, 1, 30));
        let mut show = Show::new(&figure, yard, v(2, 0, 0), 60);
        let drive = |yard: &mut Yard, time: f64| {
            yard.move_body(deck, v(4.0 * time.sin(), time.sin() - 0.5, 0), DQuat::from_rotation_y(time))
        };
        for tick in 0..420 {
            show.tick_with(if tick < 180 { IDLE } else { walk(towards(f64::from(tick))) }, drive);
            assert!(
                tick != 179 || show.measure.steps() == 2,
                "it took {} steps to stand",
                show.measure.steps()
            );
        }
        assert_sure_footed(&show, 10);
    }
}

#[test]
fn after_a_stop_or_a_turn_the_feet_come_under_the_body_and_rest() {
    for figure in cast() {
        let mut show = Show::new(&figure, Yard::flat(), DVec3::ZERO, 60);
        for (intent, seconds) in [(sprint(DVec3::Z), 1.0), (walk(DVec3::NEG_Z * 0.01), 0.5), (JUMP, 0.9)] {
            show.hold(intent, seconds);
            show.hold(IDLE, 1.6);
            let steps = show.measure.steps();
            show.hold(IDLE, 5.0);
            assert_eq!(show.measure.steps(), steps);
            for side in Side::BOTH {
                let foot = show.animator.skeleton()[Joint::Foot(side)];
                assert!(foot.position.x * side.sign() > 0.0 && foot.position.z.abs() < 0.2, "{foot:?}");
                assert!(show.animator.floor_under(side).is_some() && (foot.rotation * DVec3::Z).z > 0.8);
            }
        }
    }
}

/// In one tick: metres for the trunk, metres for a limb, and degrees. The fastest real motion, a vault
/// that is pressed against the rail at a sprint, comes to about this.
const BRISK: [f64; 3] = [0.3, 0.55, 85.0];

#[test]
fn in_random_play_no_joint_pops_stretches_or_bends_backwards() {
    for (figure, seed) in cast().iter().zip(1..) {
        let mut show = Show::new(figure, playground(Yard::at(DVec3::ZERO)), DVec3::ZERO, 60);
        let (mut rng, mut intent, rig) = (fastrand::Rng::with_seed(seed), IDLE, &figure.rig);
        let mut brisk_ticks = 0;
        for tick in 0..60_000 {
            let is_teleport = tick % 600 == 0;
            if is_teleport {
                let place = v(rng.f64() * 15.0 - 7.5, 8, rng.f64() * 15.0 - 7.5);
                show.run.character.teleport(&show.run.yard.world, &show.run.rules, place, 0.0);
                show.animator.reset();
            }
            let (before, places) = (
                show.animator.skeleton().clone(),
                Joint::all().map(|joint| show.place(joint)).collect::<Vec<_>>(),
            );
            random_intent(&mut intent, &mut rng, 1.0 / 60.0);
            let sample = show.tick(intent);
            let after = show.animator.skeleton();
            let haste = |joint: Joint| {
                // A joint that keeps still either in the world or on the capsule has not popped.
                let moved = after[joint]
                    .position
                    .distance(before[joint].position)
                    .min(show.place(joint).distance(places[joint.index()]));
                let turned = after[joint].rotation.angle_between(before[joint].rotation).to_degrees();
                (moved / if joint.side().is_none() { BRISK[0] } else { BRISK[1] }).max(turned / BRISK[2])
            };
            let hastiest = if is_teleport { 0.0 } else { Joint::all().map(haste).fold(0.0, f64::max) };
            assert!(hastiest < 1.4, "{hastiest} at {sample:?}");
            brisk_ticks += usize::from(hastiest > 1.0);
            for side in Side::BOTH {
                let arm = ([Joint::UpperArm, Joint::LowerArm, Joint::Hand], -1.0);
                for (joints, flex) in [arm, ([Joint::UpperLeg, Joint::LowerLeg, Joint::Foot], 1.0)] {
                    let ([root, middle, end], rest) =
                        (joints.map(|joint| after[joint(side)]), joints.map(|joint| rig.rest(joint(side))));
                    assert_near(root.position.distance(middle.position), rest[0].distance(rest[1]), 1e-6);
                    assert_near(middle.position.distance(end.position), rest[1].distance(rest[2]), 1e-6);
                    // As the upper bone sees it, the lower one folds forwards in an arm and back in a leg.
                    let folded = root.rotation.inverse() * (end.position - middle.position);
                    assert!(folded.z * flex < 1e-6, "{} at {sample:?}", joints[1](side));
                }
            }
        }
        let measure = &show.measure;
        assert!(brisk_ticks < 60, "{brisk_ticks}");
        assert!(
            measure.foot_slip().usual < 0.02
                && measure.sole_error().usual < 0.02
                && measure.grip_error().usual < 0.03
        );
    }
}

#[test]
fn in_a_shimmy_one_hand_always_holds_and_each_keeps_to_its_own_side() {
    for figure in cast() {
        let mut show = Show::new(&figure, Yard::flat().block(v(-2, 0, 0), v(2, 2.5, 4)), v(0, 0, -0.5), 60);
        show.hold(Intent { jump: true, ..walk(DVec3::Z) }, 0.2);
        show.hold(IDLE, 2.0);
        for side in Side::BOTH {
            assert_at(show.animator.grip(side).unwrap(), v(0.22 * side.sign(), 2.5, 0.035), 0.01);
        }
        for _ in 0..400 {
            show.tick(walk(DVec3::X));
            assert!(
                Side::BOTH.into_iter().any(|side| show.animator.grip(side).is_some()),
                "at {}",
                show.run.feet()
            );
            let [left, right] = Side::BOTH.map(|side| show.animator.skeleton()[Joint::Hand(side)].position.x);
            assert!(
                left > right || !(-1.2..1.2).contains(&show.run.feet().x),
                "crossed at {}",
                show.run.feet()
            );
        }
        assert!(
            show.measure.grips() > 20 && show.measure.grip_error().worst < 0.03,
            "{:?}",
            show.measure.grip_error()
        );
    }
}

#[test]
fn a_vault_plants_one_hand_on_the_rail_and_a_mantle_both_on_the_top() {
    for (figure, (height, depth, grips)) in
        cast().iter().flat_map(|figure| [(1.0, 0.1, 1), (1.8, 5.0, 2)].map(|case| (figure, case)))
    {
        let mut show =
            Show::new(figure, Yard::flat().block(v(-9, 0, 0), v(9, height, depth)), v(0, 0, -7), 60);
        while show.tick(sprint(DVec3::Z)).feet.z < -1.35 {}
        show.hold(Intent { jump: true, ..sprint(DVec3::Z) }, 1.0);
        assert!(
            show.measure.grips() == grips && show.measure.grip_error().worst < 0.03,
            "{height}: {}",
            show.measure.grips()
        );
    }
}

#[test]
fn a_low_catch_never_puts_a_foot_through_the_floor() {
    for (figure, height) in cast().iter().flat_map(|figure| [0.5, 0.6, 0.8].map(|height| (figure, height))) {
        for away in (4..=16).map(|quarters| f64::from(quarters) * 0.25) {
            let mut show =
                Show::new(figure, Yard::flat().block(v(-9, 0, 0), v(9, height, 2)), v(0, 0, -away), 60);
            for _ in 0..120 {
                show.tick(Intent { jump: true, ..walk(DVec3::Z) });
                let feet = Side::BOTH
                    .map(|side| [Joint::Foot(side), Joint::Toes(side)].map(|joint| show.place(joint).y));
                assert!(
                    feet.as_flattened().iter().all(|height| *height > -0.02),
                    "{height} from {away}: {feet:?}"
                );
            }
        }
    }
}

#[test]
fn it_leans_into_a_turn_and_back_from_a_stop() {
    let mut show = Show::new(&Figure::mannequin(), Yard::flat(), DVec3::ZERO, 60);
    let trunk = |show: &Show| show.animator.skeleton()[Joint::Hips].rotation * DVec3::Y;
    show.hold(sprint(DVec3::Z), 2.0);
    assert!(trunk(&show).z > 0.2 && trunk(&show).x.abs() < 0.1);
    (1..40).for_each(|tick| _ = show.tick(sprint(towards(f64::from(tick) * 3.0))));
    assert!(trunk(&show).x > 0.15, "{}", trunk(&show));
    show.hold(IDLE, 0.2);
    assert!(trunk(&show).z < -0.05, "{}", trunk(&show));
}

#[test]
fn squash_and_stretch_are_off_by_default_and_act_along_world_up() {
    for squash in [AnimationTuning::default().squash, 0.3] {
        let mut show =
            Show::new(&Figure::mannequin(), Yard::flat().ramp(v(0, 0, -5), 30.0, 20.0), v(0, 3, 0), 60);
        show.tuning.squash = squash;
        let mut heights = Vec::new();
        for tick in 0..200 {
            show.tick(if tick > 60 { JUMP } else { IDLE });
            let scale = show.animator.scale();
            assert!(scale.x == scale.z && (scale.element_product() - 1.0).abs() < 1e-9);
            heights.push(scale.y);
        }
        let is_elastic = heights[61..75].iter().any(|height| *height > 1.1)
            && heights[105..125].iter().any(|height| *height < 0.9);
        assert!(if squash > 0.0 { is_elastic } else { spread(heights) == 0.0 });
        assert_sure_footed(&show, 2);
    }
}

#[test]
fn footsteps_alternate_and_landings_and_scrapes_name_their_surface() {
    let mut yard = Yard::at(DVec3::ZERO);
    let floor = yard.add(v(0, -0.5, 0), DQuat::IDENTITY, v(90, 1, 90));
    let mut show = Show::new(&Figure::mannequin(), yard, DVec3::ZERO, 60);
    let mut kinds_in = |intent: Intent, ticks: usize| {
        let touches: Vec<_> =
            (0..ticks).flat_map(|_| (show.tick(intent), show.animator.touches().to_vec()).1).collect();
        assert!(touches.iter().all(|touch| touch.body == floor && touch.point.y.abs() < 0.001));
        touches.into_iter().map(|touch| touch.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds_in(IDLE, 60), []);
    let steps = kinds_in(sprint(DVec3::Z), 180);
    assert!((10..=13).contains(&steps.len()) && steps.windows(2).all(|pair| pair[0] != pair[1]), "{steps:?}");
    assert_eq!(kinds_in(Intent { crouch: true, ..sprint(DVec3::Z) }, 30), [TouchKind::Scrape; 4]);
    assert_eq!(kinds_in(JUMP, 90).iter().filter(|kind| **kind == TouchKind::Landing).count(), 1);
}

#[test]
fn a_games_own_move_with_no_motion_is_shown_as_a_run() {
    #[derive(Debug)]
    struct Glide;
    impl Move for Glide {
        const NAME: &'static str = "glide";
        type State = ();
        fn try_start(&self, _: &Situation) -> Result<(), Refusal> {
            Ok(())
        }
        fn tick(&self, (): &mut (), actor: &mut Actor) -> Flow {
            actor.skid(DVec3::Z * 4.0);
            Flow::Continue
        }
    }
    let mut show = Show::new(&Figure::mannequin(), Yard::flat(), DVec3::ZERO, 60);
    show.run.rules = Settings::default().rules().with_move(Glide);
    show.hold(IDLE, 3.0);
    assert_sure_footed(&show, 8);
}
