/** What a learner is given, and what it gives back. */
@NullMarked
package dev.mercer.tuning;

import org.jspecify.annotations.NullMarked;
