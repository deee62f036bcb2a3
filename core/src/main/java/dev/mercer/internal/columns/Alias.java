package dev.mercer.internal.columns;

/**
 * Another way in which the training file wrote a category, or a missing cell. A model matches text loosely and needs
 * none of these, but a graph exported from it matches text exactly.
 *
 * @param column the encoded column
 * @param code what the cell is encoded as
 */
public record Alias(int column, String cell, int code) {}
