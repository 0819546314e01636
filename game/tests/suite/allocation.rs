//! A steady tick, with its animation, allocates nothing.

use crate::yard::*;
use fyrox_parkour::{
    internals::{
        figure::Figure,
        pilot::Wander,
        pose::{Animator, PoseBook},
    },
    math::{DQuat, DVec3},
    settings::{AnimationTuning, Settings},
    sim::Character,
    world::{BodyKind, Shape},
};

#[test]
fn a_steady_tick_allocates_nothing() {
    for yard in yards() {
        let pen = [
            (v(-4, 0, -4), v(4, 9, -3)),
            (v(-4, 0, 4), v(4, 9, 3)),
            (v(-4, 0, -4), v(-3, 9, 4)),
            (v(4, 0, -4), v(3, 9, 4)),
        ];
        let mut yard = pen
            .into_iter()
            .fold(yard.floor().stairs(1.0, 5, 0.2, 0.3), |yard, (from, to)| yard.block(from, to));
        let deck = yard.add(v(0, 0, -1), DQuat::IDENTITY, v(2, 0.3, 2));
        yard.add_kind(BodyKind::Sensor, Shape::cuboid(DVec3::ONE), v(1, 1, 0));
        let rules = Settings::default().rules();
        let mut crowd: Vec<_> = (0..4u8)
            .map(|n| {
                (
                    Character::new(&yard.world, &rules, yard.origin + v(f64::from(n) - 2.0, 2, 0), 0.0),
                    Wander::new(n.into()),
                    Animator::new(Figure::mannequin().rig, PoseBook::default()),
                )
            })
            .collect();
        let mut run = |ticks: std::ops::Range<u32>| {
            for time in ticks.map(|tick| f64::from(tick) / 60.0) {
                yard.world.begin_tick(1.0 / 60.0);
                yard.move_body(deck, v(time.sin(), 0, -1), DQuat::from_rotation_y(time));
                for (character, wander, animator) in &mut crowd {
                    character.tick(&yard.world, &rules, &wander.next_intent(1.0 / 60.0), 1.0 / 60.0);
                    character.occupy(&mut yard.world, &rules);
                    animator.tick(&yard.world, character, &rules, &AnimationTuning::default(), 1.0 / 60.0);
                }
            }
        };
        // Buffers grow to the busiest place that the character has been.
        run(0..20_000);
        assert_eq!(allocation_counter::measure(|| run(20_000..23_000)).count_total, 0);
    }
}
