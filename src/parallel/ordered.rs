//! A stream of items through several workers, with results in input order and flat memory.
//!
//! One thread reads ahead within a window. A worker takes what is waiting, up to a chunk, and never
//! waits for more, so a slow producer gets each answer at once. The worker that completes the
//! oldest item delivers it, along with all that are ready behind it.

use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroUsize;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use super::budget::Scope;
use super::{Budget, in_parallel, lock};

/// An item's weight stands for its memory and work. This is the least that one counts for, which
/// is also the number of variables of a 9x9.
const MIN_WEIGHT: usize = 729;
/// The most that a worker takes at once.
pub(crate) const CHUNK_WEIGHT: usize = 64 * MIN_WEIGHT;
/// How far the reader may be ahead of delivery, for each worker, unless that is few items.
const WINDOW_WEIGHT: usize = 16 * CHUNK_WEIGHT;
const MIN_WINDOW_ITEMS: usize = 4;

/// An item or its result, with its place in the input, from 0.
pub(crate) struct Job<T> {
    pub index: u64,
    pub item: T,
}

/// Takes the result of one job.
pub(crate) type Done<'a, R> = dyn Fn(Job<R>) + Sync + 'a;

struct Queue<T> {
    waiting: VecDeque<(Job<T>, usize)>,
    /// The weight of each item that has been read and not yet delivered, and their sum.
    in_flight: VecDeque<usize>,
    weight: usize,
    closed: bool,
    /// Waking a thread is a system call, which is worth saving when nobody sleeps.
    idle_workers: usize,
    reader_sleeps: bool,
}

struct Shared<T> {
    queue: Mutex<Queue<T>>,
    has_work: Condvar,
    has_room: Condvar,
    scope: Scope<'static>,
    workers: usize,
}

impl<T> Shared<T> {
    fn is_cancelled(&self) -> bool {
        self.scope.is_cancelled()
    }

    fn exceeds(&self, queue: &Queue<T>, weight_per_worker: usize) -> bool {
        queue.weight >= weight_per_worker * self.workers
            && queue.in_flight.len() >= MIN_WINDOW_ITEMS * self.workers
    }

    fn read(&self, items: impl Iterator<Item = T>, weigh: impl Fn(&T) -> usize) {
        for (index, item) in (0..).zip(items) {
            let weight = weigh(&item).max(MIN_WEIGHT);
            let mut queue = lock(&self.queue);
            queue.waiting.push_back((Job { index, item }, weight));
            queue.in_flight.push_back(weight);
            queue.weight += weight;
            if queue.idle_workers > 0 {
                self.has_work.notify_one();
            }
            while self.exceeds(&queue, WINDOW_WEIGHT) && !self.is_cancelled() {
                queue.reader_sleeps = true;
                queue = self.has_room.wait(queue).unwrap_or_else(PoisonError::into_inner);
            }
            if self.is_cancelled() {
                break;
            }
        }
        self.close();
    }

    fn close(&self) {
        lock(&self.queue).closed = true;
        self.has_work.notify_all();
        self.has_room.notify_all();
    }

    fn take_chunk(&self) -> Option<Vec<Job<T>>> {
        let mut queue = lock(&self.queue);
        while queue.waiting.is_empty() && !queue.closed {
            queue.idle_workers += 1;
            queue = self.has_work.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.idle_workers -= 1;
        }
        let fair_share = queue.waiting.len().div_ceil(self.workers);
        let (mut chunk, mut total) = (Vec::new(), 0);
        while let Some(&(_, weight)) = queue.waiting.front()
            && (chunk.is_empty() || chunk.len() < fair_share && total + weight <= CHUNK_WEIGHT)
        {
            total += weight;
            chunk.extend(queue.waiting.pop_front().map(|(job, _)| job));
        }
        (!chunk.is_empty() && !self.is_cancelled()).then_some(chunk)
    }

    fn release_oldest(&self) {
        let mut queue = lock(&self.queue);
        queue.weight -= queue.in_flight.pop_front().unwrap_or(0);
        if queue.reader_sleeps && !self.exceeds(&queue, WINDOW_WEIGHT / 2) {
            queue.reader_sleeps = false;
            self.has_room.notify_one();
        }
    }
}

struct Delivery<R, F, E> {
    next: u64,
    ready: BTreeMap<u64, R>,
    deliver: F,
    result: Result<(), E>,
}

/// [`run`] for items that are worked on one by one. A worker takes up to `chunk` of them at once.
pub(crate) fn map<T: Send + 'static, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send + 'static,
    workers: NonZeroUsize,
    chunk: usize,
    work: impl Fn(T, Budget) -> R + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let work_on_all = |jobs: Vec<Job<T>>, budget: Budget, done: &Done<R>| {
        for Job { index, item } in jobs {
            done(Job { index, item: work(item, budget) });
        }
    };
    run(items, workers, move |_| CHUNK_WEIGHT / chunk, work_on_all, deliver)
}

/// `work` must hand a result for each of its jobs to its last argument. The first error from
/// `deliver` cancels the budget that `work` is given, and ends the run.
pub(crate) fn run<T: Send + 'static, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send + 'static,
    workers: NonZeroUsize,
    weigh: impl Fn(&T) -> usize + Send + 'static,
    work: impl Fn(Vec<Job<T>>, Budget, &Done<R>) + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let shared = Arc::new(Shared {
        queue: Mutex::new(Queue {
            waiting: VecDeque::new(),
            in_flight: VecDeque::new(),
            weight: 0,
            closed: false,
            idle_workers: 0,
            reader_sleeps: false,
        }),
        has_work: Condvar::new(),
        has_room: Condvar::new(),
        scope: Budget::default().scope(),
        workers: workers.get(),
    });
    // The reader is never joined: it may be blocked on input that nobody needs any more.
    let reader = Arc::clone(&shared);
    thread::spawn(move || reader.read(items, weigh));

    let delivery =
        Mutex::new(Delivery { next: 0, ready: BTreeMap::new(), deliver, result: Ok(()) });
    let done = |job: Job<R>| {
        let delivery = &mut *lock(&delivery);
        delivery.ready.insert(job.index, job.item);
        while delivery.result.is_ok()
            && let Some(result) = delivery.ready.remove(&delivery.next)
        {
            delivery.next += 1;
            delivery.result = (delivery.deliver)(result);
            shared.release_oldest();
        }
        if delivery.result.is_err() {
            shared.scope.cancel();
            shared.close();
        }
    };
    in_parallel(workers, || {
        while let Some(chunk) = shared.take_chunk() {
            work(chunk, shared.scope.budget(), &done);
        }
    });
    delivery.into_inner().unwrap_or_else(PoisonError::into_inner).result
}
