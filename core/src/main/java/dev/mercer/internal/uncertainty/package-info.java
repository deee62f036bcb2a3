/** From a predictor's outputs to intervals, probabilities and label sets. */
@NullMarked
package dev.mercer.internal.uncertainty;

import org.jspecify.annotations.NullMarked;
