package dev.mercer.model;

/**
 * How much a model's predictions depend on one column. Pairs of training rows exchange that column's cells, and the
 * predictions, or the probabilities, are compared before and after. This describes the model, not what causes what.
 *
 * @param change the root mean square of the movement, in the target's units or as a distance between probabilities
 * @param share the square of {@code change} as a share of the sum of all the columns' squares
 */
public record Importance(String column, double change, double share) {}
