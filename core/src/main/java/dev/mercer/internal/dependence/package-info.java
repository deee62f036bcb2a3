/**
 * Which rows are independent of which: the one answer that fit, certify, compare, monitor and Spark share.
 *
 * <p>All of it is guesswork, under one rule: a guess may weaken a claim, and never strengthen it. So a guess removes no
 * row from a sample. It adds a {@link dev.mercer.internal.dependence.Scenario}, and a claim must hold in each.
 */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.dependence;
