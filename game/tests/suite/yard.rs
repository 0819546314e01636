//! Small worlds to run in, and a character that is checked for overlap after every tick.

use fyrox_parkour::{
    math::{DPose3, DQuat, DVec3, horizontal},
    settings::Settings,
    sim::{Character, Event, Intent, Profile, Rules},
    world::{Axis, Body, BodyId, BodyKind, Filter, Mesh, Nearby, Shape, World},
};

/// The most that a tick may end inside a solid, in metres.
pub const MILLIMETRE: f64 = 0.001;

pub fn v(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> DVec3 {
    DVec3::new(x.into(), y.into(), z.into())
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} +- {tolerance}");
}

#[track_caller]
pub fn assert_at(found: DVec3, expected: DVec3, tolerance: f64) {
    assert!(found.distance(expected) <= tolerance, "found {found}, expected {expected} +- {tolerance}");
}

/// The largest value less the smallest.
pub fn spread(values: impl IntoIterator<Item = f64>) -> f64 {
    let (low, high) =
        values.into_iter().fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    high - low
}

/// A world in which every position is relative to `origin`.
pub struct Yard {
    pub world: World,
    pub origin: DVec3,
    /// Whether boxes are built as twelve triangles.
    meshes: bool,
}

/// Empty yards: of boxes and of meshes, each at the origin and 10 km out.
pub fn yards() -> impl Iterator<Item = Yard> {
    let places = [DVec3::ZERO, v(10_000, 300, -10_000)];
    places.into_iter().flat_map(|origin| [false, true].map(|meshes| (origin, meshes))).map(
        |(origin, meshes)| {
            println!("at {origin}, meshes: {meshes}");
            Yard { meshes, ..Yard::at(origin) }
        },
    )
}

pub fn box_triangles(size: DVec3) -> Vec<[DVec3; 3]> {
    let (corners, faces) = parry3d::shape::Cuboid::new(size.as_vec3() * 0.5).to_trimesh();
    faces.iter().map(|face| face.map(|index| corners[index as usize].into())).collect()
}

pub fn mesh_of(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Shape {
    Mesh::new(triangles.into_iter().map(|corners| corners.map(|corner| corner.as_vec3()))).unwrap().into()
}

impl Yard {
    pub fn at(origin: DVec3) -> Self {
        Self { world: World::default(), origin, meshes: false }
    }

    pub fn with_world(world: World) -> Self {
        Self { world, ..Self::at(DVec3::ZERO) }
    }

    pub fn flat() -> Self {
        Self::at(DVec3::ZERO).floor()
    }

    pub fn has_solid_boxes(&self) -> bool {
        !self.meshes
    }

    pub fn add(&mut self, centre: DVec3, rotation: DQuat, size: DVec3) -> BodyId {
        let shape = if self.meshes { mesh_of(box_triangles(size)) } else { Shape::cuboid(size) };
        self.world.add(Body::new(shape, DPose3::from_parts(self.origin + centre, rotation)))
    }

    pub fn add_kind(&mut self, kind: BodyKind, shape: Shape, place: DVec3) -> BodyId {
        self.world.add(Body::new(shape, DPose3::from_translation(self.origin + place)).with_kind(kind))
    }

    pub fn turned(mut self, centre: DVec3, rotation: DQuat, size: DVec3) -> Self {
        self.add(centre, rotation, size);
        self
    }

    /// A box between two opposite corners.
    pub fn block(self, from: DVec3, to: DVec3) -> Self {
        self.turned((from + to) * 0.5, DQuat::IDENTITY, (to - from).abs())
    }

    /// 400 m square, with its top at y = 0.
    pub fn floor(self) -> Self {
        self.block(v(-200, -1, -200), v(200, 0, 200))
    }

    /// A slab whose top starts at `foot` and rises towards +Z for `length` metres.
    pub fn ramp(self, foot: DVec3, degrees: f64, length: f64) -> Self {
        let rotation = DQuat::from_rotation_x(-degrees.to_radians());
        self.turned(foot + rotation * v(0, -0.5, length * 0.5), rotation, v(40, 1, length))
    }

    /// Steps that rise towards +Z from `z`, with a long landing on top.
    pub fn stairs(self, z: f64, steps: u8, rise: f64, tread: f64) -> Self {
        (0..steps).map(f64::from).fold(self, |yard, step| {
            yard.block(v(-10, step * rise, z + step * tread), v(10, (step + 1.0) * rise, z + 40.0))
        })
    }

    pub fn mesh(mut self, triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Self {
        self.add_kind(BodyKind::Solid, mesh_of(triangles), DVec3::ZERO);
        self
    }

    pub fn move_body(&mut self, body: BodyId, centre: DVec3, rotation: DQuat) {
        self.world.move_body(body, DPose3::from_parts(self.origin + centre, rotation));
    }

    /// Metres by which a capsule with its feet at the absolute position `feet` overlaps a solid.
    pub fn overlap(&self, profile: &Profile, feet: DVec3) -> f64 {
        let mut deepest: f64 = 0.0;
        let axis: Axis = profile.axis(feet);
        let mut solids = Nearby::new(Filter::of(&[BodyKind::Solid]));
        solids.for_contacts(&self.world, axis, profile.radius, |contact| {
            deepest = deepest.max(profile.radius - contact.distance)
        });
        deepest
    }

    pub fn classic(self, feet: DVec3) -> Run {
        self.start(Settings::classic(), feet, 60)
    }

    pub fn start(self, settings: Settings, feet: DVec3, hz: u32) -> Run {
        let rules = settings.rules();
        let character = Character::new(&self.world, &rules, self.origin + feet, 0.0);
        Run {
            yard: self,
            rules,
            character,
            dt: f64::from(hz).recip(),
            time: 0.0,
            allowed_overlap: MILLIMETRE,
        }
    }
}

/// The state after one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub feet: DVec3,
    pub yaw: f64,
    pub speed: f64,
    pub vertical_speed: f64,
    pub grounded: bool,
    pub height: f64,
    pub name: &'static str,
    pub events: Vec<Event>,
}

pub struct Run {
    pub yard: Yard,
    pub rules: Rules,
    pub character: Character,
    pub dt: f64,
    pub time: f64,
    pub allowed_overlap: f64,
}

pub const IDLE: Intent =
    Intent { direction: DVec3::ZERO, sprint: false, jump: false, crouch: false, action: false };
pub const JUMP: Intent = Intent { jump: true, ..IDLE };

pub fn walk(direction: DVec3) -> Intent {
    Intent { direction, ..IDLE }
}

pub fn sprint(direction: DVec3) -> Intent {
    Intent { direction, sprint: true, ..IDLE }
}

/// The level direction at this yaw.
pub fn towards(degrees: f64) -> DVec3 {
    fyrox_parkour::math::direction_of(degrees.to_radians())
}

pub fn apex(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.feet.y).fold(f64::MIN, f64::max)
}

