//! The shaders' text. No adapter is needed.

use curtaincall::internals::render::Shader;
use naga::{AddressSpace, Block, Expression, Function, Handle, Module, Statement, TypeInner};

fn parse(source: &str) -> Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_shader_is_valid() {
    for Shader { name, source, .. } in Shader::ALL {
        let mut validator =
            naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::default());
        assert!(validator.validate(&parse(source)).is_ok(), "{name}");
    }
}

/// The uniforms that a value is made of, or `None` if it also needs a vertex's or a pixel's data.
/// A local variable is taken for a loop's counter.
fn uniforms_in(module: &Module, body: &Function, value: Handle<Expression>) -> Option<Vec<String>> {
    let parts = match body.expressions[value] {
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
            _ => vec![base],
        },
        Expression::Load { pointer: part }
        | Expression::Unary { expr: part, .. }
        | Expression::As { expr: part, .. }
        | Expression::Splat { value: part, .. }
        | Expression::Swizzle { vector: part, .. }
        | Expression::Relational { argument: part, .. } => vec![part],
        Expression::Compose { ref components, .. } => components.clone(),
        Expression::Binary { left, right, .. } => vec![left, right],
        Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
        Expression::Math { arg, arg1, arg2, .. } => {
            [Some(arg), arg1, arg2].into_iter().flatten().collect()
        }
        _ => return None,
    };
    let parts = parts.into_iter().map(|part| uniforms_in(module, body, part));
    parts.collect::<Option<Vec<_>>>().map(|parts| parts.concat())
}

fn conditions(block: &Block) -> Vec<Handle<Expression>> {
    let within = |statement: &Statement| match statement {
        Statement::If { condition, accept, reject } => {
            [vec![*condition], conditions(accept), conditions(reject)].concat()
        }
        Statement::Loop { body, .. } | Statement::Block(body) => conditions(body),
        Statement::Switch { selector, .. } => vec![*selector],
        _ => vec![],
    };
    block.iter().flat_map(within).collect()
}

fn uniforms_branched_on(source: &str) -> Vec<String> {
    let module = &parse(source);
    let entry_points = module.entry_points.iter().map(|entry| &entry.function);
    let functions = module.functions.iter().map(|(_, function)| function).chain(entry_points);
    let in_each = functions.flat_map(|function| {
        conditions(&function.body).into_iter().filter_map(|it| uniforms_in(module, function, it))
    });
    in_each.flatten().collect()
}

/// Mesa 22.3's lavapipe may copy such a shader each time it is bound, and never frees the copies.
/// The loop over the torches is measured to be free of that.
#[test]
fn no_shader_branches_on_uniforms_alone() {
    let leaky = "struct Uniforms { size: vec2f, blur: f32, near: f32 }
        @group(0) @binding(0) var<uniform> u: Uniforms;
        fn shade(depth: f32) {
            if u.size.x == 0.0 { return; }
            let taps = select(0, 8, u.blur > 0.0);
            for (var tap = 0; tap < taps; tap++) { if depth < u.near { return; } }
        }";
    assert_eq!(uniforms_branched_on(leaky), ["size", "blur"]);
    for Shader { name, source, .. } in Shader::ALL {
        let found = uniforms_branched_on(source);
        assert!(found.iter().all(|uniform| uniform == "torch_count"), "{name}: {found:?}");
    }
}
