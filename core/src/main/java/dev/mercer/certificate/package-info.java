/**
 * Losses in, guarantees out: bounds on a predictor's error, conformal thresholds, comparison, monitoring and planning.
 *
 * <p>Unless a class says otherwise, its rows must be independent draws from the law of future rows, and the predictor,
 * the loss, the number of rows, δ and the choice of bound must all be fixed before those rows are read. The least of
 * several bounds at one δ is not a bound.
 */
@org.jspecify.annotations.NullMarked
package dev.mercer.certificate;
