/** What the papers' bounds say about a fitted model, as plain data. */
@NullMarked
package dev.mercer.theory.fitted;

import org.jspecify.annotations.NullMarked;
