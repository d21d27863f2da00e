//! Takes from the files the definitions that the program exports, and then all that those use.

use super::inputs::{Contents, Role};
use super::libraries::is_control;
use super::resolve::{Resolution, SymbolRef};
use super::unit::{SymbolKind, Unit, UnitId, Units};
use super::{KernelFilter, LinkOptions};
use crate::diag::{Error, Result, Sources};
use crate::ir::bitcode::{Bitcode, SymbolIndex};
use crate::ir::build::is_reserved_name;

/// After so many definitions have been refused, no more are read. Each refusal costs a new reader.
const MOST_REFUSALS: usize = 100;

/// The device libraries are searched only if `library_sources` is given. Each that is opened is added to it and to
/// `units`.
pub fn read_program<'src>(
    units: &mut Units<'src>,
    resolution: &Resolution<'src>,
    options: LinkOptions<'src>,
    library_sources: Option<&mut Sources<'src>>,
) -> Result<()> {
    let mut walk = Walk {
        units,
        resolution,
        options,
        library_sources,
        libraries: Vec::new(),
        used: Vec::new(),
        refusals: Vec::new(),
    };
    if let Some(filter) = options.kernels {
        walk.require_a_match(filter)?;
    }
    for unit in walk.units.keys().filter(|&unit| resolution.includes(unit)) {
        walk.take_roots(unit)?;
    }
    while let Some(used) = walk.used.pop() {
        if let Some(definition) = walk.definition_of(used)? {
            walk.take(definition);
        }
    }
    Error::together(walk.refusals)
}

struct Walk<'a, 'src> {
    units: &'a mut Units<'src>,
    resolution: &'a Resolution<'src>,
    options: LinkOptions<'src>,
    library_sources: Option<&'a mut Sources<'src>>,
    /// The libraries that have been opened, in the order of the search.
    libraries: Vec<(UnitId, &'src Bitcode<'src>)>,
    /// The symbols that the program uses, and whose definitions may not have been taken yet.
    used: Vec<SymbolRef>,
    refusals: Vec<Error>,
}

impl<'src> Walk<'_, 'src> {
    fn take_roots(&mut self, unit: UnitId) -> Result<()> {
        let mut listed = self.units[unit].take_lists()?;
        listed.retain(|&index| !self.options.is_unwanted_kernel(&self.units[unit].symbol(index)));
        self.add_uses(unit, listed);

        for index in self.units[unit].indices() {
            let own = SymbolRef { unit, index };
            let mut symbol = self.units[unit].symbol(index);
            let prevails = symbol.linkage.is_local() || self.resolution.definition(&symbol.name) == Some(own);
            symbol.visibility = self.resolution.visibility(&symbol.name).unwrap_or(symbol.visibility);
            if symbol.is_defined && prevails && self.options.is_root(&symbol, self.units[unit].role) {
                self.take(own);
            }
        }
        Ok(())
    }

    fn take(&mut self, definition: SymbolRef) {
        if self.refusals.len() < MOST_REFUSALS {
            match self.units[definition.unit].take(definition.index) {
                Ok(used) => self.add_uses(definition.unit, used),
                Err(error) => self.refusals.push(error),
            }
        }
    }

    fn add_uses(&mut self, unit: UnitId, indices: Vec<SymbolIndex>) {
        self.used.extend(indices.into_iter().map(|index| SymbolRef { unit, index }));
    }

    fn definition_of(&mut self, used: SymbolRef) -> Result<Option<SymbolRef>> {
        let symbol = self.units[used.unit].symbol(used.index);
        if symbol.stays_apart() {
            return Ok(symbol.is_defined.then_some(used));
        }
        match self.resolution.definition(&symbol.name) {
            Some(definition) => Ok(Some(definition)),
            None if is_reserved_name(&symbol.name) || is_control(&symbol.name) => Ok(None),
            None => self.search_libraries(&symbol.name),
        }
    }

    /// A library is opened only when all those before it lack a name.
    fn search_libraries(&mut self, name: &str) -> Result<Option<SymbolRef>> {
        let Some(sources) = &mut self.library_sources else { return Ok(None) };
        for position in 0.. {
            if position == self.libraries.len() {
                let Some(library) = self.options.libraries.load(position)? else { break };
                let Contents::Bitcode(bitcode) = &library.contents else { unreachable!("a library is bitcode") };
                let unit = self.units.push(Unit::of_bitcode(bitcode, library.add_to(sources), Role::Library));
                self.libraries.push((unit, bitcode));
            }
            let (unit, bitcode) = self.libraries[position];
            if let Some(index) = bitcode.find_definition(name) {
                return Ok(Some(SymbolRef { unit, index }));
            }
        }
        Ok(None)
    }

    fn require_a_match(&self, filter: &KernelFilter) -> Result<()> {
        let included = self.units.iter().filter(|&(id, _)| self.resolution.includes(id));
        let symbols = included.flat_map(|(_, unit)| unit.indices().map(|index| unit.symbol(index)));
        let kernels = symbols.filter(|symbol| symbol.is_defined && symbol.kind == SymbolKind::Kernel);
        let names: Vec<_> = kernels.map(|kernel| kernel.name).collect();
        if names.iter().any(|name| filter.matches(name)) { Ok(()) } else { Err(filter.mismatch(&names)) }
    }
}
