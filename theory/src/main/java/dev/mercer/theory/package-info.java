/** What every theorem shares: its assumptions, its intermediate quantities, and the form of a tail bound. */
@org.jspecify.annotations.NullMarked
package dev.mercer.theory;
