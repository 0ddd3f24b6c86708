//! The shaders' text, as naga parses it. No adapter is needed.

use std::fmt::Debug;

use curtaincall::internals::render::{
    ContactUniforms, FilterUniforms, Globals, LensUniforms, MaterialUniforms, PopupUniforms, Shader,
};
use encase::internal::CreateFrom;
use encase::{ShaderType, UniformBuffer};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{
    AddressSpace, ArraySize, Block, Expression, Function, Handle, Module, Scalar, Statement, Type,
    TypeInner,
};

const WORD_BYTES: u32 = 4;

fn parse(source: &str) -> Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_shader_is_valid() {
    for Shader { name, source, .. } in Shader::ALL {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        if let Err(error) = validator.validate(&parse(source)) {
            panic!("{name}: {}", error.emit_to_string(source));
        }
    }
}

/// A uniform block as one side sees it, when each word of the buffer holds its own offset as a
/// float. Two sides agree only if their fields have the same names, types and offsets.
#[derive(Debug, PartialEq)]
struct BlockReading {
    size_bytes: u32,
    /// The block as `Debug` prints it, cut at its commas so that a failure can show one piece.
    pieces: Vec<String>,
}

impl BlockReading {
    fn new(size_bytes: u32, printed: &str) -> Self {
        Self { size_bytes, pieces: printed.split(", ").map(str::to_owned).collect() }
    }

    fn buffer(size_bytes: u32) -> Vec<u8> {
        let offsets = (0..size_bytes).step_by(WORD_BYTES as usize);
        offsets.flat_map(|offset| (offset as f32).to_le_bytes()).collect()
    }

    fn in_rust<T: ShaderType + CreateFrom + Debug>() -> Self {
        let size_bytes = T::min_size().get() as u32;
        let block: T = UniformBuffer::new(Self::buffer(size_bytes)).create().unwrap();
        Self::new(size_bytes, &format!("{block:?}"))
    }

    /// For a block that is uploaded as it lies in memory.
    fn in_plain_rust<T: bytemuck::Pod + Debug>() -> Self {
        let size_bytes = size_of::<T>() as u32;
        let block: T = bytemuck::pod_read_unaligned(&Self::buffer(size_bytes));
        Self::new(size_bytes, &format!("{block:?}"))
    }

    fn in_wgsl(module: &Module, block: Handle<Type>) -> Self {
        let size_bytes = module.types[block].inner.size(module.to_ctx());
        Self::new(size_bytes, &print_value(module, block, 0))
    }
}

/// Prints the WGSL value at an offset as `Debug` prints its twin in Rust.
fn print_value(module: &Module, ty: Handle<Type>, offset: u32) -> String {
    let Type { name, inner } = &module.types[ty];
    match *inner {
        TypeInner::Scalar(scalar) => print_scalar(scalar, offset),
        TypeInner::Vector { size, scalar: Scalar::F32 } => print_vector(size as u32, offset),
        TypeInner::Vector { size, scalar } => {
            let parts =
                (0..size as u32).map(|index| print_scalar(scalar, offset + index * WORD_BYTES));
            format!("[{}]", with_commas(parts))
        }
        TypeInner::Matrix { columns, rows, .. } => {
            let column_bytes = (rows as u32).next_power_of_two() * WORD_BYTES;
            let axes = (0..columns as u32).zip("xyzw".chars()).map(|(column, axis)| {
                let vector = print_vector(rows as u32, offset + column * column_bytes);
                format!("{axis}_axis: {vector}")
            });
            format!("Mat{} {{ {} }}", columns as u32, with_commas(axes))
        }
        TypeInner::Array { base, size: ArraySize::Constant(length), stride } => {
            let elements =
                (0..length.get()).map(|index| print_value(module, base, offset + index * stride));
            format!("[{}]", with_commas(elements))
        }
        TypeInner::Struct { ref members, .. } => {
            let fields = members.iter().map(|member| {
                let value = print_value(module, member.ty, offset + member.offset);
                format!("{}: {value}", member.name.as_ref().unwrap())
            });
            format!("{} {{ {} }}", name.as_ref().unwrap(), with_commas(fields))
        }
        _ => panic!("this test cannot print {inner:?}"),
    }
}

