//! Reads an accessor's numbers, whichever type they are stored in.

use glam::Vec3;
use gltf::json::accessor::ComponentType;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, buffer};

use super::file::{GltfFile, damaged};
use crate::base::language::text;
use crate::base::problem::Result;

/// An accessor with no data of its own may claim any count.
const MAX_NUMBERS: u64 = 60_000_000;

/// Its bytes are in little-endian order.
fn number_of(component: ComponentType, bytes: &[u8]) -> f64 {
    match (component, bytes) {
        (ComponentType::I8, &[byte]) => (byte as i8).into(),
        (ComponentType::I16, &[a, b]) => i16::from_le_bytes([a, b]).into(),
        (ComponentType::F32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]).into(),
        _ => bytes.iter().rfold(0_u32, |number, &byte| number << 8 | u32::from(byte)).into(),
    }
}

impl GltfFile {
    /// How many numbers make one item.
    pub fn width_of(&self, accessor: Index<Accessor>) -> Result<usize> {
        Ok(if let Valid(kind) = self.get(accessor)?.type_ { kind.multiplicity() } else { 0 })
    }

    /// Item after item. Normalised whole numbers become shares of their largest value.
    pub fn floats(&self, index: Index<Accessor>, width: usize) -> Result<Vec<f32>> {
        let accessor = self.get(index)?;
        let largest = match accessor.component_type {
            Valid(kind) if accessor.normalized => match kind.0 {
                ComponentType::I8 => i8::MAX.into(),
                ComponentType::U8 => u8::MAX.into(),
                ComponentType::I16 => i16::MAX.into(),
                ComponentType::U16 => u16::MAX.into(),
                ComponentType::U32 | ComponentType::F32 => 1.0,
            },
            _ => 1.0,
        };
        let floats = self.numbers(index, width, |number| (number / largest) as f32)?;
        if floats.iter().all(|float| float.is_finite()) {
            return Ok(floats);
        }
        Err(damaged(text!(
            "accessor {accessor} holds what is not a number",
            accessor = index.value()
        )))
    }

    pub fn vectors(&self, index: Index<Accessor>) -> Result<impl Iterator<Item = Vec3> + use<>> {
        let floats = self.floats(index, 3)?;
        Ok((0..floats.len()).step_by(3).map(move |start| Vec3::from_slice(&floats[start..])))
    }

    pub fn whole_numbers(&self, index: Index<Accessor>, width: usize) -> Result<Vec<u32>> {
        self.numbers(index, width, |number| number as u32)
    }

    fn numbers<T: Copy + Default>(
        &self,
        index: Index<Accessor>,
        width: usize,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<T>> {
        let accessor = self.get(index)?;
        let misfit = || {
            damaged(text!("accessor {accessor} does not fit its data", accessor = index.value()))
        };
        let count = accessor.count.0;
        let Valid(component) = accessor.component_type else { return Err(misfit()) };
        if self.width_of(index)? != width
            || !(1..=MAX_NUMBERS).contains(&count.saturating_mul(width as u64))
        {
            return Err(misfit());
        }
        let items = |view, offset, count, component, width| {
            self.stored_numbers(view, offset, count, component, width)?.ok_or_else(misfit)
        };

        let mut numbers = Vec::new();
        if let Some(view) = accessor.buffer_view {
            let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
            let stored = items(view, offset, count, component.0, width)?;
            numbers.reserve_exact(count as usize * width);
            stored.for_each(|number| numbers.push(convert(number)));
        }
        numbers.resize(count as usize * width, T::default());
        if let Some(Sparse { count, indices, values, .. }) = &accessor.sparse {
            let Valid(index_type) = indices.component_type else { return Err(misfit()) };
            let places =
                items(indices.buffer_view, indices.byte_offset.0, count.0, index_type.0, 1)?;
            let mut values =
                items(values.buffer_view, values.byte_offset.0, count.0, component.0, width)?;
            for place in places {
                let item = numbers.chunks_mut(width).nth(place as usize).ok_or_else(misfit)?;
                item.iter_mut()
                    .zip(&mut values)
                    .for_each(|(number, value)| *number = convert(value));
            }
        }
        Ok(numbers)
    }

    /// The numbers of items that lie a stride apart. There are none unless all lie inside the view.
    fn stored_numbers(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        count: u64,
        component: ComponentType,
        width: usize,
    ) -> Result<Option<impl Iterator<Item = f64>>> {
        let item_bytes = component.size() * width;
        let stride = self.get(view)?.byte_stride.map_or(item_bytes, |stride| stride.0);
        let bytes = self.bytes_of(view)?.get(offset as usize..).unwrap_or_default();
        // No number in a file can overflow a `u128`.
        let end = stride as u128 * u128::from(count.saturating_sub(1)) + item_bytes as u128;
        let fits = stride >= item_bytes && end <= bytes.len() as u128;
        Ok(fits.then(|| {
            let items = bytes.chunks(stride).take(count as usize);
            let components =
                items.flat_map(move |item| item[..item_bytes].chunks(component.size()));
            components.map(move |bytes| number_of(component, bytes))
        }))
    }
}
