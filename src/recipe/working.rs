//! Each quantity worked out term by term, a line for each entry.

use super::{Quantity, Work, equation_text, operation_text, sum_label};
use crate::math::{Matrix, Number, RowOperation, dot};
use crate::notation::print;
use crate::problem::{LONG_DATA, ModelKind, ResidualSign};

/// With more unknowns, the lines would fill pages.
const MOST_UNKNOWNS: usize = 5;

/// Writes numbers alike within one line.
struct Line<F>(F);

fn line<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> Line<impl Fn(&Number) -> String> {
    Line(print::style_for(numbers, false))
}

impl<F: Fn(&Number) -> String> Line<F> {
    fn factor(&self, number: &Number) -> String {
        print::factor(self.0(number))
    }

    /// In brackets only if negative.
    fn term(&self, number: &Number) -> String {
        if number.is_negative() {
            self.factor(number)
        } else {
            self.0(number)
        }
    }

    fn equals(&self, left: String, result: &Number) -> String {
        match self.0(result) {
            result if result == left => left,
            text => format!(
                "{left} {} {text}",
                if print::is_shortened(result) {
                    "≈"
                } else {
                    "="
                }
            ),
        }
    }

    /// `1·2 + 2·3`, with a factor from each of `columns` in each term.
    fn products(&self, columns: &[Vec<Number>], more: bool) -> String {
        let rows = columns.first().map_or(0, Vec::len);
        let term = |i: usize| match columns {
            [only] => self.term(&only[i]),
            [first, second] if first == second => format!("{}²", self.factor(&first[i])),
            _ => columns
                .iter()
                .map(|column| self.factor(&column[i]))
                .collect::<Vec<_>>()
                .join("·"),
        };
        let (shown, more) = if rows > LONG_DATA {
            (3, true)
        } else {
            (rows, more)
        };
        (0..shown)
            .map(term)
            .chain(more.then(|| "…".into()))
            .collect::<Vec<_>>()
            .join(" + ")
    }
}

fn column(matrix: &Matrix, j: usize) -> Vec<Number> {
    matrix.column(j).cloned().collect()
}

/// A weighted sum over the rows, with its result.
fn sum_line(work: &Work, label: &str, mut columns: Vec<Vec<Number>>, result: &Number) -> String {
    columns.splice(0..0, work.weights().map(|weights| column(weights, 0)));
    let line = line(columns.iter().flatten().chain([result]));
    format!(
        "{label} = {}",
        line.equals(line.products(&columns, !work.problem.is_complete()), result)
    )
}

/// Nothing, for a quantity that needs no working or has no value.
pub fn working(work: &Work, quantity: &Quantity) -> Vec<String> {
    (work.problem.unknowns() <= MOST_UNKNOWNS)
        .then(|| lines(work, quantity))
        .flatten()
        .unwrap_or_default()
}

