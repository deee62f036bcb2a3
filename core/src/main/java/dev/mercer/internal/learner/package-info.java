/** The built-in learners. */
@NullMarked
package dev.mercer.internal.learner;

import org.jspecify.annotations.NullMarked;
