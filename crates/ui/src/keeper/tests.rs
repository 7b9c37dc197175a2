//! The keeper alone, with a few bytes for each piece of work.

use super::*;
use crate::host::testing::{Storage, TestHost};

fn keeper(host: &Arc<TestHost>) -> Keeper {
    Keeper::new(&(host.clone() as Arc<dyn Host>))
}

fn work(importance: Importance) -> Work {
    Work { owner: "pond", ending: "txt", id: WorkId::fresh(), importance, revision: 0 }
}

fn text(text: impl ToString) -> Contents {
    let text = text.to_string();
    Arc::new(move || Ok(text.clone().into_bytes()))
}

fn offered(keeper: &Keeper) -> Vec<String> {
    keeper.entries().iter().map(|entry| String::from_utf8(entry.bytes().unwrap()).unwrap()).collect()
}

fn rest(host: &TestHost) {
    (0..100).for_each(|_| host.pass_a_frame());
}

#[test]
fn the_latest_of_each_worth_stay_and_push_out_no_others() {
    let host = TestHost::new();
    let mut first = keeper(&host);
    for (importance, count) in [(Importance::Changed, 23), (Importance::SetUp, 9), (Importance::Watched, 30)]
    {
        (0..count)
            .for_each(|number| first.put_away(work(importance), text(format!("{importance:?} {number}"))));
    }
    first.close();
    let latest = [("Watched", 27..30), ("SetUp", 4..9), ("Changed", 3..23)];
    let latest = latest
        .into_iter()
        .flat_map(|(importance, kept)| kept.rev().map(move |at| format!("{importance} {at}")));
    assert_eq!(offered(&keeper(&host)), latest.collect::<Vec<_>>());
    assert_eq!(host.stored().len(), 28);
}

#[test]
fn work_has_one_file_however_it_grows_and_however_often_it_is_resumed() {
    let host = TestHost::new();
    let (mut keeper, mut open) = (keeper(&host), work(Importance::Watched));
    keeper.note(open, false, || text("watched"));
    rest(&host);
    assert_eq!((host.stored().len(), offered(&keeper).len()), (1, 0));
    open.importance = Importance::Changed;
    for round in 0..4 {
        open.revision += 1;
        keeper.put_away(open, text(round));
        assert_eq!(offered(&keeper), [round.to_string()]);
        open.id = WorkId::fresh();
        keeper.go_on_from(&keeper.entries()[0], open.id);
        keeper.note(open, false, || text(round));
        (round == 1).then(|| rest(&host));
    }
    keeper.close();
    assert_eq!((host.stored().len(), offered(&self::keeper(&host))), (1, vec!["3".to_owned()]));
}

#[test]
fn two_windows_that_go_on_from_one_save_both_keep_their_work() {
    let host = TestHost::new();
    let (mut first, own) = (keeper(&host), work(Importance::Changed));
    first.note(own, false, || text("first"));
    rest(&host);
    let (mut second, other) = (keeper(&host), work(Importance::Changed));
    second.go_on_from(&second.entries()[0], other.id);
    second.put_away(other, text("second"));
    second.close();
    first.put_away(own, text("first"));
    first.close();
    assert_eq!(offered(&keeper(&host)), ["first", "second"]);
}

#[test]
fn resuming_never_removes_what_another_window_has_written_since() {
    let host = TestHost::new();
    let (mut first, mut own) = (keeper(&host), work(Importance::Changed));
    first.note(own, false, || text("older"));
    rest(&host);
    let (mut second, other) = (keeper(&host), work(Importance::Changed));
    second.go_on_from(&second.entries()[0], other.id);
    own.revision += 1;
    first.put_away(own, text("newer"));
    first.close();
    second.put_away(other, text("resumed"));
    second.close();
    assert_eq!(offered(&keeper(&host)), ["resumed", "newer"]);
}

#[test]
fn open_work_is_written_again_once_another_window_has_taken_it_over() {
    let host = TestHost::new();
    let (mut first, other) = (keeper(&host), work(Importance::Changed));
    first.note(work(Importance::Changed), false, || text("first"));
    rest(&host);
    let mut second = keeper(&host);
    second.go_on_from(&second.entries()[0], other.id);
    second.note(other, false, || text("second"));
    rest(&host);
    assert_eq!(offered(&keeper(&host)), ["second"]);
    first.look_again();
    rest(&host);
    assert_eq!(offered(&keeper(&host)), ["first", "second"]);
}

#[test]
fn what_cannot_be_written_is_told_once_and_still_offered() {
    let (host, ctx) = (TestHost::new(), egui::Context::default());
    let (mut keeper, pieces) = (keeper(&host), [work(Importance::Changed), work(Importance::Changed)]);
    for (number, piece) in pieces.into_iter().enumerate() {
        host.make_a_folder(&format!("store/{}", keeper.name(piece)));
        keeper.put_away(piece, text(number));
        rest(&host);
        let is_told =
            |news| matches!(news, News::Failing(cause) if cause.sentence.contains("it is a folder"));
        assert_eq!(keeper.take_news(&ctx).map(is_told), (number == 0).then_some(true));
    }
    assert_eq!(offered(&keeper), ["1", "0"]);
}

