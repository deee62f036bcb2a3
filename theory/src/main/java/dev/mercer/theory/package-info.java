/** What every theorem shares: its assumptions, its intermediate quantities, and the form of a tail bound. */
@NullMarked
package dev.mercer.theory;

import org.jspecify.annotations.NullMarked;
