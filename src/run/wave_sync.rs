//! The global wave sync (GWS): 64 counters that all waves of a launch share. Each serves as a barrier or a semaphore.
//!
//! A wave that must wait takes a numbered [`Ticket`], and a counter serves its tickets in order.

const RESOURCES: usize = 64;

#[derive(Clone, Copy)]
pub enum Request {
    /// Sets the counter.
    Init(u32),
    /// Waits and counts down. The wave that finds the counter at 0 releases the others, and sets it to this value for
    /// the next round. So the value is one less than the number of waves.
    Barrier(u32),
    /// Adds to a semaphore.
    Release(u32),
    /// Lets all waves that wait for a semaphore go on.
    ReleaseAll,
    /// Waits until a semaphore is positive, and takes one off.
    Acquire,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    resource: usize,
    number: u64,
}

#[derive(Clone, Copy, Default)]
struct Resource {
    /// `None` until the kernel first uses it.
    counter: Option<u32>,
    tickets_issued: u64,
    tickets_served: u64,
}

impl Resource {
    /// Adds to a semaphore, and serves the waves that it now has room for.
    fn add(&mut self, count: u32) {
        let available = self.counter.unwrap_or(0).saturating_add(count);
        let served = (self.tickets_issued - self.tickets_served).min(available.into());
        self.tickets_served += served;
        self.counter = Some(available - served as u32);
    }

    /// A runtime prepares the barrier before a cooperative launch. So one that the kernel has not set starts as if it
    /// had been set to `reload`.
    fn arrive_at_barrier(&mut self, reload: u32) {
        self.counter = self.counter.unwrap_or(reload).checked_sub(1);
        if self.counter.is_none() {
            self.tickets_served = self.tickets_issued;
            self.counter = Some(reload);
        }
    }
}

pub struct WaveSync {
    resources: [Resource; RESOURCES],
    is_used: bool,
}

impl Default for WaveSync {
    fn default() -> WaveSync {
        WaveSync { resources: [Resource::default(); RESOURCES], is_used: false }
    }
}

impl WaveSync {
    /// Whether any wave has made a request. From then on, a group may depend on later ones.
    pub fn is_used(&self) -> bool {
        self.is_used
    }

    /// Gives a ticket if the request is one that may have to wait. The resource's number wraps.
    pub fn request(&mut self, resource: u64, request: Request) -> Option<Ticket> {
        self.is_used = true;
        let index = resource as usize % RESOURCES;
        let resource = &mut self.resources[index];
        let mut ticket = None;
        if let Request::Barrier(_) | Request::Acquire = request {
            ticket = Some(Ticket { resource: index, number: resource.tickets_issued });
            resource.tickets_issued += 1;
        }
        match request {
            Request::Init(value) => resource.counter = Some(value),
            Request::Barrier(reload) => resource.arrive_at_barrier(reload),
            Request::Release(count) => resource.add(count),
            Request::ReleaseAll => resource.tickets_served = resource.tickets_issued,
            Request::Acquire => resource.add(0),
        }
        ticket
    }

    pub fn has_served(&self, ticket: Ticket) -> bool {
        ticket.number < self.resources[ticket.resource].tickets_served
    }
}
