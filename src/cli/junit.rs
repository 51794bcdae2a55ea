//! The results of `test` as JUnit XML, which CI services show test by test.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::{balance::Trial, record::output::Kind};

pub const KIND: Kind = Kind::Text {
    name: "JUnit report",
    start: "<?xml",
    mark: r#"<testsuites name="enfilade""#,
};

/// `opener` gives the command that opens a scenario in the window.
pub fn xml(trials: &[Trial], opener: impl Fn(&Trial) -> String) -> String {
    let mut suite = TestSuite::new("scenarios");
    for trial in trials {
        let failure = |kind, message: &str, details: String| {
            let mut status = TestCaseStatus::non_success(kind);
            status.set_message(message).set_description(details);
            status
        };
        let status = match &trial.result {
            Ok(failures) if failures.is_empty() => TestCaseStatus::success(),
            Ok(failures) => failure(
                NonSuccessKind::Failure,
                &failures.join("; "),
                format!("{}\nWatch it: {}", failures.join("\n"), opener(trial)),
            ),
            Err(problems) => failure(
                NonSuccessKind::Error,
                "the scenario could not be run",
                problems.to_string(),
            ),
        };
        let mut case = TestCase::new(
            trial
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .as_ref(),
            status,
        );
        case.set_classname(
            trial
                .path
                .with_file_name("")
                .components()
                .as_path()
                .display()
                .to_string(),
        );
        case.extra
            .insert("file".into(), trial.path.display().to_string().into());
        suite.add_test_case(case);
    }
    Report::new("enfilade")
        .add_test_suite(suite)
        .to_string()
        .expect("writing into a string cannot fail")
}