fn print_vector(length: u32, offset: u32) -> String {
    let floats = (0..length).map(|index| print_scalar(Scalar::F32, offset + index * WORD_BYTES));
    format!("Vec{length}({})", with_commas(floats))
}

fn print_scalar(scalar: Scalar, offset: u32) -> String {
    let word = offset as f32;
    match scalar {
        Scalar::F32 => format!("{word:?}"),
        Scalar::U32 => word.to_bits().to_string(),
        _ => panic!("this test cannot print {scalar:?}"),
    }
}

fn with_commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// The types of a module's uniform blocks.
fn uniform_blocks(module: &Module) -> Vec<Handle<Type>> {
    let globals = module.global_variables.iter().map(|(_, global)| global);
    globals.filter(|global| global.space == AddressSpace::Uniform).map(|global| global.ty).collect()
}

#[test]
fn every_uniform_block_is_laid_out_alike_in_rust_and_wgsl() {
    let mut blocks_checked = 0;
    for shader in Shader::ALL {
        let module = parse(shader.source);
        for block in uniform_blocks(&module) {
            let name = module.types[block].name.as_deref().unwrap();
            let rust = match name {
                "Globals" => BlockReading::in_rust::<Globals>(),
                "PopupUniforms" => BlockReading::in_plain_rust::<PopupUniforms>(),
                "MaterialUniforms" => BlockReading::in_rust::<MaterialUniforms>(),
                "ContactUniforms" => BlockReading::in_rust::<ContactUniforms>(),
                "LensUniforms" => BlockReading::in_rust::<LensUniforms>(),
                "FilterUniforms" => BlockReading::in_rust::<FilterUniforms>(),
                _ => panic!("add the Rust twin of {name} to this test"),
            };
            let wgsl = BlockReading::in_wgsl(&module, block);
            for (in_rust, in_wgsl) in rust.pieces.iter().zip(&wgsl.pieces) {
                assert_eq!(in_rust, in_wgsl, "in {name}");
            }
            assert_eq!(rust, wgsl);
            blocks_checked += 1;
        }
    }
    assert!(blocks_checked > 0);
}

#[test]
fn a_wrong_name_type_or_offset_does_not_pass_for_the_same_layout() {
    #[derive(Debug, ShaderType)]
    struct Lamp {
        count: u32,
        color: glam::Vec3,
        reach_cm: f32,
    }
    for (fields, is_same) in [
        ("count: u32, color: vec3f, reach_cm: f32", true),
        ("count: u32, color: vec3f, radius_cm: f32", false),
        ("count: f32, color: vec3f, reach_cm: f32", false),
        ("count: u32, color: vec3f, @align(16) reach_cm: f32", false),
        ("count: u32, color: vec3f, @size(20) reach_cm: f32", false),
    ] {
        let module = parse(&format!(
            "struct Lamp {{ {fields} }} @group(0) @binding(0) var<uniform> u: Lamp;"
        ));
        let wgsl = BlockReading::in_wgsl(&module, uniform_blocks(&module)[0]);
        assert_eq!(BlockReading::in_rust::<Lamp>() == wgsl, is_same, "{fields}");
    }
}

