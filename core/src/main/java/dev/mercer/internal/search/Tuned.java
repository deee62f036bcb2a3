package dev.mercer.internal.search;

import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import java.util.List;

/**
 * A recipe, and how it does on rows left out.
 *
 * @param starts for each member, coefficients near its exact ones, if tuning left any
 */
public record Tuned(Recipe recipe, OutOfSample outOfSample, List<Fitter.WarmStart> starts) {}