fn lines(work: &Work, quantity: &Quantity) -> Option<Vec<String>> {
    use Quantity::*;
    let (problem, value) = (work.problem, work.value(quantity)?);
    let (label, first) = (quantity.label(problem), value.entries().first()?);
    let rows = 0..value.rows().min(LONG_DATA);
    let of = |quantities: &[Quantity]| {
        quantities
            .iter()
            .map(|quantity| work.number(quantity))
            .collect::<Option<Vec<_>>>()
    };
    let formula = |numbers: &[Number], write: &dyn Fn(&[String]) -> String| {
        let line = line(numbers.iter().chain([first]));
        vec![format!(
            "{label} = {}",
            line.equals(
                write(
                    &numbers
                        .iter()
                        .map(|number| line.factor(number))
                        .collect::<Vec<_>>()
                ),
                first
            )
        )]
    };
    Some(match quantity {
        Design if problem.model.kind != ModelKind::Matrix => {
            rows.map(|i| design_row(work, &value, i)).collect()
        }
        Sum(_) | Ata | Atb => gram_lines(work, quantity, &value)?,
        MeanX => formula(&of(&[Sum(super::Sum::X), Sum(super::Sum::Count)])?, &|n| {
            n.join("/")
        }),
        MeanY => formula(&of(&[Sum(super::Sum::Y), Sum(super::Sum::Count)])?, &|n| {
            n.join("/")
        }),
        Centred => differences(
            &work.x()?,
            &Matrix::filled(value.rows(), &work.number(&MeanX)?),
            &value,
        ),
        Sxx | Sxy | Syy => {
            let means = [
                if *quantity == Syy { MeanY } else { MeanX },
                if *quantity == Sxx { MeanX } else { MeanY },
            ];
            let columns = means
                .iter()
                .map(|mean| Some(column(&work.deviations_from(mean)?, 0)))
                .collect::<Option<_>>()?;
            vec![sum_line(work, &label, columns, first)]
        }
        Determinant => formula(
            work.value(&Ata).filter(|ata| ata.rows() == 2)?.entries(),
            &|n| format!("{}·{} − {}·{}", n[0], n[3], n[1], n[2]),
        ),
        Inverse => {
            let adjugate = print::values(&work.value(&Ata)?.adjugate()?);
            vec![
                format!("Exchange the diagonal entries, and negate the other two: {adjugate}"),
                format!(
                    "Divide each entry by the determinant, {}",
                    print::friendly(&work.number(&Determinant)?)
                ),
            ]
        }
        Orthogonal => (0..value.columns())
            .map(|j| gram_schmidt_line(work.design(), &value, j))
            .collect::<Option<_>>()?,
        Q => {
            let columns = work.value(&Orthogonal)?;
            let length = |j: usize| {
                Some(print::factor(print::friendly(
                    &dot(columns.column(j), columns.column(j)).sqrt().ok()?,
                )))
            };
            let own = |j: usize| {
                Some(format!(
                    "q{k} = u{k}/‖u{k}‖ = {}/{}",
                    print::values(&columns.select_columns([j])),
                    length(j)?,
                    k = j + 1
                ))
            };
            (0..value.columns()).map(own).collect::<Option<_>>()?
        }
        R | Qtb => {
            let (q, other) = (
                work.value(&Q)?,
                if *quantity == R {
                    work.design()
                } else {
                    work.target()
                },
            );
            let name = |j: usize| {
                if *quantity == R {
                    format!("a{}", j + 1)
                } else {
                    "b".into()
                }
            };
            let upper = value
                .positions()
                .filter(|&(i, j)| *quantity == Qtb || i <= j);
            upper
                .map(|(i, j)| {
                    sum_line(
                        work,
                        &format!("q{}·{}", i + 1, name(j)),
                        vec![column(&q, i), column(other, j)],
                        &value[(i, j)],
                    )
                })
                .collect()
        }
        Solution if work.given(&MeanY).is_some() && problem.model.line().is_some() => {
            let ((constant, slope), names) = (problem.model.line()?, &problem.model.unknowns);
            let numbers = [
                of(&[Sxy, Sxx, MeanY, MeanX])?,
                vec![value[(slope, 0)].clone()],
            ]
            .concat();
            let line = line(&numbers);
            let n: Vec<String> = numbers.iter().map(|number| line.factor(number)).collect();
            let results = [
                (slope, format!("{}/{}", n[0], n[1])),
                (constant, format!("{} − {}·{}", n[2], n[4], n[3])),
            ];
            results
                .map(|(j, text)| format!("{} = {}", names[j], line.equals(text, &value[(j, 0)])))
                .to_vec()
        }
        Solution => solving(work, &value)?,
        Fitted => {
            let solution = column(&work.value(&Solution)?, 0);
            let own = |i: usize| {
                let line = line(solution.iter().chain(value.entries()));
                format!(
                    "ŷ{} = {}",
                    i + 1,
                    line.equals(
                        line.products(&[work.design().row(i).to_vec(), solution.clone()], false),
                        &value[(i, 0)]
                    )
                )
            };
            rows.map(own).collect()
        }
        Residual if problem.residual == ResidualSign::Reversed => {
            differences(&work.value(&Fitted)?, work.target(), &value)
        }
        Residual => differences(work.target(), &work.value(&Fitted)?, &value),
        Orthogonality => {
            let residual = column(&work.value(&Residual)?, 0);
            rows.map(|j| {
                sum_line(
                    work,
                    &format!("column {}·r", j + 1),
                    vec![column(work.design(), j), residual.clone()],
                    &value[(j, 0)],
                )
            })
            .collect()
        }
        Sse => vec![sum_line(
            work,
            &label,
            vec![column(&work.value(&Residual)?, 0); 2],
            first,
        )],
        Norm => formula(&of(&[Sse])?, &|n| format!("√{}", n[0])),
        Correlation => formula(&of(&[Sxy, Sxx, Syy])?, &|n| {
            format!("{}/√({}·{})", n[0], n[1], n[2])
        }),
        RSquared if work.given(&MeanY).is_some() && problem.model.line().is_some() => {
            formula(&of(&[Sxy, Sxx, Syy])?, &|n| {
                format!("{}²/({}·{})", n[0], n[1], n[2])
            })
        }
        RSquared => formula(&[work.number(&Sse)?, work.total_squares()?], &|n| {
            format!("1 − {}/{}", n[0], n[1])
        }),
        Prediction(at) => {
            let (row, solution) = (
                problem.model.row_at(at)?.0,
                column(&work.value(&Solution)?, 0),
            );
            let line = line(solution.iter());
            vec![line.equals(
                line.products(&[row.clone(), solution.clone()], false),
                &dot(&row, &solution),
            )]
        }
        _ => Vec::new(),
    })
}