/// The uniforms that a value is made of, or `None` if it also needs a vertex's or a pixel's data.
/// A local variable is taken for a loop's counter.
fn uniforms_in(module: &Module, body: &Function, value: Handle<Expression>) -> Option<Vec<String>> {
    let operands = match body.expressions[value] {
        Expression::Literal(_)
        | Expression::Constant(_)
        | Expression::Override(_)
        | Expression::LocalVariable(_) => vec![],
        Expression::AccessIndex { base, index } => match body.expressions[base] {
            Expression::GlobalVariable(global) => {
                let global = &module.global_variables[global];
                let TypeInner::Struct { members, .. } = &module.types[global.ty].inner else {
                    return None;
                };
                let name = members[index as usize].name.clone()?;
                return (global.space == AddressSpace::Uniform).then(|| vec![name]);
            }
            // The runtime's functions are handed their uniforms as an argument.
            Expression::FunctionArgument(place) => {
                let Type { name, inner } = &module.types[body.arguments[place as usize].ty];
                let TypeInner::Struct { members, .. } = inner else { return None };
                let field = members[index as usize].name.clone()?;
                return (name.as_deref() == Some("PopupFrame")).then(|| vec![field]);
            }
            _ => vec![base],
        },
        Expression::Load { pointer: operand }
        | Expression::Unary { expr: operand, .. }
        | Expression::As { expr: operand, .. }
        | Expression::Splat { value: operand, .. }
        | Expression::Swizzle { vector: operand, .. }
        | Expression::Relational { argument: operand, .. } => vec![operand],
        Expression::Compose { ref components, .. } => components.clone(),
        Expression::Binary { left, right, .. } => vec![left, right],
        Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
        Expression::Math { arg, arg1, arg2, .. } => {
            [Some(arg), arg1, arg2].into_iter().flatten().collect()
        }
        _ => return None,
    };
    let mut uniforms = Vec::new();
    for operand in operands {
        uniforms.extend(uniforms_in(module, body, operand)?);
    }
    Some(uniforms)
}

/// Every value that a block branches on. naga turns a loop's condition into an `if` in its body.
fn conditions_in(block: &Block) -> Vec<Handle<Expression>> {
    let in_statement = |statement: &Statement| match statement {
        Statement::If { condition, accept, reject } => {
            [vec![*condition], conditions_in(accept), conditions_in(reject)].concat()
        }
        Statement::Loop { body, .. } | Statement::Block(body) => conditions_in(body),
        Statement::Switch { selector, .. } => vec![*selector],
        _ => vec![],
    };
    block.iter().flat_map(in_statement).collect()
}

/// The uniforms in every condition that depends on nothing else.
fn uniforms_branched_on(source: &str) -> Vec<String> {
    let module = parse(source);
    let helpers = module.functions.iter().map(|(_, function)| function);
    let entry_points = module.entry_points.iter().map(|entry| &entry.function);
    let mut uniforms = Vec::new();
    for function in helpers.chain(entry_points) {
        for condition in conditions_in(&function.body) {
            uniforms.extend(uniforms_in(&module, function, condition).unwrap_or_default());
        }
    }
    uniforms
}

/// Mesa 22.3's lavapipe may copy such a shader each time it is bound, and never frees the copies.
#[test]
fn no_shader_branches_on_uniforms_alone() {
    for Shader { name, source, .. } in Shader::ALL {
        let found = uniforms_branched_on(source);
        assert!(found.is_empty(), "{name}: {found:?}");
    }
}

#[test]
fn a_branch_on_uniforms_alone_is_found() {
    let source = "struct Uniforms { size: vec2f, blur: f32, near: f32 }
        @group(0) @binding(0) var<uniform> u: Uniforms;
        fn shade(depth: f32) {
            if u.size.x == 0.0 { return; }
            let taps = select(0, 8, u.blur > 0.0);
            for (var tap = 0; tap < taps; tap++) { if depth < u.near { return; } }
        }
        struct PopupFrame { count: u32 }
        fn place(frame: PopupFrame) { if frame.count == 0u { return; } }";
    assert_eq!(uniforms_branched_on(source), ["size", "blur", "count"]);
}

/// OpenGL has neither before version 4.3.
#[test]
fn no_shader_needs_compute_or_a_storage_buffer() {
    for Shader { name, source, .. } in Shader::ALL {
        let module = parse(source);
        for entry in &module.entry_points {
            assert_ne!(entry.stage, naga::ShaderStage::Compute, "{name}");
        }
        for (_, global) in module.global_variables.iter() {
            assert!(!matches!(global.space, AddressSpace::Storage { .. }), "{name}: {global:?}");
        }
    }
}
