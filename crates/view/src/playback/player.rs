//! A playback on a thread of its own, which sleeps when there is nothing to do.

use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use torula::life::{Count, Viewport};

use super::{Action, Event, Playback, Status};
use crate::Error;
use crate::spots::Spots;

/// The state of the playback, as last seen.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub status: Status,
    pub image: Option<Arc<Image>>,
    /// How many messages had been dealt with.
    handled: u64,
}

/// The spots of one viewport. Until the next image arrives, a screen redraws this one at the
/// camera's position, so panning stays smooth during a slow step.
#[derive(Debug)]
pub(crate) struct Image {
    pub viewport: Viewport,
    pub spots: Spots,
}

#[derive(Debug)]
enum Message {
    Act(Action),
    Look(Viewport),
    Quit,
}

#[derive(Debug, Default)]
struct Shared {
    sent: AtomicU64,
    has_panicked: AtomicBool,
    /// The latest scene, and every event since the last was received.
    updates: Mutex<(Option<Scene>, Vec<Event>)>,
}

/// The screen's handle on the thread.
#[derive(Debug)]
pub(crate) struct Player {
    messages: Sender<Message>,
    shared: Arc<Shared>,
    scene: Scene,
    thread: Option<JoinHandle<()>>,
}

impl Player {
    /// Starts the thread, which calls `wake` with each update.
    pub(crate) fn spawn(
        mut playback: Playback,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, Error> {
        let scene = Scene { status: playback.status()?, image: None, handled: 0 };
        let (messages, inbox) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let mut worker =
            Worker { playback, shared: shared.clone(), viewport: None, drawn: None, scene };
        let scene = worker.scene.clone();
        let thread = thread::Builder::new().name("playback".to_owned());
        let thread = Some(thread.spawn(move || {
            let run = AssertUnwindSafe(|| worker.run(&inbox, &wake));
            if let Err(cause) = panic::catch_unwind(run) {
                worker.shared.has_panicked.store(true, Relaxed);
                wake();
                panic::resume_unwind(cause);
            }
        })?);
        Ok(Self { messages, shared, scene, thread })
    }

    pub(crate) fn act(&self, action: Action) {
        self.send(Message::Act(action));
    }

    /// From now on, each scene shows this viewport.
    pub(crate) fn look(&self, viewport: Viewport) {
        self.send(Message::Look(viewport));
    }

    fn send(&self, message: Message) {
        self.shared.sent.fetch_add(1, Relaxed);
        // The thread is gone only if it has panicked, and then the viewer is closing.
        let _ = self.messages.send(message);
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Takes in the latest scene. If there is a new one, it returns the events since the last.
    pub(crate) fn receive(&mut self) -> Option<Vec<Event>> {
        let mut updates = self.shared.updates.lock().unwrap_or_else(PoisonError::into_inner);
        self.scene = updates.0.take()?;
        Some(mem::take(&mut updates.1))
    }

    pub(crate) fn has_panicked(&self) -> bool {
        self.shared.has_panicked.load(Relaxed)
    }

    /// Whether the scene is from before the last message.
    pub(crate) fn is_behind(&self) -> bool {
        self.scene.handled < self.shared.sent.load(Relaxed)
    }
}

/// Waits for the thread, which may be saving a file, and passes on its panic.
impl Drop for Player {
    fn drop(&mut self) {
        self.send(Message::Quit);
        if let Some(Err(cause)) = self.thread.take().map(JoinHandle::join)
            && !thread::panicking()
        {
            panic::resume_unwind(cause);
        }
    }
}

struct Worker {
    playback: Playback,
    shared: Arc<Shared>,
    viewport: Option<Viewport>,
    /// The generation in the scene's image, unless a message has come since.
    drawn: Option<Count>,
    scene: Scene,
}

impl Worker {
    fn run(&mut self, inbox: &Receiver<Message>, wake: impl Fn()) {
        loop {
            let now = Instant::now();
            let due = self.playback.next_tick(now);
            // A player sends `Quit` before it disconnects, so an error here is a timeout.
            let first = inbox.recv_timeout(due.map_or(Duration::MAX, |due| due - now)).ok();
            for message in first.into_iter().chain(inbox.try_iter()) {
                match message {
                    Message::Act(action) => self.playback.apply(action, Instant::now()),
                    Message::Look(viewport) => self.viewport = Some(viewport),
                    Message::Quit => return,
                }
                self.scene.handled += 1;
                self.drawn = None;
            }
            let waiting = || self.shared.sent.load(Relaxed) > self.scene.handled;
            self.playback.tick(Instant::now(), &waiting);
            self.publish();
            wake();
        }
    }

    fn publish(&mut self) {
        if let Err(error) = self.refresh() {
            self.playback.pause();
            self.playback.report_error(&error);
        }
        let mut updates = self.shared.updates.lock().unwrap_or_else(PoisonError::into_inner);
        updates.0 = Some(self.scene.clone());
        updates.1.extend(self.playback.take_events());
    }

    fn refresh(&mut self) -> Result<(), Error> {
        self.scene.status = self.playback.status()?;
        let generation = Some(self.scene.status.generation.clone());
        if let Some(viewport) = self.viewport.clone().filter(|_| self.drawn != generation) {
            let spots = Spots::of(self.playback.engine(), &viewport)?;
            (self.scene.image, self.drawn) =
                (Some(Arc::new(Image { viewport, spots })), generation);
        }
        Ok(())
    }
}
