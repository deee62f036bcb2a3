/** Runs the whole pipeline on tables drawn from known laws, and counts how often its guarantees are wrong. */
@NullMarked
package dev.mercer.bench.validity;

import org.jspecify.annotations.NullMarked;
