//! Compiles the rules to machine code, with Cranelift.

mod arithmetic;
mod asker;
mod emitter;
mod expression;
mod kernel;
mod lines;
mod list;
mod lookup;
mod mex;
mod play;
mod probe;
mod reader;
mod remoteness;
mod runtime;
mod single;
pub(crate) mod skip;
mod tile;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Value};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;
use grundy_language::{Expr, Rules, Term};
use grundy_search::{Declined, Resources};

use crate::planner::{MAX_TERMS, Site};
use crate::storage::{Store, Stores};
use asker::MAX_NUMBER;
pub use asker::{Met, Oracle};
use emitter::{Emitter, Tables};
pub(crate) use kernel::Setting;
use play::Repeats;
pub(crate) use probe::Lookups;
use runtime::Code;
pub use runtime::Columns;
pub(crate) use runtime::{
    Kernel, Options, Probe, Probed, Reader, Scratch, Singles, Stop, Unlisted,
};
pub(crate) use tile::TileLayout;

/// A function up to this length is compiled in a few hundredths of a second.
const QUICK_INSTRUCTIONS: usize = 5000;
/// Up to so many arrangements of the moves are written out for a single position.
const FEW_SITES: usize = 32;

pub(crate) fn kernel<'a>(
    setting: &'a Setting,
    resources: &'a Resources,
) -> Result<Kernel<'a>, Declined> {
    let write = |e: &mut Emitter, with: &[Value]| setting.emit(e, with);
    Ok(Kernel::new(compile(setting.plan.rules, resources, Tables::default(), 6, write)?, setting))
}

/// Code for the options of `sites`, which have no binders, in a whole tile.
pub(crate) fn singles<'a>(
    setting: &'a Setting,
    sites: &[&Site],
    layout: TileLayout,
    resources: &'a Resources,
) -> Result<Singles<'a>, Declined> {
    let cells = layout.cells;
    let write = |e: &mut Emitter, with: &[Value]| tile::emit(e, with, (setting, sites), layout);
    let code = compile(setting.plan.rules, resources, Tables::default(), 2, write)?;
    Ok(Singles { code, count: sites.len(), cells })
}

/// A reader for cells up to `max`. It takes their values from the table if there is one, and writes
/// coordinates only if `positions` is set.
pub(crate) fn reader<'a>(
    rules: &'a Rules,
    max: &[u64],
    columns: &[Expr],
    positions: bool,
    table: Option<&'a Store>,
    resources: &'a Resources,
) -> Result<Reader<'a>, Declined> {
    let tables = [Vec::from_iter(table), Vec::new(), Vec::new()];
    let write =
        |e: &mut Emitter, with: &[Value]| reader::emit(e, with, max, columns, positions, table);
    Ok(Reader { code: compile(rules, resources, tables, 5, write)?, columns: columns.len() })
}

/// Code that lists the options of any position whose coordinates from `length` on are 0.
pub(crate) fn options<'a>(
    rules: &'a Rules,
    length: usize,
    resources: &'a Resources,
) -> Result<Options<'a>, Declined> {
    if rules.binds_lists() {
        return Err(Declined::Shape("a binder runs through partitions or subsets"));
    }
    let cases: usize = rules.moves.iter().map(|family| family.cases.len()).sum();
    let mut terms = cases as u64 * terms_to_admit(rules);
    rules.for_each_expr(&mut |expr| terms += expr.size());
    if terms > MAX_TERMS {
        return Err(Declined::Shape("the moves are too long to compile"));
    }
    let sites = Site::all(rules).filter(|sites| sites.len() <= cases.max(FEW_SITES));
    let write =
        |e: &mut Emitter, with: &[Value]| single::options(e, with, length, sites.as_deref());
    let code = compile(rules, resources, Tables::default(), 4, write)?;
    Ok(Options { code, dimension: rules.dimension(), length, arranges: sites.is_some() })
}

