//! The buffer through which HIP's `printf`, `assert` and `malloc` call the host.
//!
//! A wave pops a packet from the free stack, fills eight words for each lane, pushes the packet on the ready stack, and
//! rings a doorbell, which sends an interrupt. The host answers in the first words of each lane, and clears the packet's
//! control dword. The wave spins until then, and frees the packet. A pointer to a packet is its index under a tag, and 0
//! ends a stack.

use rustc_hash::FxHashMap;

use super::format::{Arguments, format};
use super::{Console, Stream};
use crate::run::bits::{read_le, write_le};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::{LANES, lanes_in};
use crate::run::emulator::memory::{GlobalMemory, RegionKind};
use crate::run::emulator::runtime::LaunchMemory;
use crate::run::{Launch, RunError};

// The fields of the buffer.
const HEADERS: u64 = 0;
const PAYLOADS: u64 = 8;
const DOORBELL: u64 = 16;
const FREE_STACK: u64 = 24;
const READY_STACK: u64 = 32;
const INDEX_MASK: u64 = 40;
/// The doorbell is an `amd_signal_t`. A wave sends an interrupt only if that has a mailbox.
const SIGNAL: u64 = 64;
const SIGNAL_MAILBOX: u64 = SIGNAL + 16;
const MAILBOX: u64 = 128;
const FIRST_HEADER: u64 = 192;

// The fields of a packet's header.
const NEXT: u64 = 0;
const ACTIVE_LANES: u64 = 8;
/// The service is in the low dword, and the control dword follows it.
const SERVICE: u64 = 16;
const HEADER_BYTES: u64 = 24;

const LANE_BYTES: u64 = 64;
const PAYLOAD_BYTES: u64 = LANES as u64 * LANE_BYTES;
const MAX_PACKETS: u64 = 8192;

const SERVICE_PRINTF: u32 = 2;
const SERVICE_MEMORY: u32 = 3;

// A message spans several calls. The first word of each has these flags, then its number of words, and then the id.
const BEGINS: u64 = 1;
const ENDS: u64 = 2;
const LENGTH_SHIFT: u32 = 5;
const ID_SHIFT: u32 = 8;

const HEAP_BLOCK: &str = "a block of the heap";
/// `malloc` gives null for a larger block.
const MAX_BLOCK_BYTES: u64 = 1 << 30;

pub struct Hostcalls {
    pub address: u64,
    packets: u64,
    /// The messages that have begun and not ended, by id.
    messages: FxHashMap<u64, Vec<u8>>,
    next_id: u64,
}

impl Hostcalls {
    pub fn new(launch: &Launch, memory: &mut LaunchMemory) -> Result<Hostcalls, RunError> {
        // Each resident wave may hold a packet. The global wave sync makes groups resident in any launch.
        let waves = u64::from(launch.local.iter().product::<u32>().div_ceil(32)).saturating_mul(launch.group_count());
        let packets = waves.clamp(2, MAX_PACKETS).next_power_of_two();
        let size = FIRST_HEADER + packets * (HEADER_BYTES + PAYLOAD_BYTES);
        let address = memory.add_service("the hostcall buffer", size as usize)?;
        let hostcalls = Hostcalls { address, packets, messages: FxHashMap::default(), next_id: 0 };

        let mut set = |field, value| hostcalls.set(memory.global, field, value);
        set(HEADERS, address + FIRST_HEADER);
        set(PAYLOADS, address + hostcalls.payload(0));
        set(DOORBELL, address + SIGNAL);
        set(SIGNAL_MAILBOX, address + MAILBOX);
        set(INDEX_MASK, packets - 1);
        // The tag keeps the pointer to packet 0 from being null.
        set(FREE_STACK, packets);
        for index in 0..packets - 1 {
            set(FIRST_HEADER + index * HEADER_BYTES + NEXT, index + 1);
        }
        Ok(hostcalls)
    }

