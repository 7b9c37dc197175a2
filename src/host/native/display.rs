//! Getting a display, or saying in one sentence what is missing.

use engine::settings::{Kind, Value};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const NO_NEED: &str = "`wildgrid run` and the other commands need none";

/// The scale that the user asked for through `WILDGRID_SCALE`, as for a projector.
pub fn asked_scale() -> Result<Option<f32>, String> {
    let Ok(text) = std::env::var("WILDGRID_SCALE") else { return Ok(None) };
    let value = Kind::Real(0.5, 4.0).parse("WILDGRID_SCALE", &text).map_err(|refusal| refusal.sentence)?;
    Ok(if let Value::Real(scale) = value { Some(scale as f32) } else { None })
}

/// Runs `open`, which calls its argument once the window is up. miniquad reports a missing
/// display or library only by panicking, so until then a panic becomes a sentence.
pub fn guarded(open: impl FnOnce(Box<dyn FnOnce()>)) -> Result<(), String> {
    let display = std::env::var("DISPLAY").unwrap_or_default();
    if cfg!(target_os = "linux") && display.is_empty() {
        return Err(format!(
            "The window needs an X11 or XWayland display, and DISPLAY is not set; {NO_NEED}."
        ));
    }
    let is_up = Arc::new(AtomicBool::new(false));
    let (usual, for_hook, for_window) = (panic::take_hook(), Arc::clone(&is_up), Arc::clone(&is_up));
    panic::set_hook(Box::new(move |panic| {
        if for_hook.load(Ordering::Relaxed) {
            usual(panic);
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        open(Box::new(move || for_window.store(true, Ordering::Relaxed)))
    }));
    match outcome {
        Ok(()) => Ok(()),
        Err(panic) if is_up.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let said =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(explain(said.unwrap_or_default(), &display))
        }
    }
}

fn explain(panic: &str, display: &str) -> String {
    let libraries = [("libX11", "libx11-6"), ("libxkbcommon", "libxkbcommon0"), ("libXi", "libxi6")];
    let cause = match libraries.into_iter().find(|(library, _)| panic.contains(library)) {
        Some((library, package)) => format!("the library {library} is missing (Debian package {package})"),
        None if panic.contains("XOpenDisplay") => format!("the display {display} does not answer"),
        None if cfg!(target_os = "linux") => {
            "OpenGL is not available (Debian packages libgl1, libglx-mesa0 and libgl1-mesa-dri)".to_owned()
        }
        None => "OpenGL is not available".to_owned(),
    };
    format!("The window cannot open, because {cause}; `wildgrid run` and the other commands need no display.")
}
