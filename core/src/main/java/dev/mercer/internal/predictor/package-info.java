/** Predictors that are made of others, and the one way to look inside any predictor. */
@NullMarked
package dev.mercer.internal.predictor;

import org.jspecify.annotations.NullMarked;
