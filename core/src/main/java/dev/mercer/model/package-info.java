/** The library's front door: train a model, predict, certify, save and load. Start at {@code Mercer}. */
@org.jspecify.annotations.NullMarked
package dev.mercer.model;
