/** Predictors that are made of others, and the one way to look inside any predictor. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.predictor;
