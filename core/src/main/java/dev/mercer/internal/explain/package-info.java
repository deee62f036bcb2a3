/** How a model's predictions depend on each column. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.explain;
