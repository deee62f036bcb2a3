/** Runs the whole pipeline on tables drawn from known laws, and counts how often its guarantees are wrong. */
@org.jspecify.annotations.NullMarked
package dev.mercer.bench.validity;
