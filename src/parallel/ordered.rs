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

/// An item's weight stands for its memory and work. Each item counts for at least this much, which
/// is the number of variables of a 9x9.
const MIN_WEIGHT: usize = 729;

/// The most weight that a worker takes at once, unless a single item is heavier.
pub(crate) const CHUNK_WEIGHT: usize = 64 * MIN_WEIGHT;

/// How much weight the reader may be ahead of delivery, for each worker.
const WINDOW_WEIGHT: usize = 16 * CHUNK_WEIGHT;

/// How many items the reader may be ahead for each worker, however heavy they are.
const MIN_WINDOW_ITEMS: usize = 4;

/// An item or its result, with its place in the input, from 0.
pub(crate) struct Job<T> {
    pub index: u64,
    pub item: T,
}

/// Takes the result of one job.
pub(crate) type Done<'a, R> = dyn Fn(Job<R>) + Sync + 'a;

struct WaitingJob<T> {
    job: Job<T>,
    weight: usize,
}

/// The items that have been read and whose results have not been delivered.
struct ReadAhead<T> {
    /// Those that no worker has taken yet.
    waiting: VecDeque<WaitingJob<T>>,
    /// The weight of each item, taken or not, with the oldest first.
    weights: VecDeque<usize>,
    total_weight: usize,
    /// Whether the input has ended or the run has been cancelled.
    closed: bool,
    /// Who sleeps is recorded because waking a thread is a system call, which is worth saving when
    /// nobody does.
    idle_workers: usize,
    reader_sleeps: bool,
}

/// What the reader and the workers share.
struct Pipeline<T> {
    queue: Mutex<ReadAhead<T>>,
    /// The workers wait on this for items.
    has_work: Condvar,
    /// The reader waits on this while the window is full.
    has_room: Condvar,
    scope: Scope<'static>,
    workers: usize,
}

impl<T> Pipeline<T> {
    fn new(workers: NonZeroUsize) -> Self {
        let queue = ReadAhead {
            waiting: VecDeque::new(),
            weights: VecDeque::new(),
            total_weight: 0,
            closed: false,
            idle_workers: 0,
            reader_sleeps: false,
        };
        Self {
            queue: Mutex::new(queue),
            has_work: Condvar::new(),
            has_room: Condvar::new(),
            scope: Budget::default().scope(),
            workers: workers.get(),
        }
    }

    fn is_cancelled(&self) -> bool {
        self.scope.is_cancelled()
    }

    /// Whether the items fill a window that has this much weight for each worker.
    fn fills_window(&self, queue: &ReadAhead<T>, weight_per_worker: usize) -> bool {
        queue.total_weight >= weight_per_worker * self.workers
            && queue.weights.len() >= MIN_WINDOW_ITEMS * self.workers
    }

