//! Footsteps, landings, scrapes and grips, made from noise and a few tones.

use crate::{
    engine::{TouchEvent, to_engine},
    pose::TouchKind,
};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        sound::{DataSource, SoundBuffer, SoundBufferResource, SoundBuilder, Status},
        transform::TransformBuilder,
    },
    script::{ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::{f32::consts::TAU, sync::LazyLock};

const SAMPLE_RATE: usize = 44_100;
/// Sounds are at full volume within this many metres, which takes in the camera.
const CARRY: f32 = 4.0;

/// A surface's tag, the tones that it rings with in Hz, and how long they last in seconds.
const SURFACES: [(&str, [f32; 2], f32); 3] =
    [("", [95.0, 150.0], 0.022), ("metal", [410.0, 1130.0], 0.07), ("wood", [190.0, 330.0], 0.04)];

/// How one kind of touch sounds.
struct Recipe {
    /// Seconds for the noise to swell and to die away.
    swell: f32,
    decay: f32,
    /// The highest frequency in the noise, in Hz.
    brightness: f32,
    /// The loudness of the surface's tones beside the noise, and their pitch, as shares.
    ring: f32,
    pitch: f32,
}

/// A step, a landing, a scrape and a grip.
const RECIPES: [Recipe; 4] = [
    Recipe { swell: 0.002, decay: 0.028, brightness: 1500.0, ring: 0.5, pitch: 1.0 },
    Recipe { swell: 0.003, decay: 0.06, brightness: 700.0, ring: 0.9, pitch: 0.7 },
    Recipe { swell: 0.05, decay: 0.07, brightness: 2600.0, ring: 0.02, pitch: 2.0 },
    Recipe { swell: 0.001, decay: 0.014, brightness: 3200.0, ring: 0.2, pitch: 1.6 },
];

impl Recipe {
    fn samples(&self, tones: [f32; 2], ring_seconds: f32) -> Vec<f32> {
        let (mut rng, mut noise) = (fastrand::Rng::with_seed(1), 0.0);
        let seconds = self.swell + 6.0 * self.decay.max(ring_seconds);
        let smoothing = 1.0 - (-TAU * self.brightness / SAMPLE_RATE as f32).exp();
        let times =
            (0..(seconds * SAMPLE_RATE as f32) as usize).map(|sample| sample as f32 / SAMPLE_RATE as f32);
        times
            .map(|time| {
                noise += (rng.f32() * 2.0 - 1.0 - noise) * smoothing;
                let envelope =
                    |decay: f32| (time / self.swell).min(1.0) * (-(time - self.swell).max(0.0) / decay).exp();
                let ringing: f32 = tones.iter().map(|tone| (TAU * tone * self.pitch * time).sin()).sum();
                (noise * envelope(self.decay) + ringing * 0.5 * self.ring * envelope(ring_seconds)).tanh()
            })
            .collect()
    }
}

static BUFFERS: LazyLock<[[Option<SoundBufferResource>; 4]; 3]> = LazyLock::new(|| {
    SURFACES.map(|(_, tones, ring_seconds)| {
        RECIPES.map(|recipe| {
            let source = DataSource::Raw {
                sample_rate: SAMPLE_RATE,
                channel_count: 1,
                samples: recipe.samples(tones, ring_seconds),
            };
            SoundBuffer::raw_generic(source).ok().map(SoundBufferResource::new_embedded)
        })
    })
});

/// Gives the character on its node the sounds of its feet and hands. Surfaces tagged `metal` and
/// `wood` sound different from the rest.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c32")]
pub struct DemoSounds;

impl ScriptTrait for DemoSounds {
    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(event) = message.downcast_ref::<TouchEvent>().filter(|event| event.character == ctx.handle)
        else {
            return Ok(());
        };
        let (graph, speed) = (&mut ctx.scene.graph, event.touch.speed as f32);
        let (recipe, gain) = match event.touch.kind {
            TouchKind::Footstep(_) => (0, 0.12 + 0.05 * speed),
            TouchKind::Landing => (1, 0.08 * speed),
            TouchKind::Scrape => (2, 0.04 * speed),
            TouchKind::Grip(_) => (3, 0.3),
        };
        let surface =
            SURFACES.iter().position(|(tag, ..)| tag.eq_ignore_ascii_case(event.surface(graph))).unwrap_or(0);
        let place = TransformBuilder::new().with_local_position(to_engine(event.touch.point)).build();
        // Without a sound device nothing ever finishes playing, so the node has a lifetime as well.
        SoundBuilder::new(BaseBuilder::new().with_local_transform(place).with_lifetime(1.0))
            .with_buffer(BUFFERS[surface][recipe].clone())
            .with_gain(gain.min(1.0))
            .with_pitch(0.9 + 0.2 * fastrand::f64())
            .with_radius(CARRY)
            .with_play_once(true)
            .with_status(Status::Playing)
            .build(graph);
        Ok(())
    }
}