pub fn count(samples: &[Sample], is_wanted: fn(&Event) -> bool) -> usize {
    samples.iter().flat_map(|sample| &sample.events).filter(|event| is_wanted(event)).count()
}

pub fn jumps(samples: &[Sample]) -> usize {
    count(samples, |event| *event == Event::Jumped)
}

#[track_caller]
pub fn assert_grounded(samples: &[Sample]) {
    assert_eq!(samples.iter().find(|sample| !sample.grounded), None);
}

impl Run {
    pub fn feet(&self) -> DVec3 {
        self.character.position() - self.yard.origin
    }

    pub fn tick(&mut self, intent: Intent) -> Sample {
        self.tick_with(intent, |_, _| {})
    }

    /// A tick in which `move_bodies` is first given the yard and the time at the tick's end.
    pub fn tick_with(&mut self, intent: Intent, move_bodies: impl FnOnce(&mut Yard, f64)) -> Sample {
        self.time += self.dt;
        self.yard.world.begin_tick(self.dt);
        move_bodies(&mut self.yard, self.time);
        self.character.tick(&self.yard.world, &self.rules, &intent, self.dt);
        let overlap = self.yard.overlap(&self.character.profile(&self.rules), self.character.position());
        assert!(
            overlap <= self.allowed_overlap && self.feet().is_finite(),
            "{overlap} m inside at {} after {} s",
            self.feet(),
            self.time
        );
        Sample {
            time: self.time,
            feet: self.feet(),
            yaw: self.character.yaw().to_degrees(),
            speed: horizontal(self.character.travelled_velocity()).length(),
            vertical_speed: self.character.vertical_speed(),
            grounded: self.character.is_grounded(),
            height: self.character.height(),
            name: self.character.move_name(),
            events: self.character.events().to_vec(),
        }
    }

    pub fn hold(&mut self, intent: Intent, seconds: f64) -> Vec<Sample> {
        self.hold_with(intent, seconds, |_, _| {})
    }

    pub fn hold_with(
        &mut self,
        intent: Intent,
        seconds: f64,
        move_bodies: impl Fn(&mut Yard, f64),
    ) -> Vec<Sample> {
        (0..(seconds / self.dt).round() as usize).map(|_| self.tick_with(intent, &move_bodies)).collect()
    }

    /// Holds `intent` until a tick for which `is_done` holds, and returns that tick.
    #[track_caller]
    pub fn until(&mut self, intent: Intent, is_done: impl Fn(&Sample) -> bool) -> Sample {
        let found = (0..(20.0 / self.dt) as usize).map(|_| self.tick(intent)).find(is_done);
        found.unwrap_or_else(|| panic!("never happened; ended at {}", self.feet()))
    }
}
