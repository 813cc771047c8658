//! A problem for each student, which depends only on the seed and their id.

use std::collections::HashSet;

use super::papers::Paper;
use super::{Assigned, Assignment, FORMAT, Output, Progress, RECORD, Roster, Student, for_all};
use crate::document::{Fault, Remedy, html};
use crate::files::Disk;
use crate::generate::{Dice, Request};
use crate::lesson::Lesson;
use crate::notation::print;
use crate::problem::{Problem, Spec};
use crate::recipe::Work;

const MOST_DRAWS: usize = 200;

/// Where the problems come from.
pub enum Problems {
    /// With any model or conventions that the spec states.
    Generated(Request, Spec),
    /// This many rows of one problem's data.
    Sampled(Spec, Problem, usize),
    Same(Spec, Problem),
}

impl Problems {
    fn draw(&self, lesson: &Lesson, dice: &mut Dice) -> Result<Spec, Fault> {
        match self {
            Self::Generated(request, changes) => {
                Ok(changes.clone().or(&lesson.generated(request, dice)?.0))
            }
            Self::Same(spec, problem) if problem.sample.len() == problem.count => {
                Ok(spec.with_rows(problem, &problem.sample))
            }
            Self::Same(..) => Err(Fault::new(
                "This data is too long to put on a sheet, so each student needs a sample.",
            )
            .mended_by(Remedy::ChangeSampleSize)),
            Self::Sampled(spec, problem, count) => {
                let (rows, unknowns) = (&problem.sample, problem.unknowns());
                if !(unknowns..=rows.len()).contains(count) {
                    return Err(Fault::new(format!(
                        "A sample's rows must be from {unknowns}, the number of unknowns, to {}.",
                        rows.len()
                    ))
                    .mended_by(Remedy::ChangeSampleSize));
                }
                let sample = |_| {
                    spec.with_rows(
                        problem,
                        &rows.select(
                            dice.distinct(*count, 0..=rows.len() as i64 - 1)
                                .into_iter()
                                .map(|row| row as usize),
                        ),
                    )
                };
                let found = (0..MOST_DRAWS)
                    .map(sample)
                    .find(|spec| spec.load().is_ok_and(|problem| problem.has_unique_fit()));
                found.ok_or_else(|| {
                    Fault::new(format!(
                        "Samples of {count} rows seldom have a unique fit, so they need more."
                    ))
                    .mended_by(Remedy::ChangeSampleSize)
                })
            }
        }
    }

    /// What tells this choice of problems from another.
    fn fingerprint(&self) -> String {
        let gram = |problem: &Problem| print::inline(&problem.gram, print::exact);
        let text = |spec: &Spec| {
            serde_json::to_string(&Spec {
                data: None,
                ..spec.clone()
            })
            .unwrap_or_default()
        };
        match self {
            Self::Generated(request, changes) => {
                format!(
                    "{} {} {}",
                    request.family as u8,
                    request.level as u8,
                    text(changes)
                )
            }
            Self::Sampled(spec, problem, count) => {
                format!("{count} {} {}", text(spec), gram(problem))
            }
            Self::Same(spec, problem) => format!("{} {}", text(spec), gram(problem)),
        }
    }
}

/// Writes the sheets and the keys. Returns how many students share their problem with an earlier one.
pub fn assign(
    lesson: &Lesson,
    problems: &Problems,
    roster: Roster,
    seed: u64,
    output: &Output,
    progress: Progress,
) -> Result<usize, Fault> {
    if !lesson.has_one_problem() || !lesson.steps.iter().any(|step| step.is_written()) {
        return Err(Fault::new(format!(
            "The lesson “{}” does not work one problem on paper, so it cannot be set as a sheet.",
            lesson.title
        )));
    }
    let stamp = kept_stamp(lesson, problems, seed, output)
        .unwrap_or_else(|| new_stamp(&lesson.source, problems, seed));
    let prepare = |student: &Student| {
        let spec = problems.draw(lesson, &mut Dice::new(seed, &student.id))?;
        let problem = spec.load()?;
        lesson.check_fit(&problem, true)?;
        let problem = problem.abridged();
        if let Some(step) = lesson
            .marked_steps(&problem)
            .find(|step| step.shows_results(&Work::new(&problem)))
        {
            return Err(Fault::new(format!(
                "The prompt of the step {} shows a result, so this lesson cannot be set as a sheet. Keep results out of its prompts.",
                step.id
            )));
        }
        Ok((
            Paper {
                lesson,
                student,
                stamp: &stamp,
                spec: &spec,
                problem: &problem,
            }
            .write(),
            spec,
        ))
    };
    // Nothing is written until every student has a problem.
    let prepared = for_all(
        &roster.students,
        &|done, all| progress(done, all + all / 4),
        prepare,
    )
    .into_iter()
    .collect::<Result<Vec<_>, Fault>>()?;
    ["sheets", "private/keys"]
        .into_iter()
        .try_for_each(|folder| output.make_folder(folder))?;
    for (index, (student, (papers, _))) in roster.students.iter().zip(&prepared).enumerate() {
        progress(
            prepared.len() + index / 4,
            prepared.len() + prepared.len() / 4,
        );
        for (folder, paper) in ["sheets", "private/keys"].into_iter().zip(papers) {
            output.write(
                &format!("{folder}/{}.txt", student.file_stem()),
                &paper.text,
            )?;
            output.write(
                &format!("{folder}/{}.html", student.file_stem()),
                html::page(&lesson.title, &paper.article),
            )?;
        }
    }
    for (index, name) in ["all-sheets.html", "private/all-keys.html"]
        .into_iter()
        .enumerate()
    {
        output.write(
            name,
            html::page(
                &lesson.title,
                &prepared
                    .iter()
                    .map(|(papers, _)| papers[index].article.as_str())
                    .collect::<String>(),
            ),
        )?;
    }
    let distinct = prepared
        .iter()
        .map(|(_, spec)| (&spec.points, &spec.matrix, &spec.target, &spec.weights))
        .collect::<HashSet<_>>()
        .len();
    let shared = prepared.len() - distinct;
    let students = roster
        .students
        .into_iter()
        .zip(prepared)
        .map(|(student, (_, problem))| Assigned { student, problem })
        .collect();
    let assignment = Assignment {
        format: FORMAT,
        stamp,
        identity: roster.identity,
        lesson: lesson.source.clone(),
        students,
    };
    output.write(
        RECORD,
        toml::to_string(&assignment).map_err(|error| Fault::new(error.to_string()))?,
    )?;
    Ok(shared)
}

fn new_stamp(lesson_source: &str, problems: &Problems, seed: u64) -> String {
    let mut dice = Dice::new(seed, &format!("{lesson_source}{}", problems.fingerprint()));
    format!("{:08x}", dice.between(0..=u32::MAX.into()))
}

/// The stamp on the sheets that are already out, if only the lesson's wording has changed since.
fn kept_stamp(lesson: &Lesson, problems: &Problems, seed: u64, output: &Output) -> Option<String> {
    let earlier = Assignment::read(&output.folder).ok()?;
    let earlier_lesson = Lesson::read("", &earlier.lesson, &Disk::folder(&output.folder)).ok()?;
    let earlier_ids = earlier_lesson.steps.iter().map(|step| &step.id);
    if earlier.students.is_empty() || !earlier_ids.eq(lesson.steps.iter().map(|step| &step.id)) {
        return None;
    }
    for assigned in &earlier.students {
        let problem = problems
            .draw(lesson, &mut Dice::new(seed, &assigned.student.id))
            .ok()?;
        if problem != assigned.problem {
            return None;
        }
    }
    Some(earlier.stamp)
}
