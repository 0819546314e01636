//! The arena: a walled roof, with a pit across its far half and nets under the pit.

use crate::{area::Area, parts::BRICK};
use fyrox::core::color::Color;
use fyrox_parkour::course::{Contestant, bricks::Brick, pickups::Item, waves::DroneWaves};

/// Half of the floor's width, and where the floor and the pit begin and end along z, in metres.
const HALF: f32 = 10.0;
const NEAR: f32 = -12.0;
const PIT: [f32; 2] = [9.0, 12.6];
const FAR: f32 = 20.0;

pub fn build(area: &mut Area) {
    let (kit, parts) = (area.kit, area.parts);
    let player = area.put(&kit.player, "Player", [0.0, 0.0, -9.0], 0.0);
    let mut contestant = Contestant::default();
    *contestant.name = "arena".to_owned();
    area.scene.graph[player].add_script(contestant);
    let waves = area.put(&parts.drone_waves, "Drone Waves", [0.0; 3], 0.0);
    area.tune(waves, |waves: &mut DroneWaves| *waves.repeats = true);
    area.put(&parts.ball, "Ball", [-6.0, 1.0, -6.0], 37.0);

    for [from, to] in [[NEAR, PIT[0]], [PIT[1], FAR]] {
        area.building(&kit.roof, "Floor", [0.0, 0.0, 0.5 * (from + to)], [2.0 * HALF, to - from]);
    }
    for x in [-HALF - 0.5, HALF + 0.5] {
        area.building(&kit.slate_block, "Side Wall", [x, 4.6, 0.5 * (NEAR + FAR)], [1.0, FAR - NEAR + 2.0]);
    }
    for z in [NEAR - 0.5, FAR + 0.5] {
        area.building(&kit.slate_block, "End Wall", [0.0, 4.6, z], [2.0 * HALF, 1.0]);
    }
    for x in [-8.0, -4.0, 0.0, 4.0, 8.0] {
        area.put(&parts.net, "Safety Net", [x, -5.0, 0.5 * (PIT[0] + PIT[1])], 0.0);
    }
    for (z, bricks) in [(7.0, ". n . h . + . o"), (15.0, "b . - . o . n . b"), (17.5, ". + . b h . - n .")] {
        brick_row(area, z, bricks);
    }
    for x in [-7.5, 7.5] {
        area.place(&kit.pillar, "Bumper", [x, 0.0, -9.5], 0.0, [1.6, 1.6, 1.6]);
    }
}

fn brick_row(area: &mut Area, z: f32, bricks: &str) {
    let middle = 0.5 * (bricks.split(' ').count() - 1) as f32;
    for (index, sign) in bricks.split(' ').enumerate() {
        let node =
            area.put(&area.parts.brick, "Brick", [(index as f32 - middle) * (BRICK[0] + 0.6), 0.0, z], 0.0);
        let drops = [
            ("o", Item::Ball, [255, 214, 20]),
            ("h", Item::Heart, [236, 40, 70]),
            ("b", Item::Bomb, [36, 36, 44]),
            ("+", Item::Plus, [40, 110, 240]),
            ("-", Item::Minus, [170, 80, 230]),
            ("n", Item::SafetyNet, [30, 200, 190]),
        ];
        area.tune(node, |brick: &mut Brick| {
            *brick.regrow_time = 40.0;
            if let Some((_, item, [red, green, blue])) = drops.into_iter().find(|drop| drop.0 == sign) {
                (*brick.item, *brick.colour) = (item, Color::opaque(red, green, blue));
            }
        });
    }
}