/// Code that evaluates the columns at any position up to `max`, with the tables of some quantities.
pub fn columns<'a>(
    rules: &'a Rules,
    max: &[u64],
    columns: &[Expr],
    tables: [Option<&'a Stores>; 3],
    resources: &'a Resources,
) -> Result<Columns<'a>, Declined> {
    let (mut terms, admission) = (0, terms_to_admit(rules));
    for column in columns {
        column.walk(&mut |expr| {
            terms += if matches!(expr.term(), Term::GrundyAt(_) | Term::Other(..)) {
                admission
            } else {
                1
            };
        });
    }
    if terms > MAX_TERMS {
        return Err(Declined::Shape("the expressions are too long to compile"));
    }
    let tables = tables.map(|table| table.iter().flat_map(|all| all.0.iter().flatten()).collect());
    let max = Vec::from_iter(max.iter().map(|&max| max.min(MAX_NUMBER)));
    let code =
        compile(rules, resources, tables, 4, |e, with| single::columns(e, with, columns, &max))?;
    let pairs = rules.groups.iter().flat_map(|group| {
        group.members.windows(2).map(|pair| (pair[0], pair[1], group.distinct.into()))
    });
    Ok(Columns { code, count: columns.len(), max, pairs: pairs.collect() })
}

/// About the length of the code that sorts a tuple and holds it against `legal`.
fn terms_to_admit(rules: &Rules) -> u64 {
    let sorting: usize = rules.groups.iter().map(|group| group.members.len().pow(2)).sum();
    let legal: u64 = rules.legal.iter().map(|legal| legal.condition.size()).sum();
    (rules.dimension() + sorting) as u64 + legal
}

pub(crate) fn probe<'a>(
    rules: &'a Rules,
    lookups: &Lookups<'a>,
    resources: &'a Resources,
) -> Result<Probe<'a>, Declined> {
    let code =
        compile(rules, resources, Tables::default(), 2, |e, with| probe::emit(e, with, lookups))?;
    Ok(Probe { code, dimension: rules.dimension(), bytes: lookups.bytes() })
}

/// Compiles a function of `arity` 64-bit parameters and one such result.
fn compile<'a>(
    rules: &'a Rules,
    resources: &'a Resources,
    tables: Tables<'a>,
    arity: usize,
    write: impl FnOnce(&mut Emitter, &[Value]),
) -> Result<Code<'a>, Declined> {
    try_to_compile(rules, resources, tables, arity, write).map_err(|failure| {
        debug_assert!(!format!("{failure:?}").contains("Verifier"), "{failure:?}");
        Declined::Compiler(failure.to_string())
    })
}

fn try_to_compile<'a>(
    rules: &'a Rules,
    resources: &'a Resources,
    tables: Tables<'a>,
    arity: usize,
    write: impl FnOnce(&mut Emitter, &[Value]),
) -> Result<Code<'a>, Box<dyn std::error::Error>> {
    let mut flags = settings::builder();
    flags.set("opt_level", "speed")?;
    flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" })?;
    flags.set("enable_probestack", "true")?;
    flags.set("probestack_strategy", "inline")?;
    let isa = cranelift_native::builder_with_options(!resources.is_portable)?;
    let isa = isa.finish(settings::Flags::new(flags))?;
    if isa.pointer_type() != I64 {
        return Err("addresses do not have 64 bits".into());
    }
    let mut module =
        JITModule::new(JITBuilder::with_isa(isa, cranelift_module::default_libcall_names()));
    let mut context = module.make_context();
    context.func.signature.params = vec![AbiParam::new(I64); arity];
    context.func.signature.returns = vec![AbiParam::new(I64)];

    let (mut scratch, mut data) = (FunctionBuilderContext::new(), Vec::new());
    let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
    let (entry, fail) = (builder.create_block(), builder.create_block());
    builder.set_cold_block(fail);
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let parameters = builder.block_params(entry).to_vec();
    let mut emitter = Emitter {
        builder,
        rules,
        budget: &resources.budget,
        data: &mut data,
        fail,
        depth: 0,
        cold: false,
        coordinates: Vec::new(),
        bindings: Vec::new(),
        grundy: None,
        tables,
        asker: None,
        options: Vec::new(),
        repeats: Repeats::Dropped,
    };
    write(&mut emitter, &parameters);
    emitter.builder.seal_all_blocks();
    emitter.builder.finalize(module.target_config());

    let function = module.declare_anonymous_function(&context.func.signature)?;
    let is_long = context.func.dfg.num_insts() > QUICK_INSTRUCTIONS;
    let define =
        move || module.define_function(function, &mut context).map(|()| module).map_err(Box::new);
    // Cranelift cannot be interrupted.
    let mut module = if is_long { resources.budget.wait_for(define)? } else { define() }?;
    module.finalize_definitions()?;
    Ok(Code::new(module, function, data))
}
