/** The library's front door: train a model, predict, certify, save and load. Start at {@code Mercer}. */
@NullMarked
package dev.mercer.model;

import org.jspecify.annotations.NullMarked;
