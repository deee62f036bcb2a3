/** From a predictor's outputs to intervals, probabilities and label sets. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.uncertainty;
