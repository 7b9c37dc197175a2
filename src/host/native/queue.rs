//! A look at the system's queue of window events, which miniquad does not offer.

pub use platform::Queue;

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "Xlib is a C library, which miniquad loads at run time")]
mod platform {
    use super::super::system::{Display, connection};
    use libloading::Library;
    use std::ffi::{c_int, c_long};

    /// Xlib defines an event as a union of this size.
    type Event = [c_long; 24];
    type Pending = unsafe extern "C" fn(Display) -> c_int;
    type TakeTyped = unsafe extern "C" fn(Display, c_int, *mut Event) -> c_int;

    /// The type of the raw pointer motion that miniquad asks for, which comes from the whole
    /// screen and is of no use to us.
    const GENERIC_EVENT: c_int = 35;

    /// miniquad's own connection to the X server. It lives as long as the frame loop.
    pub struct Queue {
        display: Display,
        pending: Pending,
        take_typed: TakeTyped,
        _xlib: Library,
    }

    impl Queue {
        pub fn find() -> Option<Self> {
            let (xlib, display) = connection()?;
            // SAFETY: the signatures are those of Xlib's headers.
            let (pending, take_typed) =
                unsafe { (*xlib.get(b"XPending").ok()?, *xlib.get(b"XCheckTypedEvent").ok()?) };
            Some(Self { display, pending, take_typed, _xlib: xlib })
        }

        pub fn has_events(&self) -> bool {
            let mut discarded: Event = [0; 24];
            // SAFETY: the connection is open, this is the only thread that uses it, and
            // `discarded` has room for any event.
            unsafe {
                while (self.take_typed)(self.display, GENERIC_EVENT, &raw mut discarded) != 0 {}
                (self.pending)(self.display) > 0
            }
        }
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the message queue is only reached through the Windows API")]
mod platform {
    use windows_sys::Win32::UI::WindowsAndMessaging::{GetQueueStatus, QS_ALLINPUT, QS_RAWINPUT};

    /// This thread's message queue.
    pub struct Queue;

    impl Queue {
        pub fn find() -> Option<Self> {
            Some(Self)
        }

        pub fn has_events(&self) -> bool {
            // SAFETY: it takes only flags. Its high word tells what is in the queue now.
            unsafe { GetQueueStatus(QS_ALLINPUT & !QS_RAWINPUT) >> 16 != 0 }
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod platform {
    /// There is no way to look here.
    pub enum Queue {}

    impl Queue {
        pub fn find() -> Option<Self> {
            None
        }

        pub fn has_events(&self) -> bool {
            match *self {}
        }
    }
}
