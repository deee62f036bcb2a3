/** What the papers' bounds say about a fitted model, as plain data. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory.fitted;