    /// The reader's loop: queues each item, and sleeps while the window is full.
    fn read(&self, items: impl Iterator<Item = T>, weigh: impl Fn(&T) -> usize) {
        for (index, item) in (0..).zip(items) {
            let weight = weigh(&item).max(MIN_WEIGHT);
            let mut queue = lock(&self.queue);
            queue.waiting.push_back(WaitingJob { job: Job { index, item }, weight });
            queue.weights.push_back(weight);
            queue.total_weight += weight;
            if queue.idle_workers > 0 {
                self.has_work.notify_one();
            }
            while self.fills_window(&queue, WINDOW_WEIGHT) && !self.is_cancelled() {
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

    /// Waits for items, and takes the oldest few. `None` if there is no more to do.
    fn take_chunk(&self) -> Option<Vec<Job<T>>> {
        let mut queue = lock(&self.queue);
        while queue.waiting.is_empty() && !queue.closed {
            queue.idle_workers += 1;
            queue = self.has_work.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.idle_workers -= 1;
        }
        let fair_share = queue.waiting.len().div_ceil(self.workers);
        let mut chunk = Vec::new();
        let mut chunk_weight = 0;
        while let Some(next) = queue.waiting.front() {
            let fits = chunk.len() < fair_share && chunk_weight + next.weight <= CHUNK_WEIGHT;
            if !fits && !chunk.is_empty() {
                break;
            }
            chunk_weight += next.weight;
            let taken = queue.waiting.pop_front()?;
            chunk.push(taken.job);
        }
        if chunk.is_empty() || self.is_cancelled() { None } else { Some(chunk) }
    }

    /// Frees the room of an item that has been delivered. The reader is woken only once the window
    /// is half empty.
    fn release_oldest(&self) {
        let mut queue = lock(&self.queue);
        let weight = queue.weights.pop_front().unwrap_or(0);
        queue.total_weight -= weight;
        if queue.reader_sleeps && !self.fills_window(&queue, WINDOW_WEIGHT / 2) {
            queue.reader_sleeps = false;
            self.has_room.notify_one();
        }
    }
}

/// Puts the results back into input order.
struct Delivery<R, F, E> {
    /// The index of the result that is due.
    next: u64,
    /// The results that wait for an earlier one, by index.
    ready: BTreeMap<u64, R>,
    deliver: F,
    /// The first error from `deliver`, after which nothing more is delivered.
    outcome: Result<(), E>,
}

impl<R, F: FnMut(R) -> Result<(), E>, E> Delivery<R, F, E> {
    /// Takes one result, and delivers all that are now due.
    fn accept<T>(&mut self, job: Job<R>, pipeline: &Pipeline<T>) {
        self.ready.insert(job.index, job.item);
        while self.outcome.is_ok() {
            let Some(result) = self.ready.remove(&self.next) else { return };
            self.next += 1;
            self.outcome = (self.deliver)(result);
            pipeline.release_oldest();
        }
        // Delivery has failed, so no further result is needed.
        pipeline.scope.cancel();
        pipeline.close();
    }
}

/// [`run`] for items that are worked on one by one. A worker takes up to `chunk` of them at once.
pub(crate) fn map<T: Send + 'static, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send + 'static,
    workers: NonZeroUsize,
    chunk: usize,
    work: impl Fn(T, Budget) -> R + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    map_by_weight(items, workers, move |_| CHUNK_WEIGHT / chunk, work, deliver)
}

/// [`map`] for items that differ in weight.
pub(crate) fn map_by_weight<T: Send + 'static, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send + 'static,
    workers: NonZeroUsize,
    weigh: impl Fn(&T) -> usize + Send + 'static,
    work: impl Fn(T, Budget) -> R + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let work_on_all = |jobs: Vec<Job<T>>, budget: Budget, done: &Done<R>| {
        for Job { index, item } in jobs {
            done(Job { index, item: work(item, budget) });
        }
    };
    run(items, workers, weigh, work_on_all, deliver)
}

/// Calls `work` on chunks of the items, on several threads, and `deliver` on each result, in input
/// order.
///
/// `work` must hand a result for each of its jobs to its last argument. The first error from
/// `deliver` cancels the budget that `work` is given, and ends the run.
pub(crate) fn run<T: Send + 'static, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send + 'static,
    workers: NonZeroUsize,
    weigh: impl Fn(&T) -> usize + Send + 'static,
    work: impl Fn(Vec<Job<T>>, Budget, &Done<R>) + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let pipeline = Arc::new(Pipeline::new(workers));
    // The reader is never joined: it may be blocked on input that nobody needs any more.
    let reader = Arc::clone(&pipeline);
    thread::spawn(move || reader.read(items, weigh));

    let delivery =
        Mutex::new(Delivery { next: 0, ready: BTreeMap::new(), deliver, outcome: Ok(()) });
    let done = |job: Job<R>| lock(&delivery).accept(job, &pipeline);
    in_parallel(workers, || {
        while let Some(chunk) = pipeline.take_chunk() {
            work(chunk, pipeline.scope.budget(), &done);
        }
    });
    delivery.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}
