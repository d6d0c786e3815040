use std::time::Duration;

use stackfeud::store::{Period, Progress, Recorder};

use crate::{
    Db,
    harness::{
        self, PATIENCE,
        records::{guest, solo},
    },
};

on_both_databases!(
    a_delayed_result_is_saved_once_the_store_is_back,
    a_full_backlog_loses_only_the_newest_result
);

async fn a_delayed_result_is_saved_once_the_store_is_back(db: &Db) {
    let (recorder, ada) = (Recorder::new(db.store.clone()), guest(db, "Ada").await.0);
    harness::break_store(&db.location).await;
    let mut progress = recorder.submit(solo(&ada, 100));
    assert_eq!(progress.recv().await, Some(Progress::Delayed));
    assert_eq!((recorder.backlog(), recorder.flush(Duration::ZERO).await), (1, 1));

    harness::mend_store(&db.location).await;
    assert!(matches!(progress.recv().await, Some(Progress::Saved(outcomes)) if outcomes[0].personal_best));
    assert_eq!((recorder.flush(PATIENCE).await, recorder.backlog()), (0, 0));
    assert_eq!(harness::count(&db.location, "results").await, 1);
}

async fn a_full_backlog_loses_only_the_newest_result(db: &Db) {
    let (recorder, ada) = (Recorder::with_backlog(db.store.clone(), 3), guest(db, "Ada").await.0);
    harness::break_store(&db.location).await;
    assert_eq!(recorder.submit(solo(&ada, 100)).recv().await, Some(Progress::Delayed));
    assert_eq!(recorder.submit(solo(&ada, 200)).recv().await, Some(Progress::Lost));

    harness::mend_store(&db.location).await;
    assert_eq!(recorder.flush(PATIENCE).await, 0);
    assert_eq!(db.table(Period::All).await, ["Ada 100"]);
}
