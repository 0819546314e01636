//! Wavefront OBJ. Materials play no part in collision, so a `.mtl` is never opened.

use super::Builder;
use crate::{
    files::{FileError, decode, line_at},
    geometry::Triangle,
    math::DVec3,
};
use std::io::Cursor;

pub(super) fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), FileError> {
    let text = geometry_only(&decode(bytes), builder)?;
    let mut reader = Cursor::new(text.as_bytes());
    let options = tobj::LoadOptions::default();
    let (models, _) =
        tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default())).map_err(|cause| {
            let fault = builder.fault(format!("is not valid OBJ, or is cut off: {cause}"));
            match cause {
                tobj::LoadError::FaceVertexOutOfBounds => fault,
                _ => fault.on_line(line_at(&text, (reader.position() as usize).saturating_sub(1))),
            }
        })?;

    let mut polygon = Vec::new();
    for tobj::Model { mesh, .. } in models {
        let corner = |index: &u32| DVec3::from_slice(&mesh.positions[*index as usize * 3..]);
        // No arities are listed when every face is a triangle.
        let mut arities = mesh.face_arities.iter();
        let mut rest = mesh.indices.as_slice();
        while let Some((face, later)) =
            rest.split_at_checked(arities.next().map_or(3, |arity| *arity as usize))
        {
            polygon.clear();
            polygon.extend(face.iter().map(corner));
            add_polygon(&polygon, builder)?;
            rest = later;
        }
    }
    Ok(())
}

/// Keeps vertex positions and faces, line for line, so that nothing else can fail the level, and
/// counts the triangles on the way.
fn geometry_only(text: &str, builder: &mut Builder) -> Result<String, FileError> {
    let mut kept = String::with_capacity(text.len());
    let mut triangles = 0;
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let mut statement = std::borrow::Cow::from(uncommented(line));
        let mut line_count = 1;
        while statement.ends_with('\\') {
            statement.to_mut().pop();
            *statement.to_mut() += " ";
            *statement.to_mut() += lines.next().map_or("", |(_, next)| uncommented(next));
            line_count += 1;
        }
        let mut words = statement.split_ascii_whitespace();
        match words.next() {
            Some("v") => kept.extend(["v"].into_iter().chain(words.take(3).flat_map(|word| [" ", word]))),
            Some("f") => {
                kept += "f";
                let indices =
                    words.filter_map(|word| word.split('/').next()).filter(|index| !index.is_empty());
                let corners = indices.map(|index| kept.extend([" ", index])).count();
                if corners < 3 {
                    return Err(builder
                        .fault("a face needs three corners; is the file cut off?")
                        .on_line(number));
                }
                triangles += corners - 2;
            }
            _ => {}
        }
        kept.extend(std::iter::repeat_n('\n', line_count));
    }
    builder.expect(triangles)?;
    Ok(kept)
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_end()
}

/// A fan would cover the notch of a concave polygon, so those are cut by ears.
fn add_polygon(polygon: &[DVec3], builder: &mut Builder) -> Result<(), FileError> {
    let fan = || polygon[1..].windows(2).map(|pair| [polygon[0], pair[0], pair[1]]);
    let normal: DVec3 = fan().map(Triangle::area_vector).sum();
    let Some(normal) = normal
        .try_normalize()
        .filter(|normal| fan().any(|blade| Triangle::area_vector(blade).dot(*normal) < 0.0))
    else {
        return fan().try_for_each(|blade| builder.add(blade));
    };
    let (across, along) = normal.any_orthonormal_pair();
    let flat = polygon.iter().map(|corner| [across, along].map(|axis| axis.dot(*corner - polygon[0])));
    let mut ears: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut ears);
    ears.as_chunks::<3>().0.iter().try_for_each(|ear| {
        let [a, b, c] = ear.map(|index| polygon[index as usize]);
        builder.add(if Triangle::area_vector([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] })
    })
}
