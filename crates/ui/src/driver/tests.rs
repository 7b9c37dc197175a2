//! The driver on a host with no threads.

use super::*;
use crate::host::testing::TestHost;
use engine::Seed;
use engine::run::Memory;
use meadow::{Command, Meadow, MeadowSettings};

fn driver(rate: f64) -> (Driver<Meadow>, Arc<TestHost>) {
    let (run, host) =
        (Run::new(MeadowSettings::default(), Seed(1), Memory::REWINDABLE).unwrap(), TestHost::new());
    (Driver::new(run, rate, |_| 1.0, host.clone()), host)
}

fn wait_until(driver: &mut Driver<Meadow>, host: &TestHost, holds: impl Fn(&Driver<Meadow>) -> bool) {
    let came_about = (0..1000).any(|_| {
        host.pass_a_frame();
        driver.refresh();
        holds(driver)
    });
    assert!(came_about);
}

#[test]
fn neither_stop_nor_start_waits_for_a_step_that_would_last_for_hours() {
    let (mut driver, host) = driver(1e-4);
    driver.set_running(true);
    wait_until(&mut driver, &host, |driver| driver.run().step() == Step(1));
    driver.halt();
    wait_until(&mut driver, &host, |driver| !driver.is_busy());
    assert_eq!(driver.run().step(), Step(1));
    driver.set_running(true);
    wait_until(&mut driver, &host, |driver| driver.run().step() == Step(2));
}

#[test]
fn an_endless_skip_refuses_commands_until_it_is_stopped() {
    let (mut driver, host) = driver(20.0);
    driver.skip_while(|_| true);
    assert!(driver.apply(Command::Wander, false).is_err());
    driver.halt();
    wait_until(&mut driver, &host, |driver| !driver.is_busy());
    assert!(driver.apply(Command::Wander, false).is_ok());
}

#[test]
fn with_no_thread_a_world_at_full_speed_steps_within_each_frames_budget() {
    let (mut driver, host) = driver(f64::INFINITY);
    driver.set_running(true);
    for _ in 0..10 {
        let (step, began) = (driver.run().step(), host.now());
        host.pass_a_frame();
        assert!(host.now() - began < Duration::from_millis(70));
        driver.refresh();
        assert!(driver.run().step() > step);
    }
}

#[test]
fn a_panic_in_the_background_is_told_and_the_run_stays_usable() {
    let (mut driver, host) = driver(20.0);
    driver.step();
    driver.skip_while(|_| panic!("out of grass"));
    assert_eq!(driver.take_fault().as_deref(), Some("out of grass"));
    driver.step();
    wait_until(&mut driver, &host, |driver| !driver.is_busy());
    assert_eq!((driver.run().step(), driver.run().verify(|| ())), (Step(2), Ok(())));
}

#[test]
fn a_step_that_takes_seconds_holds_up_neither_a_command_nor_a_seek_nor_a_new_world() {
    let (mut driver, host) = driver(10.0);
    let shared = Arc::clone(&driver.shared);
    let long_step = shared.stage.lock();
    let commands = [Command::Wander, Command::Resize { size: 0 }, Command::Resize { size: 9 }];
    let mut expected = driver.run().clone();
    for command in commands {
        assert!(matches!(driver.apply(command.clone(), false), Ok(None)));
        _ = expected.apply(command);
    }
    driver.step();
    assert!(driver.is_busy() && driver.commands_given() == 0);
    assert!(driver.apply(Command::Wander, false).unwrap_err().sentence.contains("on its way"));
    drop(long_step);
    wait_until(&mut driver, &host, |driver| driver.run().step() == Step(1));
    assert!(expected.advance() && driver.run().world().digest() == expected.world().digest());
    assert_eq!((driver.commands_given(), driver.take_late_refusals().len()), (2, 1));

    let _long_step = shared.stage.lock();
    driver.replace(Run::new(MeadowSettings::default(), Seed(2), Memory::REWINDABLE).unwrap());
    assert!(driver.apply(Command::Wander, false).is_ok() && driver.run().seed() == Seed(2));
}

#[test]
fn a_running_world_goes_on_after_a_command_that_waited_or_was_called_off() {
    let (mut driver, host) = driver(100.0);
    let shared = Arc::clone(&driver.shared);
    driver.set_running(true);
    for is_called_off in [false, true] {
        let long_step = shared.stage.lock();
        let step = long_step.run.step();
        assert!(matches!(driver.apply(Command::Wander, false), Ok(None)));
        is_called_off.then(|| driver.drop_queue());
        drop(long_step);
        wait_until(&mut driver, &host, |driver| driver.run().step().0 > step.0 + 2);
        assert_eq!(driver.commands_given(), 1);
    }
}
