//! The part of the C interface that runs kernels.
//!
//! Every function is safe under the terms of `gcnc.h`: a device comes from `gcnc_device_new` and has one user at a time,
//! and each other pointer is null or is what its type and its size say.

use super::{array, panic_message};
use crate::run::{Argument, Device, Launch, ProgramId, RunError, Watch};
use std::ffi::{CStr, CString, c_char};
use std::{panic, ptr};

const SANITIZE: u32 = 1;
const COOPERATIVE: u32 = 2;
const PROFILE: u32 = 4;

/// `gcnc_device`.
#[derive(Default)]
struct CDevice {
    device: Device,
    /// By the numbers that C knows them by.
    programs: Vec<ProgramId>,
    /// What the last call has handed out.
    texts: Vec<CString>,
}

impl CDevice {
    fn program(&self, number: usize) -> Result<ProgramId, RunError> {
        self.programs.get(number).copied().ok_or_else(|| RunError(format!("the device has no program {number}")))
    }

    /// A C string that lives until the next call. A zero byte in the text becomes U+FFFD.
    fn hand_out(&mut self, text: &str) -> *const c_char {
        self.texts.push(CString::new(text.replace('\0', "\u{fffd}")).expect("no zero byte is left"));
        self.texts[self.texts.len() - 1].as_ptr()
    }
}

/// `gcnc_argument`.
#[repr(C)]
struct CArgument {
    data: *const u8,
    size: usize,
}

/// `gcnc_launch`.
#[repr(C)]
struct CLaunch {
    kernel: *const c_char,
    global: [u32; 3],
    local: [u32; 3],
    arguments: *const CArgument,
    argument_count: usize,
    dynamic_lds: u32,
    flags: u32,
    defaults: *const c_char,
}

impl CLaunch {
    unsafe fn read(&self) -> Result<Launch, RunError> {
        if self.flags & !(SANITIZE | COOPERATIVE | PROFILE) != 0 {
            return Err(RunError(format!("a launch has no flags {:#x}", self.flags)));
        }
        let mut launch = Launch::from_json(unsafe { text(self.defaults) }.as_deref().unwrap_or("{}"))?;
        launch.kernel = unsafe { text(self.kernel) }.or(launch.kernel);
        for axis in 0..3 {
            if self.global[axis] != 0 {
                launch.global[axis] = self.global[axis];
                launch.dimensions = launch.dimensions.max(axis as u16 + 1);
            }
            if self.local[axis] != 0 {
                launch.local[axis] = self.local[axis];
            }
        }
        if self.argument_count != 0 {
            let read = |&CArgument { data, size }| match data.is_null() {
                true => Argument::Local(size.try_into().unwrap_or(u32::MAX)),
                false => Argument::Value(unsafe { array(data, size) }.into()),
            };
            launch.args = unsafe { array(self.arguments, self.argument_count) }.iter().map(read).collect();
        }
        if self.dynamic_lds != 0 {
            launch.dynamic_lds = self.dynamic_lds;
        }
        launch.sanitize |= self.flags & SANITIZE != 0;
        launch.cooperative |= self.flags & COOPERATIVE != 0;
        Ok(launch)
    }
}

/// `gcnc_outcome`.
#[repr(C)]
struct COutcome {
    instructions: u64,
    cycles: u64,
    printed: *const c_char,
    profile_text: *const c_char,
    profile_html: *const c_char,
}

unsafe fn text(string: *const c_char) -> Option<String> {
    (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) }.to_string_lossy().into())
}

/// Writes a result, unless the caller has given no place for it.
unsafe fn give<T>(place: *mut T, value: T) {
    if !place.is_null() {
        unsafe { place.write(value) };
    }
}

/// Does a call's work, and returns null or the message of its error or its panic.
fn call(device: Option<&mut CDevice>, work: impl FnOnce(&mut CDevice) -> Result<(), RunError>) -> *const c_char {
    let Some(device) = device else { return c"error: the device is NULL".as_ptr() };
    device.texts.clear();
    match panic::catch_unwind(panic::AssertUnwindSafe(|| work(device))) {
        Ok(Ok(())) => ptr::null(),
        Ok(Err(error)) => device.hand_out(&format!("error: {error}")),
        Err(payload) => device.hand_out(&panic_message(&*payload)),
    }
}

#[unsafe(no_mangle)]
extern "C" fn gcnc_device_new() -> Box<CDevice> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn gcnc_device_free(device: Option<Box<CDevice>>) {
    drop(device);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_load(
    device: Option<&mut CDevice>,
    code: *const u8,
    size: usize,
    program: *mut usize,
) -> *const c_char {
    call(device, |host| {
        host.programs.push(host.device.load(unsafe { array(code, size) })?);
        unsafe { give(program, host.programs.len() - 1) };
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn gcnc_unload(device: Option<&mut CDevice>, program: usize) -> *const c_char {
    call(device, |host| host.device.unload(host.program(program)?))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_global(
    device: Option<&mut CDevice>,
    program: usize,
    name: *const c_char,
    address: *mut u64,
    size: *mut usize,
) -> *const c_char {
    call(device, |host| unsafe {
        let (start, bytes) = host.device.global(host.program(program)?, &text(name).unwrap_or_default())?;
        give(address, start);
        give(size, bytes);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_allocate(device: Option<&mut CDevice>, size: usize, address: *mut u64) -> *const c_char {
    call(device, |host| host.device.allocate(size).map(|start| unsafe { give(address, start) }))
}

#[unsafe(no_mangle)]
extern "C" fn gcnc_deallocate(device: Option<&mut CDevice>, address: u64) -> *const c_char {
    call(device, |host| host.device.free(address))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_write(
    device: Option<&mut CDevice>,
    address: u64,
    data: *const u8,
    size: usize,
) -> *const c_char {
    call(device, |host| host.device.write(address, unsafe { array(data, size) }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_read(
    device: Option<&mut CDevice>,
    address: u64,
    data: *mut u8,
    size: usize,
) -> *const c_char {
    call(device, |host| {
        let bytes = host.device.read(address, size)?;
        if !data.is_null() {
            unsafe { data.copy_from_nonoverlapping(bytes.as_ptr(), size) };
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gcnc_run(
    device: Option<&mut CDevice>,
    program: usize,
    launch: Option<&CLaunch>,
    outcome: *mut COutcome,
) -> *const c_char {
    call(device, |host| {
        let launch = launch.ok_or_else(|| RunError("the launch is NULL".into()))?;
        let watch = if launch.flags & PROFILE == 0 { Watch::default() } else { Watch::default().profile() };
        let done = host.device.launch_watched(host.program(program)?, &unsafe { launch.read() }?, watch)?;
        let profile = done.profile.as_ref();
        let result = COutcome {
            instructions: done.instructions,
            cycles: done.cycles,
            printed: host.hand_out(&done.printed),
            profile_text: profile.map_or(ptr::null(), |profile| host.hand_out(&profile.to_string())),
            profile_html: profile.map_or(ptr::null(), |profile| host.hand_out(&profile.to_html())),
        };
        unsafe { give(outcome, result) };
        Ok(())
    })
}