#[test]
fn refused_writes_remove_nothing_and_are_tried_until_they_are_taken() {
    let (host, ctx) = (TestHost::new(), egui::Context::default());
    let mut first = keeper(&host);
    (0..20).for_each(|number| first.put_away(work(Importance::Changed), text(number)));
    first.close();
    let (before, mut second, resumed) = (offered(&keeper(&host)), keeper(&host), work(Importance::Changed));
    *host.storage.lock() = Storage::Refusing;
    second.go_on_from(&second.entries()[0], resumed.id);
    second.put_away(resumed, text("resumed"));
    (0..2).for_each(|_| second.put_away(work(Importance::Changed), text("new")));
    rest(&host);
    assert!(matches!(second.take_news(&ctx), Some(News::Failing(_))) && second.take_news(&ctx).is_none());
    assert_eq!(offered(&keeper(&host)), before);
    *host.storage.lock() = Storage::Sound;
    (0..2).for_each(|_| rest(&host));
    assert_eq!(second.take_news(&ctx), Some(News::Recovered));
    assert_eq!(offered(&keeper(&host))[..4], ["new", "new", "resumed", "18"]);
    assert_eq!(host.stored().len(), 20);
}

#[test]
fn nothing_is_removed_or_called_safe_before_the_host_has_vouched_for_the_write() {
    let (host, ctx) = (TestHost::new(), egui::Context::default());
    let mut first = keeper(&host);
    first.put_away(work(Importance::Changed), text("old"));
    first.close();
    let (mut second, resumed) = (keeper(&host), work(Importance::Changed));
    *host.storage.lock() = Storage::Slow;
    second.go_on_from(&second.entries()[0], resumed.id);
    second.put_away(resumed, text("new"));
    rest(&host);
    assert_eq!((host.stored().len(), second.take_news(&ctx)), (2, None));
    *host.storage.lock() = Storage::Sound;
    rest(&host);
    assert_eq!((host.stored().len(), second.take_news(&ctx)), (1, Some(News::PutAway("pond".into()))));
}

#[test]
fn nobody_pushes_out_a_student_or_a_teacher_until_there_are_too_many_students() {
    let host = TestHost::new();
    let mut own = keeper(&host);
    let students: Vec<_> = (0..=Attempt::MOST_KEPT).map(|_| own.new_student()).collect();
    let busy = [Holder::Anyone; 30].into_iter().chain([students[Attempt::MOST_KEPT]; 30]);
    for holder in [Holder::Teacher].into_iter().chain(students.clone()).chain(busy) {
        own.assign("pond", holder);
        own.put_away(work(Importance::Changed), text(""));
    }
    own.close();
    let kept = keeper(&host).entries();
    let count = |holder| kept.iter().filter(|entry| entry.name.holder == holder).count();
    let holders = [Holder::Teacher, Holder::Anyone, students[0], students[1], students[Attempt::MOST_KEPT]];
    assert_eq!(holders.map(count), [1, 20, 0, 1, 20]);
}

#[test]
fn a_students_work_is_removed_even_while_it_is_being_written_and_nobody_elses_is() {
    let host = TestHost::new();
    let mut own = keeper(&host);
    let [ann, bob] = [(); 2].map(|()| own.new_student());
    for (holder, storage) in [(bob, Storage::Sound), (ann, Storage::Sound), (ann, Storage::Slow)] {
        *host.storage.lock() = storage;
        own.assign("pond", holder);
        own.put_away(work(Importance::Changed), text(holder == bob));
        rest(&host);
    }
    // The slow write arrives only after the removal.
    let before = host.files.lock().clone();
    let late = before.into_iter().max_by_key(|(_, (_, at))| *at).unwrap();
    host.files.lock().remove(&late.0);
    let Holder::Student(attempt) = ann else { unreachable!() };
    own.remove_all(attempt);
    host.files.lock().extend([late]);
    *host.storage.lock() = Storage::Sound;
    rest(&host);
    assert_eq!(offered(&keeper(&host)), ["true"]);
}

#[test]
fn other_files_in_the_store_are_left_alone() {
    for name in
        ["preferences.toml", ".pond-0123456789abcdef.txt", "pond-0123456789abcdef.txt.Ab3", "my-notes.txt"]
    {
        assert_eq!(Name::parse(name), None);
    }
    assert_eq!(
        Name::parse("cup-0123456789abcdef.wildgrid").map(|name| name.importance),
        Some(Importance::Changed)
    );
}