fn design_row(work: &Work, design: &Matrix, i: usize) -> String {
    let problem = work.problem;
    let term = |(entry, unknown): (&Number, &String)| {
        format!("{}·{unknown}", print::factor(print::friendly(entry)))
    };
    let left: Vec<String> = design
        .row(i)
        .iter()
        .zip(&problem.model.unknowns)
        .map(term)
        .collect();
    let (point, row) = (
        print::values(&problem.rows.data.select_rows([i]).upright()),
        design.row(i).iter().map(print::friendly),
    );
    format!(
        "{point} asks for {} = {}, so its row is {}",
        left.join(" + "),
        print::friendly(&work.target()[(i, 0)]),
        row.collect::<Vec<_>>().join(" ")
    )
}

fn gram_lines(work: &Work, quantity: &Quantity, value: &Matrix) -> Option<Vec<String>> {
    let both = work.design().beside(work.target())?;
    let own = |position: (usize, usize)| {
        let (i, j) = quantity.gram_cell(work.problem, position)?;
        let mut columns = vec![column(&both, i), column(&both, j)];
        // As a sum of its own, Σy has no factor 1 in its terms.
        if matches!(quantity, Quantity::Sum(_)) && Some(i) == work.problem.model.constant {
            columns.remove(0);
        }
        Some(sum_line(
            work,
            &sum_label(work.problem, (i, j)),
            columns,
            &value[position],
        ))
    };
    value
        .positions()
        .filter(|&(i, j)| value.columns() == 1 || i <= j)
        .map(own)
        .collect()
}

fn differences(from: &Matrix, taken: &Matrix, result: &Matrix) -> Vec<String> {
    let line = line(taken.entries().iter().chain(result.entries()));
    let own = |i: usize| {
        format!(
            "row {}: {}",
            i + 1,
            line.equals(
                format!("{} − {}", line.0(&from[(i, 0)]), line.term(&taken[(i, 0)])),
                &result[(i, 0)]
            )
        )
    };
    (0..result.rows().min(LONG_DATA)).map(own).collect()
}

fn gram_schmidt_line(design: &Matrix, orthogonal: &Matrix, j: usize) -> Option<String> {
    let mut text = format!("u{k} = a{k}", k = j + 1);
    for k in 0..j {
        let products = [design.column(j), orthogonal.column(k)]
            .map(|other| print::factor(print::friendly(&dot(other, orthogonal.column(k)))));
        text += &format!(" − ({}/{})·u{}", products[0], products[1], k + 1);
    }
    Some(format!(
        "{text} = {}",
        print::values(&orthogonal.select_columns([j]))
    ))
}

fn solving(work: &Work, solution: &Matrix) -> Option<Vec<String>> {
    let problem = work.problem;
    let mut system = match work.given(&Quantity::R) {
        Some(r) => r.beside(&work.value(&Quantity::Qtb)?)?,
        None => work.value(&Quantity::Equations)?,
    };
    let mut lines: Vec<String> = (0..system.rows())
        .map(|i| format!("R{}:  {}", i + 1, equation_text(problem, system.row(i))))
        .collect();
    while let Some(operation) =
        RowOperation::suggest(&system).filter(|_| lines.len() < 3 * solution.rows().pow(2))
    {
        system = operation.apply(&system);
        lines.push(match operation {
            RowOperation::Combine { row, ref factors } if !factors.iter().all(Number::is_exact) => {
                format!("so {}", equation_text(problem, system.row(row)))
            }
            RowOperation::Combine { row, .. } => {
                format!(
                    "{} gives {}",
                    operation_text(&operation),
                    equation_text(problem, system.row(row))
                )
            }
            RowOperation::Swap(..) => operation_text(&operation),
        });
    }
    Some(lines)
}
