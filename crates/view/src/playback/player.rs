//! A playback on a thread of its own, which sleeps when there is nothing to do.

use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use torula::life::{Point, Viewport};

use super::{Action, Event, Playback, Status};
use crate::Error;
use crate::image::Image;
use crate::zoom::Zoom;

/// The state of the playback, as last seen.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub status: Status,
    pub image: Option<Arc<Image>>,
    /// What is in view of the floating piece.
    pub piece: Option<Arc<Image>>,
    /// How many messages had been dealt with.
    handled: u64,
}

/// What the camera sees, and the [focus](Status::focus) that it had moved along to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub viewport: Viewport,
    pub focus: Option<Point>,
}

impl Look {
    /// What the camera will see once it has moved on to another focus.
    fn at(&self, focus: Option<&Point>) -> Viewport {
        let Some((old, new)) = self.focus.as_ref().zip(focus) else { return self.viewport.clone() };
        let zoom = Zoom { scale: 1, shift: self.viewport.zoom() };
        let corner =
            self.viewport.bounds().top_left + zoom.cell_of(zoom.spot_of(new) - zoom.spot_of(old));
        Viewport::new(corner, self.viewport.size()).zoomed_out(zoom.shift)
    }
}

#[derive(Debug)]
enum Message {
    Act(Action),
    Look(Look),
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
        let scene = Scene { status: playback.status()?, image: None, piece: None, handled: 0 };
        let (messages, inbox) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let mut worker =
            Worker { playback, shared: shared.clone(), look: None, drawn: None, scene };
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

    /// From now on, each scene shows what the camera sees.
    pub(crate) fn look(&self, look: Look) {
        self.send(Message::Look(look));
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
    look: Option<Look>,
    /// The revision of the cells in the scene's image.
    drawn: Option<u64>,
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
                    Message::Look(look) => {
                        self.playback.view = look.viewport.bounds();
                        self.look = Some(look);
                    }
                    Message::Quit => return,
                }
                self.scene.handled += 1;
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
        let Self { playback, look: Some(look), drawn, scene, .. } = self else { return Ok(()) };
        let viewport = look.at(scene.status.focus.as_ref());

        let shown = playback
            .piece()
            .and_then(|it| Some((it, it.frame().intersection(&viewport.bounds())?)));
        let zoom = Zoom { scale: 1, shift: viewport.zoom() };
        let shown = shown.and_then(|(piece, area)| Some((piece, zoom.viewport_over(&area)?)));
        let image =
            |(piece, viewport)| Image::of_pattern(piece, scene.status.rule.states(), viewport);
        scene.piece = shown.map(image).transpose()?.map(Arc::new);

        if *drawn != Some(playback.revision)
            || scene.image.as_ref().is_none_or(|it| it.viewport != viewport)
        {
            scene.image = Some(Arc::new(Image::of(playback.engine(), viewport)?));
            *drawn = Some(playback.revision);
        }
        Ok(())
    }
}
