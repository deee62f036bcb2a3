/** Predictors that are made of others. */
@NullMarked
package dev.mercer.internal.predictor;

import org.jspecify.annotations.NullMarked;
