//! The keeper alone, with a few bytes for each piece of work.

use super::*;
use crate::host::testing::TestHost;

fn keeper(host: &Arc<TestHost>) -> Keeper {
    Keeper::new(&(host.clone() as Arc<dyn Host>))
}

fn work(worth: Worth) -> Work {
    Work { owner: "pond", ending: "txt", id: WorkId::fresh(), worth, revision: 0 }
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
    for (worth, count) in [(Worth::Changed, 23), (Worth::SetUp, 9), (Worth::Watched, 30)] {
        (0..count).for_each(|number| first.put_away(work(worth), text(format!("{worth:?} {number}"))));
    }
    first.close();
    let latest = [("Watched", 27..30), ("SetUp", 4..9), ("Changed", 3..23)];
    let latest =
        latest.into_iter().flat_map(|(worth, kept)| kept.rev().map(move |at| format!("{worth} {at}")));
    assert_eq!(offered(&keeper(&host)), latest.collect::<Vec<_>>());
    assert_eq!(host.stored().len(), 28);
}

#[test]
fn work_has_one_file_however_it_grows_and_however_often_it_is_resumed() {
    let host = TestHost::new();
    let (mut keeper, mut open) = (keeper(&host), work(Worth::Watched));
    keeper.note(open, false, || text("watched"));
    rest(&host);
    assert_eq!((host.stored().len(), offered(&keeper).len()), (1, 0));
    open.worth = Worth::Changed;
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
    let (mut first, own) = (keeper(&host), work(Worth::Changed));
    first.note(own, false, || text("first"));
    rest(&host);
    let (mut second, other) = (keeper(&host), work(Worth::Changed));
    second.go_on_from(&second.entries()[0], other.id);
    second.put_away(other, text("second"));
    second.close();
    first.put_away(own, text("first"));
    first.close();
    assert_eq!(offered(&keeper(&host)), ["first", "second"]);
}

#[test]
fn what_cannot_be_written_is_told_once_and_still_offered() {
    let host = TestHost::new();
    let (mut keeper, pieces) = (keeper(&host), [work(Worth::Changed), work(Worth::Changed)]);
    for (number, piece) in pieces.into_iter().enumerate() {
        host.make_a_folder(&format!("store/{}", keeper.name(piece)));
        keeper.put_away(piece, text(number));
        rest(&host);
        assert_eq!(keeper.take_failure().is_err_and(|said| said.contains("it is a folder")), number == 0);
    }
    assert_eq!(offered(&keeper), ["1", "0"]);
}

#[test]
fn other_files_in_the_store_are_left_alone() {
    for name in
        ["preferences.toml", ".pond-0123456789abcdef.txt", "pond-0123456789abcdef.txt.Ab3", "my-notes.txt"]
    {
        assert_eq!(Name::parse(name), None);
    }
    assert_eq!(Name::parse("cup-0123456789abcdef.wildgrid").map(|name| name.worth), Some(Worth::Changed));
}