    fn payload(&self, index: u64) -> u64 {
        FIRST_HEADER + self.packets * HEADER_BYTES + index * PAYLOAD_BYTES
    }

    fn get(&self, global: &GlobalMemory, offset: u64) -> u64 {
        read_le(global.host_bytes(self.address + offset, 8).expect("the word is in the buffer"))
    }

    fn set(&self, global: &mut GlobalMemory, offset: u64, value: u64) {
        write_le(global.host_bytes_mut(self.address + offset, 8).expect("the word is in the buffer"), value);
    }

    /// Answers the packets that are ready.
    pub fn serve(&mut self, global: &mut GlobalMemory, console: &mut Console) -> Result<(), Fault> {
        let mut pointer = self.get(global, READY_STACK);
        self.set(global, READY_STACK, 0);
        // A stack that a kernel has overwritten may have a cycle.
        for _ in 0..self.packets {
            if pointer == 0 {
                break;
            }
            let index = pointer % self.packets;
            let header = FIRST_HEADER + index * HEADER_BYTES;
            let service = self.get(global, header + SERVICE) as u32;
            for lane in lanes_in(self.get(global, header + ACTIVE_LANES)) {
                let slot = self.payload(index) + lane as u64 * LANE_BYTES;
                let words: [u64; 8] = std::array::from_fn(|word| self.get(global, slot + 8 * word as u64));
                let answer = match service {
                    SERVICE_PRINTF => self.extend_message(words, console),
                    SERVICE_MEMORY => change_heap(words[0], words[1], global),
                    _ => {
                        Err(fault!("the kernel asks the host for service {service}, which the emulator does not have"))
                    }
                };
                self.set(global, slot, answer.map_err(|fault| fault.in_lane(lane))?);
            }
            self.set(global, header + SERVICE, service.into());
            pointer = self.get(global, header + NEXT);
        }
        Ok(())
    }

    /// A whole message is a control word, a format and its arguments. Its answer is the number of bytes printed.
    fn extend_message(&mut self, [mut descriptor, words @ ..]: [u64; 8], console: &mut Console) -> Result<u64, Fault> {
        if descriptor & BEGINS != 0 {
            self.messages.insert(self.next_id, Vec::new());
            descriptor = (descriptor % (1 << ID_SHIFT)) & !BEGINS | self.next_id << ID_SHIFT;
            self.next_id += 1;
        }
        let id = descriptor >> ID_SHIFT;
        let message = self.messages.get_mut(&id).ok_or_else(|| fault!("a printf goes on that has not begun"))?;
        let length = (descriptor >> LENGTH_SHIFT) as usize % 8;
        message.extend(words[..length].iter().flat_map(|word| word.to_le_bytes()));
        if descriptor & ENDS == 0 {
            return Ok(descriptor);
        }

        let message = self.messages.remove(&id).unwrap_or_default();
        let Some((control, rest)) = message.split_at_checked(8) else { return Ok(0) };
        let mut arguments = Arguments::Padded(rest);
        let text = format(arguments.string().unwrap_or_default(), arguments);
        console.print(Stream::of_control(read_le(control)), &text);
        Ok(text.len() as u64)
    }
}

/// Frees the block at an address, or if that is null, allocates one. The device library cuts small ones from slabs.
fn change_heap(address: u64, size: u64, global: &mut GlobalMemory) -> Result<u64, Fault> {
    if address == 0 {
        let block =
            (size <= MAX_BLOCK_BYTES).then(|| global.allocate(HEAP_BLOCK.into(), RegionKind::Service, size as usize));
        return Ok(block.and_then(Result::ok).unwrap_or(0));
    }
    if !global.region(address).is_some_and(|region| region.base == address && region.name == HEAP_BLOCK) {
        return Err(fault!("the kernel frees {address:#x}, which malloc has not given, or which is free already"));
    }
    global.remove(address);
    Ok(0)
}
