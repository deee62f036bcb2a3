/** What a learner is given, and what it gives back. */
@org.jspecify.annotations.NullMarked
package dev.mercer.tuning;
