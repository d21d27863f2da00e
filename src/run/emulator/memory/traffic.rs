//! Counts what an access asks of the vector cache and of LDS, for the cycle model.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::address::{Location, Locations};
use crate::isa::{AccessKind, MemoryAccess, Pair};
use crate::run::emulator::lanes::{LANES, Row, lanes_in};
use crate::run::emulator::wave::Wave;

const LDS_BANKS: usize = 32;
/// Each bank delivers a dword in a pass.
const LDS_PASS_BYTES: u32 = 4 * LDS_BANKS as u32;

fn line_shift(wave: &Wave) -> u32 {
    if wave.processor.has_wgp { 7 } else { 6 }
}

/// The cache lines that so many lanes would touch at consecutive addresses.
pub fn fewest_cache_lines(wave: &Wave, access: MemoryAccess, lanes: u32) -> u64 {
    (u64::from(access.bytes) * u64::from(lanes)).div_ceil(1 << line_shift(wave))
}

/// The passes that a DS access by these lanes takes if it has no bank conflict.
pub fn fewest_lds_passes(access: MemoryAccess, exec: u64) -> u64 {
    let group_size = (LDS_PASS_BYTES / u32::from(access.bytes).next_power_of_two().max(4)) as usize;
    let groups = (0..LANES).step_by(group_size).filter(|first| exec >> first & ((1 << group_size) - 1) != 0);
    groups.count() as u64 * if access.pair == Pair::Single { 1 } else { 2 }
}

/// The number of different cache lines that the active lanes touch.
pub fn cache_lines(wave: &Wave, access: MemoryAccess, locations: &Locations) -> u64 {
    let line_shift = line_shift(wave);
    let bytes = u64::from(access.bytes);
    let mut lines = SmallVec::<[u64; 2 * LANES]>::new();
    let mut touch = |address: u64| {
        // Neighbouring lanes mostly share a line, which leaves little to sort.
        if lines.last() != Some(&(address >> line_shift)) {
            lines.push(address >> line_shift);
        }
    };
    for lane in lanes_in(wave.exec()) {
        match locations[lane] {
            Location::Global(address) | Location::Clipped { address, length: 1.. } => {
                touch(address);
                touch(address.wrapping_add(bytes - 1));
            }
            // Scratch interleaves the lanes, a dword at a time.
            Location::Private(offset) => {
                for dword in 0..bytes.div_ceil(4) {
                    let row = u64::from(offset / 4) + dword;
                    touch(4 * (row * wave.lanes() as u64 + lane as u64));
                }
            }
            Location::Clipped { .. } | Location::Lds(_) => {}
        }
    }
    lines.sort_unstable();
    lines.dedup();
    lines.len() as u64
}

/// The passes over the banks that a DS access takes.
///
/// LDS serves together as many neighbouring lanes as could fill its banks: 32 for dwords, and 8 for 16 bytes. The
/// instruction's offset moves all lanes alike, so `addresses` need not include it.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn lds_passes(wave: &Wave, access: MemoryAccess, addresses: &Row) -> u64 {
    let element_bytes = u32::from(access.bytes).next_power_of_two().max(4);
    let group_size = (LDS_PASS_BYTES / element_bytes) as usize;
    // Lanes that load or store one address share a pass, but atomics take turns.
    let shares_passes = matches!(access.kind, AccessKind::Load | AccessKind::Store);

    let mut passes = 0;
    for (index, group) in addresses[..wave.lanes()].chunks(group_size).enumerate() {
        let active = (wave.exec() >> (index * group_size)) & ((1 << group_size) - 1);
        if active == 0 {
            continue;
        }
        if shares_passes && is_within_one_pass(group, element_bytes) {
            passes += 1;
            continue;
        }
        let mut elements = SmallVec::<[u32; LDS_BANKS]>::new();
        let mut requests = [0; LDS_BANKS];
        for lane in lanes_in(active) {
            let element = group[lane] >> element_bytes.ilog2();
            let bank = element as usize & (group_size - 1);
            if requests[bank] == 0 || !shares_passes || !elements.contains(&element) {
                requests[bank] += 1;
                elements.push(element);
            }
        }
        passes += requests.into_iter().max().unwrap_or(0);
    }
    if access.pair == Pair::Single { passes } else { 2 * passes }
}

/// Whether the addresses lie too close together for a bank conflict. Most do, and the host vectorises this test.
#[inline(always)]
fn is_within_one_pass(addresses: &[u32], element_bytes: u32) -> bool {
    let lowest = addresses.iter().fold(u32::MAX, |lowest, &address| lowest.min(address));
    let highest = addresses.iter().fold(0, |highest, &address| highest.max(address));
    highest - lowest <= LDS_PASS_BYTES - element_bytes
}
