/** What a model's inputs and predictions were like, and the evidence that new rows are not. */
@NullMarked
package dev.mercer.internal.drift;

import org.jspecify.annotations.NullMarked;
