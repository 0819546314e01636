//! A clear sky that pales into the haze which the rooftops stand in.

use crate::{Outcome, load};
use fyrox::{
    asset::{ResourceData, manager::ResourceManager},
    resource::texture::{Texture, TextureKind, TexturePixelKind},
    scene::skybox::{SkyBox, SkyBoxBuilder},
};
use fyrox_parkour::math::Vec3;

const PIXELS: u32 = 256;
/// The grid shader's `hazeColour`.
const HAZE: Vec3 = Vec3::new(206.0, 220.0, 234.0);
const ZENITH: Vec3 = Vec3::new(62.0, 118.0, 196.0);

pub fn make(resources: &ResourceManager) -> Outcome<SkyBox> {
    // Each face gives the direction of its pixel at (across, down), both from -1 to 1.
    let face = |name: &str, direction: fn(f32, f32) -> Vec3| {
        let place = |pixel: u32| (pixel as f32 + 0.5) / PIXELS as f32 * 2.0 - 1.0;
        let pixels = (0..PIXELS * PIXELS).flat_map(|index| {
            let height = direction(place(index % PIXELS), place(index / PIXELS)).normalize().y.max(0.0);
            HAZE.lerp(ZENITH, 1.0 - (1.0 - height).powi(3)).round().to_array().map(|channel| channel as u8)
        });
        let kind = TextureKind::Rectangle { width: PIXELS, height: PIXELS };
        let path = format!("data/sky/{name}.png");
        Texture::from_bytes(kind, TexturePixelKind::RGB8, pixels.collect())
            .ok_or("wrong pixel count")?
            .save(path.as_ref())?;
        load::<Texture>(resources, &path)
    };
    let sky = SkyBoxBuilder::from_texture(&face("side", |across, down| Vec3::new(across, -down, 1.0))?)
        .with_top(face("top", |across, down| Vec3::new(across, 1.0, down))?)
        .with_bottom(face("bottom", |across, down| Vec3::new(across, -1.0, down))?);
    sky.build().map_err(|error| format!("{error:?}").into())
}
