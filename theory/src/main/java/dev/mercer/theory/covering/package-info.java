/** The kinds of covering number, as types: sample ≤ growth ≤ sup. Upper bounds pass leftwards, lower bounds rightwards. */
@NullMarked
package dev.mercer.theory.covering;

import org.jspecify.annotations.NullMarked;
