/** The kinds of covering number, as types: sample ≤ growth ≤ sup. Upper bounds pass leftwards, lower bounds rightwards. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.covering;
