//! Strings plain webs together, end to start, so that there are fewer things to assign.
//!
//! Most webs are short: a result that the next few instructions consume. Where one dies at the step that defines
//! another, the two can count as one interval at no cost in pressure, and at little if a few steps lie between them.
//! Such a run of webs is a *piece*. Making pieces picks no register: like coalescing, it says only that some webs will
//! have the same one.
//!
//! A *bundle* is a run of pieces, each of which starts with a copy from the one before, or with an instruction that
//! would rather overwrite it (see [`Handover`]). regalloc2 is shown the pieces and those links, and merges
//! them into a bundle of its own. Scalars have no handovers, so each of their bundles is one piece.
//!
//! ```text
//! a = v_mul x, y       piece 1
//! b = v_add a, z       piece 1: b starts where a ends
//! c = v_mad p, q, b    piece 2 of the same bundle: with b and c in one register, this is a v_mac
//! ```
//!
//! [`Handover`]: crate::codegen::regalloc::coalesce::Handover

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use crate::codegen::listing::{Interval, Point};
use crate::codegen::regalloc::coalesce::Webs;
use crate::graph;
use crate::mir::VReg;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceId(u32);
entity_impl!(PieceId);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BundleId(u32);
entity_impl!(BundleId);

pub struct Piece {
    pub interval: Interval,
    bundle: BundleId,
    next: PackedOption<PieceId>,
}

pub struct Bundle {
    /// Its pieces cover this with no gap and no overlap.
    pub interval: Interval,
    first: PieceId,
    last: PieceId,
}

/// A web of one dword that is live over one interval.
#[derive(Clone, Copy)]
pub struct PlainWeb {
    pub web: VReg,
    pub interval: Interval,
}

/// How freely webs are strung together. Both figures are in steps.
#[derive(Clone, Copy)]
pub struct Stringing {
    /// No web is added to a piece if its bundle would then be longer.
    pub longest: u32,
    /// How long a piece may hold nothing, between one web and the next.
    pub widest_gap: u32,
}

/// The bundles that may grow, in a list for each point at which some end.
struct Ended {
    heads: Vec<PackedOption<BundleId>>,
    next: SecondaryMap<BundleId, PackedOption<BundleId>>,
}

impl Ended {
    fn new(end: Point, bundles: usize) -> Ended {
        Ended { heads: vec![None.into(); end.index() + 1], next: graph::table(bundles) }
    }

    fn add(&mut self, bundle: BundleId, end: Point) {
        self.next[bundle] = std::mem::replace(&mut self.heads[end.index()], bundle.into());
    }

    /// Takes out a bundle that suits and ends at `start`, or as few steps before it as may be.
    fn take_latest(&mut self, start: Point, widest_gap: u32, suits: impl Fn(BundleId) -> bool) -> Option<BundleId> {
        let near = &mut self.heads[start.index().saturating_sub(widest_gap as usize)..=start.index()];
        let head = near.iter_mut().rfind(|head| head.expand().is_some_and(&suits))?;
        let bundle = head.expand()?;
        *head = self.next[bundle];
        Some(bundle)
    }
}

#[derive(Default)]
pub struct Bundles {
    /// In order of their start.
    pub all: PrimaryMap<BundleId, Bundle>,
    pub pieces: PrimaryMap<PieceId, Piece>,
    webs: Vec<(VReg, PieceId)>,
}

impl Bundles {
    /// `plain` is in order of the webs' starts, and `end` is that of the listing.
    pub fn new(webs: &Webs, plain: &[PlainWeb], end: Point, stringing: Stringing) -> Bundles {
        let mut receivers: SecondaryMap<VReg, PackedOption<VReg>> = graph::table(webs.ranges.len());
        for handover in &webs.handovers {
            receivers[handover.from] = handover.to.into();
        }

        let count = plain.len();
        let mut bundles = Bundles {
            all: PrimaryMap::with_capacity(count),
            pieces: PrimaryMap::with_capacity(count),
            webs: Vec::with_capacity(count),
        };
        // The bundle that each web continues with a new piece.
        let mut continued: SecondaryMap<VReg, PackedOption<BundleId>> = graph::table(webs.ranges.len());
        let mut ended = Ended::new(end, plain.len());
        for &PlainWeb { web, interval } in plain {
            let bundle = if let Some(bundle) = continued[web].expand() {
                bundles.add_piece(bundle, interval)
            } else if let Some(bundle) = ended.take_latest(interval.start, stringing.widest_gap, |bundle| {
                bundles.all[bundle].interval.start.until(interval.end).len() <= stringing.longest
            }) {
                bundles.lengthen(bundle, interval)
            } else {
                bundles.add_bundle(interval)
            };
            bundles.webs.push((web, bundles.all[bundle].last));

            match receivers[web].expand() {
                Some(receiver) => continued[receiver] = bundle.into(),
                None => ended.add(bundle, interval.end),
            }
        }
        bundles
    }

    pub fn add_bundle(&mut self, interval: Interval) -> BundleId {
        let piece = self.pieces.push(Piece { interval, bundle: self.all.next_key(), next: None.into() });
        self.all.push(Bundle { interval, first: piece, last: piece })
    }

    pub fn add_piece(&mut self, id: BundleId, interval: Interval) -> BundleId {
        let piece = self.pieces.push(Piece { interval, bundle: id, next: None.into() });
        let bundle = &mut self.all[id];
        self.pieces[bundle.last].next = piece.into();
        bundle.last = piece;
        bundle.interval.end = interval.end;
        id
    }

    fn lengthen(&mut self, id: BundleId, interval: Interval) -> BundleId {
        let bundle = &mut self.all[id];
        bundle.interval.end = interval.end;
        self.pieces[bundle.last].interval.end = interval.end;
        id
    }

    /// Each web, with the piece that it is part of.
    pub fn webs(&self) -> impl Iterator<Item = (VReg, PieceId)> {
        self.webs.iter().copied()
    }

    pub fn pieces_of(&self, bundle: BundleId) -> impl Iterator<Item = PieceId> {
        std::iter::successors(Some(self.all[bundle].first), |&piece| self.pieces[piece].next.expand())
    }

    /// The position in `all` of the bundle that a piece is part of.
    pub fn bundle_index(&self, piece: PieceId) -> usize {
        self.pieces[piece].bundle.index()
    }
}
